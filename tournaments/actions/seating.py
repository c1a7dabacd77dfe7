"""Slots say who should be in a match, and seats who was."""

from collections import defaultdict
from collections.abc import Sequence

from scoring.sides import Side
from tournaments.actions.acting import Act
from tournaments.actions.rows import insert_rows
from tournaments.models import Location, Match, Member, Progress, Seat, Slot

POSITIONS = {Side.A: (0, 2), Side.B: (1, 3)}


def seat_players(matches: Sequence[Match]) -> None:
    if not matches:
        return
    slots = list(Slot.objects.filter(match__in=matches).values_list("match", "side", "entry", "partner"))
    players = defaultdict(list)
    members = Member.objects.filter(entry__in={entry for slot in slots for entry in slot[2:] if entry})
    for entry, player in members.values_list("entry", "player"):
        players[entry].append({"entry_id": entry, "player_id": player})
    seats = [
        {"match_id": match, "position": position, **player}
        for match, side, entry, partner in slots
        for position, player in zip(POSITIONS[Side(side)], players[entry] + players[partner], strict=True)
    ]
    insert_rows(Seat, seats)


def uncall(act: Act, match: Match) -> None:
    """Make a match as if it had never begun. Its sheets and vacated seats remain as the record."""
    match.seats.update(is_vacated=True, played_part=False)
    match.games.all().delete()
    match.flags.filter(lowered_at=None).update(lowered_at=act.now)
    match.location, match.progress, match.winner = Location.WAITING, Progress.UNSCORED, ""
    match.total_a = match.total_b = match.games_played = 0
    match.called_at = match.finished_at = None
    if match.kept_rules is not None and not match.sheets.exists():
        match.kept_rules = None
    match.version = act.revision
    match.save()


def unseat(act: Act, match: Match) -> None:
    """As `uncall`, for a match that other teams will play: whatever is still sent about the old one is held."""
    match.sitting += 1
    uncall(act, match)
