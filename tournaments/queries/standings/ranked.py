"""The standings of a stage of rounds, by its list of tiebreaks, in one table or in groups."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from scoring.certainty import worst_ranks
from scoring.groups import GROUP_PLACE, comparable, rank_across
from scoring.ranking import AS_AT_THE_CUT, LOT, RULING, Ranked, Record, rank
from scoring.wording import explain_tiebreak, name_tiebreak
from tournaments.formats.groups import group_order
from tournaments.formats.ranks import EVERYONE, fit_ranks, read_ranks
from tournaments.models import Entrant, Stage
from tournaments.queries.standings.field import Field
from tournaments.queries.standings.lots import with_earlier_decisions
from tournaments.queries.standings.tables import Cut, Row, Standings


@dataclass(frozen=True)
class _Ranking:
    """What the tables of one stage have in common."""

    field: Field
    games_out: int
    is_frozen: bool
    lots_drawn: bool

    def is_playing(self, record: Record) -> bool:
        return not self.field.teams[record.entry].is_withdrawn or self.field.entrants[record.entry].has_played_out

    def rows(self, order: list[Ranked], through: set[int], *, is_scaled: bool = False) -> list[Row]:
        stage, teams, entrants = self.field.stage, self.field.teams, self.field.entrants
        order = _in_closing_order(order, entrants) if self.is_frozen else order
        return [
            Row(
                rank=number,
                team=teams[entry := each.record.entry],
                record=each.record,
                seed=entrants[entry].seed,
                ahead_on=each.ahead_on,
                why=_why(stage, each, self.lots_drawn, is_scaled),
                is_through=entry in through,
                is_leaving=entrants[entry].is_leaving,
                group=entrants[entry].group,
                sent_on=self.field.sent_on.get(entry),
            )
            for each, number in zip(order, _numbers(order, self.lots_drawn), strict=True)
        ]


def ranked(field: Field, *, as_closed: bool) -> Standings:
    stage, games_out = field.stage, field.games_out
    groups = defaultdict(list)
    for entry, record in field.records.items():
        groups[field.entrants[entry].group].append(record)
    cuts = list(_cuts(field.feeds, len(field.entrants), len(groups), _gone(field)))
    is_closed = bool(stage.closed_at)
    ranking = _Ranking(
        field, games_out, is_closed and (as_closed or games_out > 0), is_closed or not (games_out or cuts)
    )
    if len(groups) > 1:
        return _in_groups(ranking, {name: groups[name] for name in sorted(groups, key=group_order)}, cuts)
    records = list(field.records.values())
    through = _certainly_through(ranking, records, _top_places(cuts))
    return Standings(stage, ranking.rows(_in_order(ranking, records), through), cuts, games_out)


def _gone(field: Field) -> int:
    if field.stage.gone_at_close is not None:
        return field.stage.gone_at_close
    return sum(field.teams[entry].is_withdrawn and not each.has_played_out for entry, each in field.entrants.items())


def _in_order(ranking: _Ranking, records: Sequence[Record]) -> list[Ranked]:
    """Teams that have withdrawn come last."""
    playing, left = ([each for each in records if ranking.is_playing(each) is here] for here in (True, False))
    tiebreaks = ranking.field.stage.tiebreaks
    return with_earlier_decisions([*rank(playing, tiebreaks, records), *rank(left, tiebreaks, records)], ranking.field)


def _in_groups(ranking: _Ranking, groups: dict[str, list[Record]], cuts: Sequence[Cut]) -> Standings:
    stage, places = ranking.field.stage, _top_places(cuts) // len(groups)
    records = {record.entry: record for group in groups.values() for record in group}
    through = {entry for group in groups.values() for entry in _certainly_through(ranking, group, places)}
    ranked = {name: _in_order(ranking, group) for name, group in groups.items()}
    own_cuts = list(_cuts_in_a_group(cuts, len(groups), len(records)))
    tables = [
        Standings(stage, ranking.rows(ranked[name], through), own_cuts, ranking.games_out, group=name)
        for name in groups
    ]
    scaled = [
        replace(
            each, ruling=(entrant := ranking.field.entrants[each.entry]).ruling_across, ruled_in=entrant.ruled_across_in
        )
        for each in comparable(list(groups.values()))
    ]
    orders = [[each.record.entry for each in group if ranking.is_playing(each.record)] for group in ranked.values()]
    left = [each for each in scaled if not ranking.is_playing(each)]
    across = [*rank_across(orders, scaled, stage.tiebreaks), *rank(left, stage.tiebreaks, scaled)]
    rows = ranking.rows(
        [each._replace(record=records[each.record.entry]) for each in with_earlier_decisions(across, ranking.field)],
        through,
        is_scaled=len({len(group) for group in groups.values()}) > 1,
    )
    group_ranks = {row.team.id: row.rank for table in tables for row in table.rows}
    rows = [row._replace(group_rank=group_ranks[row.team.id]) for row in rows]
    return Standings(stage, rows, cuts, ranking.games_out, tables)


def _cuts(feeds: Sequence[Stage], field: int, groups: int, gone: int) -> Iterator[Cut]:
    for fed in feeds:
        first, last = fit_ranks(read_ranks(fed.ranks) or EVERYONE, field, groups or 1, gone)
        if first <= min(last or field, field):
            yield Cut(fed, first, min(last or field, field))


def _cuts_in_a_group(cuts: Sequence[Cut], groups: int, field: int) -> Iterator[Cut]:
    """Those that take the same places from every group."""
    for cut in cuts:
        if (cut.first - 1) % groups == 0 and (cut.last % groups == 0 or cut.last == field):
            yield Cut(cut.stage, (cut.first - 1) // groups + 1, -(-cut.last // groups))


def _top_places(cuts: Sequence[Cut]) -> int:
    return next((cut.last for cut in cuts if cut.first == 1), 0)


def _in_closing_order(ranked: list[Ranked], entrants: Mapping[int, Entrant]) -> list[Ranked]:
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
    if is_scaled and each.ahead_on not in (RULING, LOT, AS_AT_THE_CUT):
        return f"{name_tiebreak(str(each.ahead_on), stage.rules)}, match for match"
    return (
        "" if each.ahead_on == stage.tiebreaks[0] else explain_tiebreak(str(each.ahead_on), each.figures, stage.rules)
    )


def _certainly_through(ranking: _Ranking, records: Sequence[Record], places: int) -> set[int]:
    playing = list(filter(ranking.is_playing, records))
    if ranking.field.stage.closed_at or not 0 < places < len(playing):
        return set()
    return {entry for entry, worst in worst_ranks(playing, ranking.field.stage.tiebreaks).items() if worst <= places}
