"""Where each player came in a whole event."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scoring.seasons import shared_ranks
from tournaments.models import Finish, Game, Member, Seat, Stage, Tournament
from tournaments.models.stages import Attendance, Presence
from tournaments.queries.standings import Row, standings


class Placed(NamedTuple):
    place: int | None
    stage: Stage
    row: Row


def finishes_in(tournament: Tournament) -> list[Finish]:
    """Unsaved. Substitutes share their team's place, and a team that left or forfeited without playing has none."""
    stages = list(tournament.stages.all())
    players = _players_by_entry(tournament)
    found: dict[int, Finish] = {}
    for place, stage, row in _in_order(stages[0], stages, set()):
        for player in players[row.team.id] - found.keys():
            found[player] = Finish(
                tournament=tournament,
                entry_id=row.team.id,
                player_id=player,
                place=place,
                stage=stage,
                stage_place=place and row.rank,
            )
    return list(found.values())


def _in_order(stage: Stage, stages: Sequence[Stage], placed: set[int]) -> Iterator[Placed]:
    """Those who went on to a later stage come first, the top cut leading, and then those who stopped here."""
    rows = standings(stage, as_closed=stage.keeps_first_ranking).places
    feeds = [each for each in stages if each.source_id == stage.pk and not each.is_for_losers]
    for fed in sorted(feeds, key=lambda each: each.first_rank):
        yield from _in_order(fed, stages, placed)
    above, stopped = len(placed), [row for row in rows if row.team.id not in placed]
    ranked = [row for row in stopped if row.rank and not row.team.is_disqualified]
    ranks = [row.rank or 0 for row in ranked]
    places = dict(zip((row.team.id for row in ranked), shared_ranks(ranks) if feeds else ranks, strict=True))
    for row in stopped:
        placed.add(row.team.id)
        yield Placed(above + places[row.team.id] if row.team.id in places else None, stage, row)


def _players_by_entry(tournament: Tournament) -> dict[int, set[int]]:
    stayed = Member.objects.filter(entry__tournament=tournament, entry__withdrawn_in=None)
    gone_before_play = Attendance.objects.filter(from_round=1, presence=Presence.GONE, entry__seats=None)
    stayed = stayed.exclude(entry__in=gone_before_play.filter(stage__tournament=tournament).values("entry"))
    played = Game.objects.filter(match__tournament=tournament, counts=True, is_forfeit=False)
    sat = Seat.objects.filter(match__in=played.values("match"), is_vacated=False)
    players = defaultdict(set)
    for entry, player in (*stayed.values_list("entry", "player"), *sat.values_list("entry", "player").distinct()):
        players[entry].add(player)
    for absent in filter(None, _never_came(tournament)):
        players.pop(absent, None)
    return players


def _never_came(tournament: Tournament) -> set[int | None]:
    """Those whose every game was lost by forfeit."""
    came: set[int | None] = set()
    forfeited: set[int | None] = set()
    games = Game.objects.filter(match__tournament=tournament, counts=True)
    for is_forfeit, winner, side, *entries in games.values_list(
        "is_forfeit", "winner", "match__slots__side", "match__slots__entry", "match__slots__partner"
    ):
        (forfeited if is_forfeit and winner != side else came).update(entries)
    return forfeited - came
