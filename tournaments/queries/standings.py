"""The standings of a stage: ranked by results, or placed by a bracket."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from itertools import pairwise

from django.db.models import Subquery

from scoring.certainty import worst_ranks
from scoring.groups import GROUP_PLACE, comparable, rank_across
from scoring.ranking import LOT, RULING, Ranked, Record, rank
from scoring.wording import explain_tiebreak, name_tiebreak
from tournaments.formats.groups import group_order
from tournaments.formats.ranks import EVERYONE, fit_ranks, read_ranks
from tournaments.models import OVER, Change, Entrant, Stage
from tournaments.queries.results import appearances, places_by_entry, results_by_entry, results_to_come
from tournaments.queries.schedules import schedule_of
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
    group: str = ""
    group_rank: int | None = None


@dataclass(frozen=True)
class Cut:
    """The ranks that go on to a later stage."""

    stage: Stage
    first: int
    last: int

    @property
    def size(self) -> int:
        return self.last - self.first + 1


@dataclass(frozen=True)
class Standings:
    """Where there are `groups`, `rows` ranks their winners, then their runners-up, and each has a table of its own."""

    stage: Stage
    rows: Sequence[Row]
    cuts: Sequence[Cut]
    games_out: int
    groups: Sequence["Standings"] = ()
    group: str = ""

    @property
    def title(self) -> str:
        return f"Group {self.group}" if self.group else self.stage.name

    @property
    def tables(self) -> Sequence["Standings"]:
        """Those that teams really play in: one for each group, or else this one."""
        return self.groups or [self]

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
        return self._rows_by_entry.get(entry_id)

    @cached_property
    def _rows_by_entry(self) -> dict[int, Row]:
        return {row.team.id: row for row in self.rows}


@dataclass(frozen=True)
class _Field:
    """What the tables of one stage are all made from."""

    stage: Stage
    known: dict[int, Team]
    entrants: dict[int, Entrant]
    games_out: int
    is_frozen: bool
    lots_drawn: bool

    @cached_property
    def left_after_the_close(self) -> set[int]:
        if not (self.stage.closed_at and any(team.is_withdrawn for team in self.known.values())):
            return set()
        closing = Change.objects.filter(tournament=self.stage.tournament_id, at=self.stage.closed_at)
        since = self.stage.entrants.filter(entry__withdrawn_in__gt=Subquery(closing.values("revision")[:1]))
        return set(since.values_list("entry", flat=True))

    def is_playing(self, record: Record) -> bool:
        """A team that played the stage out is ranked as it finished, whatever it does afterwards."""
        return not self.known[record.entry].is_withdrawn or record.entry in self.left_after_the_close

    def rows(self, ranked: list[Ranked], through: set[int], *, is_scaled: bool = False) -> list[Row]:
        ranked = _in_closing_order(ranked, self.entrants) if self.is_frozen else ranked
        return [
            Row(
                rank=number,
                team=self.known[entry := each.record.entry],
                record=each.record,
                seed=self.entrants[entry].seed,
                ahead_on=each.ahead_on,
                why=_why(self.stage, each, self.lots_drawn, is_scaled),
                is_through=entry in through,
                is_leaving=self.entrants[entry].is_leaving,
                group=self.entrants[entry].group,
            )
            for each, number in zip(ranked, _numbers(ranked, self.lots_drawn), strict=True)
        ]


def standings(stage: Stage, *, as_closed: bool = True) -> Standings:
    """A closed stage keeps the order that seeded the next, unless `as_closed` is false."""
    known = teams(stage.tournament_id)
    entrants = {entrant.entry_id: entrant for entrant in stage.entrants.all() if entrant.entry_id in known}
    slots = appearances(stage)
    results = results_by_entry(stage, slots)
    to_come = results_to_come(slots)
    games_out = len({slot.match for slot in slots if slot.status not in OVER})
    if stage.form.pair_next and not stage.is_knockout:
        undrawn = stage.rounds.filter(started_at=None, number__gt=1).count()
        playing = [entry for entry in entrants if not known[entry].is_withdrawn]
        to_come.update(dict.fromkeys(playing, undrawn))
        games_out += undrawn * (len(playing) // 2)
    records = [
        Record(entry, tuple(results[entry]), each.ruling, _lot(stage, known[entry]), each.ruled_in, to_come[entry])
        for entry, each in entrants.items()
    ]
    if stage.is_knockout:
        places = stage.form.place(schedule_of(stage)) if stage.form.place else places_by_entry(slots)
        return Standings(
            stage, _placed(records, places if slots else dict.fromkeys(entrants, 1), entrants, known), (), games_out
        )
    groups = defaultdict(list)
    for record in records:
        groups[entrants[record.entry].group].append(record)
    cuts = list(_cuts(stage, len(entrants), len(groups)))
    is_closed = bool(stage.closed_at)
    field = _Field(stage, known, entrants, games_out, is_closed and as_closed, is_closed or not (games_out or cuts))
    if len(groups) > 1:
        return _in_groups(field, {name: groups[name] for name in sorted(groups, key=group_order)}, cuts)
    through = _certainly_through(field, records, _top_places(cuts))
    return Standings(stage, field.rows(_ranked(field, records), through), cuts, games_out)


def _ranked(field: _Field, records: Sequence[Record]) -> list[Ranked]:
    """Teams that have withdrawn come last."""
    playing, left = ([each for each in records if field.is_playing(each) is here] for here in (True, False))
    return [*rank(playing, field.stage.tiebreaks, records), *rank(left, field.stage.tiebreaks, records)]


def _in_groups(field: _Field, groups: dict[str, list[Record]], cuts: Sequence[Cut]) -> Standings:
    stage, places = field.stage, _top_places(cuts) // len(groups)
    records = {record.entry: record for group in groups.values() for record in group}
    through = {entry for group in groups.values() for entry in _certainly_through(field, group, places)}
    ranked = {name: _ranked(field, group) for name, group in groups.items()}
    own_cuts = list(_cuts_in_a_group(cuts, len(groups), len(records)))
    tables = [
        Standings(stage, field.rows(ranked[name], through), own_cuts, field.games_out, group=name) for name in groups
    ]
    scaled = [
        replace(each, ruling=(entrant := field.entrants[each.entry]).ruling_across, ruled_in=entrant.ruled_across_in)
        for each in comparable(list(groups.values()))
    ]
    orders = [[each.record.entry for each in group if field.is_playing(each.record)] for group in ranked.values()]
    left = [each for each in scaled if not field.is_playing(each)]
    across = [*rank_across(orders, scaled, stage.tiebreaks), *rank(left, stage.tiebreaks, scaled)]
    rows = field.rows(
        [replace(each, record=records[each.record.entry]) for each in across],
        through,
        is_scaled=len({len(group) for group in groups.values()}) > 1,
    )
    group_ranks = {row.team.id: row.rank for table in tables for row in table.rows}
    rows = [replace(row, group_rank=group_ranks[row.team.id]) for row in rows]
    return Standings(stage, rows, cuts, field.games_out, tables)


def _lot(stage: Stage, team: Team) -> int:
    """Fixed by the stored seed and the team's own number, so that a late entry changes nobody's lot."""
    return int.from_bytes(blake2b(f"{stage.seed}/{team.number}".encode(), digest_size=8).digest())


def _cuts(stage: Stage, field: int, groups: int) -> Iterator[Cut]:
    for fed in stage.feeds.all():
        first, last = fit_ranks(read_ranks(fed.ranks) or EVERYONE, field, groups or 1)
        if first <= field:
            yield Cut(fed, first, min(last or field, field))


def _cuts_in_a_group(cuts: Sequence[Cut], groups: int, field: int) -> Iterator[Cut]:
    """Those that take the same places from every group."""
    for cut in cuts:
        if (cut.first - 1) % groups == 0 and (cut.last % groups == 0 or cut.last == field):
            yield Cut(cut.stage, (cut.first - 1) // groups + 1, -(-cut.last // groups))


def _top_places(cuts: Sequence[Cut]) -> int:
    return next((cut.last for cut in cuts if cut.first == 1), 0)


def _placed(
    records: Sequence[Record], places: dict[int, int | None], entrants: dict[int, Entrant], known: dict[int, Team]
) -> list[Row]:
    """Teams still playing come below the places that are settled above them, and above those knocked out.

    A disqualified team has no place, and comes last.
    """
    rows = [Row(places.get(each.entry), known[each.entry], each, entrants[each.entry].seed) for each in records]
    decided = {row.rank for row in rows}
    best_open = next(place for place in range(1, len(rows) + 2) if place not in decided)
    rows = [replace(row, rank=None) if row.team.is_disqualified else row for row in rows]
    return sorted(rows, key=lambda row: (row.team.is_disqualified, row.rank or best_open, _losses_if_in(row), row.seed))


def _losses_if_in(row: Row) -> int:
    return 0 if row.rank else row.record.losses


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


def _why(stage: Stage, each: Ranked, lots_drawn: bool, is_scaled: bool) -> str:
    if each.ahead_on in (None, GROUP_PLACE) or (each.ahead_on == LOT and not lots_drawn):
        return ""
    if is_scaled and each.ahead_on not in (RULING, LOT):
        return f"{name_tiebreak(str(each.ahead_on), stage.rules)}, match for match"
    return (
        "" if each.ahead_on == stage.tiebreaks[0] else explain_tiebreak(str(each.ahead_on), each.figures, stage.rules)
    )


def _certainly_through(field: _Field, records: Sequence[Record], places: int) -> set[int]:
    playing = list(filter(field.is_playing, records))
    if field.stage.closed_at or not 0 < places < len(playing):
        return set()
    return {entry for entry, worst in worst_ranks(playing, field.stage.tiebreaks).items() if worst <= places}
