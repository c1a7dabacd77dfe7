"""The standings of a stage: ranked by results, or placed by a bracket."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import pairwise

from scoring.certainty import worst_ranks
from scoring.ranking import LOT, Ranked, Record, rank
from scoring.wording import explain_tiebreak
from tournaments.formats.stages import fit_ranks, read_ranks
from tournaments.models import OVER, Entrant, Stage
from tournaments.queries.results import appearances, places_by_entry, results_by_entry, results_to_come
from tournaments.queries.teams import Team, teams


@dataclass(frozen=True)
class Row:
    """Until a stage ends, teams that only lots can part share a `rank`. In a bracket it is the place, once known."""

    rank: int | None
    team: Team
    record: Record
    seed: int
    # The tiebreak that puts it above the next row, and that reason in words where they are level on wins.
    ahead_on: str | None = None
    why: str = ""
    # No result still to come can keep it out of the top cut.
    is_through: bool = False
    is_leaving: bool = False


@dataclass(frozen=True)
class Cut:
    """The ranks that go on to a later stage."""

    stage: Stage
    first: int
    last: int


@dataclass(frozen=True)
class Standings:
    stage: Stage
    rows: Sequence[Row]
    cuts: Sequence[Cut]
    games_out: int

    @property
    def is_provisional(self) -> bool:
        return self.games_out > 0

    @property
    def lines(self) -> dict[int, Cut]:
        """Each cut that leaves someone below it, under the position of the last team above its line."""
        return {
            cut.last: cut
            for cut in self.cuts
            if cut.last < len(self.rows) and not self.rows[cut.last].team.is_withdrawn
        }

    def destination(self, position: int) -> Stage | None:
        return next((cut.stage for cut in self.cuts if cut.first <= position <= cut.last), None)

    def row_of(self, entry_id: int) -> Row | None:
        return next((row for row in self.rows if row.team.id == entry_id), None)


def standings(stage: Stage, *, as_closed: bool = True) -> Standings:
    """A closed stage keeps the order that seeded the next, unless `as_closed` is false."""
    known = teams(stage.tournament_id)
    entrants = {entrant.entry_id: entrant for entrant in stage.entrants.all() if entrant.entry_id in known}
    slots = appearances(stage)
    results = results_by_entry(stage, slots)
    to_come = results_to_come(slots)
    records = [
        Record(entry, tuple(results[entry]), each.ruling, _lot(stage, known[entry]), each.ruled_in, to_come[entry])
        for entry, each in entrants.items()
    ]
    games_out = len({slot.match for slot in slots if slot.status not in OVER})
    cuts = list(_cuts(stage, len(entrants)))
    if stage.is_bracket:
        return Standings(stage, _placed(records, places_by_entry(slots), entrants, known), cuts, games_out)
    playing, left = ([each for each in records if known[each.entry].is_withdrawn == gone] for gone in (False, True))
    ranked = [*rank(playing, stage.tiebreaks, records), *rank(left, stage.tiebreaks, records)]
    if stage.closed_at and as_closed:
        ranked = _in_closing_order(ranked, entrants)
    lots_drawn = bool(stage.closed_at) or not (games_out or cuts)
    through = set() if stage.closed_at else _certainly_through(stage, playing, cuts)
    rows = [
        Row(
            rank=number,
            team=known[entry := each.record.entry],
            record=each.record,
            seed=entrants[entry].seed,
            ahead_on=each.ahead_on,
            why=_why(stage, each, lots_drawn),
            is_through=entry in through,
            is_leaving=entrants[entry].is_leaving,
        )
        for each, number in zip(ranked, _numbers(ranked, lots_drawn), strict=True)
    ]
    return Standings(stage, rows, cuts, games_out)


def _lot(stage: Stage, team: Team) -> int:
    """Fixed by the stored seed and the team's own number, so that a late entry changes nobody's lot."""
    return int.from_bytes(blake2b(f"{stage.seed}/{team.number}".encode(), digest_size=8).digest())


def _cuts(stage: Stage, field: int) -> Iterator[Cut]:
    for fed in stage.feeds.all():
        first, last = fit_ranks(read_ranks(fed.ranks) or (1, None), field)
        if first <= field:
            yield Cut(fed, first, min(last or field, field))


def _placed(
    records: Sequence[Record], places: dict[int, int | None], entrants: dict[int, Entrant], known: dict[int, Team]
) -> list[Row]:
    """Teams still playing come below the places that are settled above them, and above those knocked out.

    A disqualified team has no place, and comes last.
    """
    rows = [
        Row(places.get(each.entry) if len(records) > 1 else 1, known[each.entry], each, entrants[each.entry].seed)
        for each in records
    ]
    decided = {row.rank for row in rows}
    best_open = next(place for place in range(1, len(rows) + 2) if place not in decided)
    rows = [replace(row, rank=None) if row.team.is_disqualified else row for row in rows]
    return sorted(rows, key=lambda row: (row.team.is_disqualified, row.rank or best_open, row.seed))


def _in_closing_order(ranked: list[Ranked], entrants: dict[int, Entrant]) -> list[Ranked]:
    """A reason is kept only where the team below is still the one that it was a reason against."""
    closed = sorted(ranked, key=lambda each: entrants[each.record.entry].closing_rank or len(ranked))
    below_now = {one.record.entry: other.record.entry for one, other in pairwise(ranked)}
    return [
        each if below and below_now.get(each.record.entry) == below.record.entry else Ranked(each.record)
        for each, below in zip(closed, [*closed[1:], None], strict=False)
    ]


def _numbers(ranked: list[Ranked], lots_drawn: bool) -> Iterator[int]:
    number = 1
    for position, each in enumerate(ranked, start=1):
        yield number
        number = number if each.ahead_on == LOT and not lots_drawn else position + 1


def _why(stage: Stage, each: Ranked, lots_drawn: bool) -> str:
    if each.ahead_on in (None, stage.tiebreaks[0]) or (each.ahead_on == LOT and not lots_drawn):
        return ""
    return explain_tiebreak(str(each.ahead_on), each.figures, stage.rules)


def _certainly_through(stage: Stage, playing: Sequence[Record], cuts: Sequence[Cut]) -> set[int]:
    places = next((cut.last for cut in cuts if cut.first == 1), 0)
    if not 0 < places < len(playing):
        return set()
    return {entry for entry, worst in worst_ranks(playing, stage.tiebreaks).items() if worst <= places}
