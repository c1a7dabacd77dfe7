"""The difference between an event before and after a change: ranks, qualifiers and matches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from tournaments.models import Match, MatchStatus, Stage, Tournament
from tournaments.queries.drift import Crossing
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.standings import Row, Standings, standings
from tournaments.queries.teams import Team

FEW_RANKS = 12


@dataclass(frozen=True)
class Snapshot:
    """The standings are those that the results give, even where a cut has frozen another order."""

    tables: dict[int, Standings]
    matches: dict[UUID, MatchView]


@dataclass(frozen=True)
class RankChange:
    stage: Stage
    before: Row
    after: Row

    @property
    def has_new_record(self) -> bool:
        return self.before.record.results != self.after.record.results


@dataclass(frozen=True)
class MatchChange:
    """`before` is None for a match that is added, and `after` for one that is removed."""

    before: MatchView | None
    after: MatchView | None

    @property
    def match(self) -> MatchView:
        match = self.after or self.before
        assert match
        return match

    @property
    def loses_scores(self) -> bool:
        return bool(self.before and self.before.games and self.after and self.after.sitting != self.before.sitting)

    @property
    def moves_teams(self) -> bool:
        return _seating(self.before) != _seating(self.after)


@dataclass(frozen=True)
class Consequences:
    ranks: Sequence[RankChange]
    crossings: Sequence[Crossing]
    matches: Sequence[MatchChange]

    @property
    def main_ranks(self) -> list[RankChange]:
        """One result can nudge a hundred teams by a place each. Then only those whose records change are named."""
        return [each for each in self.ranks if each.has_new_record or len(self.ranks) <= FEW_RANKS]

    @property
    def other_ranks(self) -> int:
        return len(self.ranks) - len(self.main_ranks)

    @property
    def outdated_cards(self) -> list[Team]:
        """Team cards list the tables and opponents of drawn rounds."""
        moved = [each for each in self.matches if each.moves_teams and not each.match.stage.is_knockout]
        teams = {
            team.number: team
            for each in moved
            for match in filter(None, (each.before, each.after))
            for side in match.sides
            for team in side.teams
        }
        left = {each.after.team.number for each in self.ranks if each.after.team.is_withdrawn}
        return [team for number, team in sorted(teams.items()) if number not in left and not team.is_withdrawn]


def snapshot(tournament: Tournament, matches: QuerySet[Match]) -> Snapshot:
    tables = {stage.pk: standings(stage, as_closed=False) for stage in tournament.stages.exclude(drawn_at=None)}
    return Snapshot(tables, {match.id: match for match in match_views(matches)})


def compare(before: Snapshot, after: Snapshot) -> Consequences:
    tables = [(before.tables[stage], table) for stage, table in after.tables.items() if stage in before.tables]
    touched = after.matches | before.matches
    changes = (MatchChange(before.matches.get(match), after.matches.get(match)) for match in touched)
    return Consequences(
        ranks=[change for pair in tables for change in _rank_changes(*pair)],
        crossings=[crossing for pair in tables for crossing in _crossings(*pair)],
        matches=sorted(
            (each for each in changes if each.moves_teams or _result(each.before) != _result(each.after)),
            key=lambda each: (each.match.stage.position, each.match.round.number, each.match.number),
        ),
    )


def _rank_changes(before: Standings, after: Standings) -> Iterator[RankChange]:
    earlier = {row.team.id: row for row in before.rows}
    for row in after.rows:
        was = earlier.get(row.team.id)
        if was and (was.rank, was.record.results, was.team) != (row.rank, row.record.results, row.team):
            yield RankChange(after.stage, was, row)


def _crossings(before: Standings, after: Standings) -> Iterator[Crossing]:
    """Only once every game is in: until then nobody has a place to lose."""
    if before.is_provisional or after.is_provisional:
        return
    earlier = {row.team.id: before.destination(rank) for rank, row in enumerate(before.rows, 1)}
    for rank, row in enumerate(after.rows, 1):
        if not row.team.is_withdrawn and (was := earlier.get(row.team.id)) != (now := after.destination(rank)):
            yield Crossing(row.team, was, now)


def _seating(match: MatchView | None) -> object:
    return match and (match.table, [(side.is_here, [team.id for team in side.teams]) for side in match.sides])


def _result(match: MatchView | None) -> object:
    return match and (match.winner, match.score, match.status is MatchStatus.VOID)
