"""Scores that a replay cleared, kept so that undoing the correction brings them back."""

from collections.abc import Mapping
from uuid import uuid4

from scoring.notation import read_content
from scoring.reconcile import Verdict
from scoring.sides import Side
from tournaments.actions.acting import Act
from tournaments.actions.games import accept, put_in_force, update_match
from tournaments.actions.seating import seat_players
from tournaments.formats.resolver import Presence
from tournaments.models import AcceptedBy, Entry, Match, Sheet, Slot
from tournaments.queries.steps_back import WITHDREW, is_withdrawal


def set_aside(match: Match, slots: Mapping[str, Slot]) -> None:
    """Call it while the slots still name the teams that played."""
    if games := [{"sheet": str(game.sheet_id), "counted": game.accepted_by} for game in match.games.all()]:
        kept = {"games": games, "was_over": match.is_over, "best_of": match.best_of}
        match.set_aside = {**match.set_aside, _pairing(slots): kept}


def bring_back(act: Act, match: Match, slots: Mapping[str, Slot]) -> bool:
    """Gives whether the teams now in the match had scores set aside. Each returns as a new sheet."""
    if match.called_at or not all(slot.entries for slot in slots.values()):
        return False
    kept = match.set_aside.pop(_pairing(slots), None)
    if kept is None:
        return False
    games = [(Sheet.objects.get(pk=each["sheet"]), each["counted"]) for each in kept["games"]]
    standing = [(sheet, accepted_by) for sheet, accepted_by in games if not _has_lapsed(sheet, slots)]
    # A finished match stands though a team has since withdrawn, and an unfinished one could not go on.
    is_over = kept["was_over"] and standing == games
    if not (standing and (is_over or all(slot.presence == Presence.HERE for slot in slots.values()))):
        return False
    # The plan may have changed meanwhile. 1.0.0 did not keep the length.
    match.best_of = kept.get("best_of", match.best_of)
    match.save(update_fields=["set_aside", "best_of"])
    seat_players([match])
    match.called_at = act.now
    for earlier, accepted_by in standing:
        sheet = Sheet.objects.create(
            id=uuid4(),
            match=match,
            sitting=match.sitting,
            game_number=earlier.game_number,
            based_on=None,
            content=earlier.content,
            verdict=Verdict.ACCEPTED,
            reason=WITHDREW if is_withdrawal(earlier) else "Brought back when a correction was undone",
            user=act.actor.user,
            revision=act.revision,
            received_at=act.now,
        )
        content = read_content(sheet.content, match.rules)
        game = put_in_force(match, sheet, content)
        if accepted_by:
            accept(game, content, match.rules, AcceptedBy(accepted_by))
    update_match(act, match)
    return True


def _has_lapsed(sheet: Sheet, slots: Mapping[str, Slot]) -> bool:
    """The forfeit of a team that withdrew, and is back."""
    return is_withdrawal(sheet) and slots[sheet.content["forfeit"]].presence == Presence.HERE


def _pairing(slots: Mapping[str, Slot]) -> str:
    """By team number, which unlike an id survives an export."""
    ids = [entry for slot in slots.values() for entry in slot.entries]
    numbers = dict(Entry.objects.filter(pk__in=ids).values_list("pk", "number"))
    return " v ".join("+".join(str(numbers[entry]) for entry in slots[side].entries) for side in Side)
