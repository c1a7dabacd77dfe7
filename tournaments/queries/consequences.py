"""The difference between an event before and after a change: matches, ranks, qualifiers, money and status."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from tournaments.formats.resolver import Presence
from tournaments.models import Match, MatchStatus, Progress, Round, Slot, Stage, Tournament
from tournaments.queries.drift import Crossing, Drift, crossings, drift
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.money import accounts
from tournaments.queries.payouts import Payout
from tournaments.queries.standings import Row, Standings, standings
from tournaments.queries.teams import Team

FEW_RANKS = 12


@dataclass(frozen=True)
class Snapshot:
    """The mappings go by stage, but for `matches`. `seeded` is the order of each stage that is closed."""

    status: str
    tables: dict[int, Standings]
    seeded: dict[int, list[Team]]
    drifts: dict[int, Drift]
    matches: dict[UUID, MatchView]
    payouts: Sequence[Payout]
    byes: Counter[tuple[int, int]]


@dataclass(frozen=True)
class RankChange:
    """One that is provisional is no place yet: every other table's result moves it."""

    stage: Stage
    before: Row
    after: Row
    is_provisional: bool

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
    def has_new_length(self) -> bool:
        return bool(self.before and self.after and self.before.best_of != self.after.best_of)

    @property
    def moves_teams(self) -> bool:
        return _seating(self.before) != _seating(self.after)

    @property
    def is_real(self) -> bool:
        scores = (match and match.score for match in (self.before, self.after))
        return self.moves_teams or _standing(self.before) != _standing(self.after) or len(set(scores)) > 1


@dataclass(frozen=True)
class FreeWin:
    """`byes` is how many the team then has in that stage, and 0 where it wins because its opponents are gone."""

    team: Team
    match: MatchView
    byes: int


@dataclass(frozen=True)
class PayoutChange:
    stage: Stage
    team: Team
    before: int
    after: int


@dataclass(frozen=True)
class Consequences:
    """With a `drift`, the `crossings` are who an exchange would move, and nobody moves until that is chosen."""

    matches: Sequence[MatchChange]
    free_wins: Sequence[FreeWin]
    ranks: Sequence[RankChange]
    crossings: Sequence[Crossing]
    drift: Drift | None
    payouts: Sequence[PayoutChange]
    # The event's, where that changes.
    status: str | None
    # Of the matches still to finish, where rules change: how many take the new ones, and those that do not.
    new_rules: int = 0
    called_with_new_rules: int = 0
    keeping_rules: Sequence[MatchView] = ()

    @cached_property
    def seen(self) -> str:
        """Stands for the pairings, places, money and status that change. No hand in mid-game is part of it."""
        facts = (
            [
                (each.match.stage.key, each.match.round.number, each.loses_scores, _seating(match), _standing(match))
                for each in self.matches
                for match in (each.before, each.after)
            ],
            [
                (each.stage.key, each.after.team.number, each.before.rank, each.after.rank)
                for each in self.ranks
                if each.before.rank != each.after.rank and not each.is_provisional
            ],
            [(each.team.number, each.now and each.now.key) for each in self.crossings],
            self.drift and self.drift.token,
            [(each.stage.key, each.team.number, each.before, each.after) for each in self.payouts],
            self.status,
        )
        # Keyed, since a volunteer is given it and may not know the money.
        return salted_hmac("seen", repr(facts), algorithm="sha256").hexdigest()[:24]

    @property
    def changes_the_draw(self) -> bool:
        return any(each.moves_teams for each in self.matches)

    @property
    def changes_play(self) -> bool:
        return bool(self.changes_the_draw or self.new_rules or self.keeping_rules)

    @property
    def scores_lost(self) -> int:
        return sum(each.loses_scores for each in self.matches)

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
            for team in match.teams
        }
        left = {each.after.team.number for each in self.ranks if each.after.team.is_withdrawn}
        return [team for number, team in sorted(teams.items()) if number not in left and not team.is_withdrawn]

    @property
    def outdated_rounds(self) -> list[Round]:
        """Their pairings and score sheets."""
        moved = (each.match for each in self.matches if each.moves_teams)
        return list({(it.stage.pk, it.round.number): it.round for it in moved if not it.stage.is_bracket}.values())

    @property
    def outdated_stages(self) -> list[Stage]:
        """Their wall lists or brackets."""
        return list(dict.fromkeys(each.match.stage for each in self.matches if each.moves_teams))


def snapshot(tournament: Tournament, matches: QuerySet[Match]) -> Snapshot:
    tournament = Tournament.objects.get(pk=tournament.pk)
    stages = list(tournament.stages.exclude(drawn_at=None))
    closed = [stage for stage in stages if stage.closed_at]
    unopposed = tournament.matches.filter(progress=Progress.BYE, slots__entry=None, slots__presence=Presence.NOBODY)
    return Snapshot(
        status=tournament.status,
        tables={stage.pk: standings(stage) for stage in stages},
        seeded={stage.pk: [row.team for row in standings(stage, as_closed=True).rows] for stage in closed},
        drifts={stage.pk: found for stage in closed if (found := drift(stage))},
        matches={match.id: match for match in match_views(matches)},
        payouts=accounts(tournament).payouts if tournament.prizes.exists() else [],
        byes=Counter(Slot.objects.filter(match__in=unopposed).values_list("match__stage", "entry")),
    )


def compare(before: Snapshot, after: Snapshot) -> Consequences:
    stages = [stage for stage in after.tables if stage in before.tables]
    changes = (
        MatchChange(before.matches.get(each), after.matches.get(each)) for each in after.matches | before.matches
    )
    matches = sorted(
        (each for each in changes if each.is_real),
        key=lambda each: (each.match.stage.position, each.match.round.number, each.match.number, bool(each.after)),
    )
    fresh = (each for stage, each in after.drifts.items() if each.token != _token(before.drifts.get(stage)))
    unanswered = next((each for each in fresh if each.is_open), None)
    moved = [each for stage in stages for each in _crossings(before, after, stage)]
    pairs = ((before.matches.get(pk), now) for pk, now in after.matches.items() if not now.is_over)
    reruled = [(was, now) for was, now in pairs if was and was.stage.agreed_rules != now.stage.agreed_rules]
    return Consequences(
        new_rules=sum(was.rules != now.rules for was, now in reruled),
        called_with_new_rules=sum(was.rules != now.rules and now.is_at_table for was, now in reruled),
        keeping_rules=[now for _, now in reruled if now.kept_rules is not None],
        matches=matches,
        free_wins=[win for change in matches for win in _free_wins(change, after)],
        ranks=[change for stage in stages for change in _rank_changes(before.tables[stage], after.tables[stage])],
        crossings=unanswered.crossings if unanswered else moved,
        drift=unanswered,
        payouts=list(_payout_changes(before.payouts, after.payouts)),
        status=after.status if after.status != before.status else None,
    )


def _token(found: Drift | None) -> str:
    return found.token if found else ""


def _rank_changes(before: Standings, after: Standings) -> Iterator[RankChange]:
    is_provisional = after.ranks_may_change
    for row in after.rows:
        was = before.row_of(row.team.id)
        if was and (was.rank, was.record.results, was.team) != (row.rank, row.record.results, row.team):
            yield RankChange(after.stage, was, row, is_provisional)


def _crossings(before: Snapshot, after: Snapshot, stage: int) -> list[Crossing]:
    """Only once every game is in: until then nobody has a place to lose."""
    tables = before.tables[stage], after.tables[stage]
    if stage in before.seeded and stage in after.seeded:
        return crossings(tables[1], before.seeded[stage], after.seeded[stage])
    if any(table.is_provisional for table in tables):
        return []
    return crossings(tables[1], *([row.team for row in table.rows] for table in tables))


def _free_wins(change: MatchChange, after: Snapshot) -> Iterator[FreeWin]:
    match = change.match
    had = [team.id for team in _won_free(change.before)]
    for team in _won_free(change.after):
        is_bye = not all(side.teams for side in match.sides) and not match.stage.is_knockout
        if team.id not in had and (match.stage.crediting.bye_counts or not is_bye):
            yield FreeWin(team, match, after.byes[match.stage.pk, team.id] if is_bye else 0)


def _won_free(match: MatchView | None) -> Sequence[Team]:
    if not (match and match.winner and (match.status is MatchStatus.BYE or match.is_forfeit)):
        return []
    return [team for team in match.sides[match.winner].teams if not team.is_withdrawn]


def _payout_changes(before: Sequence[Payout], after: Sequence[Payout]) -> Iterator[PayoutChange]:
    was, now = ({(it.stage, it.team.id): it.cents for it in each if it.team} for each in (before, after))
    for (stage, entry), team in {(it.stage, it.team.id): it.team for it in (*after, *before) if it.team}.items():
        if was.get((stage, entry), 0) != now.get((stage, entry), 0):
            yield PayoutChange(stage, team, was.get((stage, entry), 0), now.get((stage, entry), 0))


def _seating(match: MatchView | None) -> object:
    return match and (match.table, [(side.is_here, [team.number for team in side.teams]) for side in match.sides])


def _standing(match: MatchView | None) -> object:
    """Being played is one state, however far the game has got."""
    if match is None:
        return None
    finals = [(game.score_a, game.score_b) for game in match.games if game.counts and match.is_over]
    return (
        match.is_at_table or match.is_owed or str(match.status),
        match.status is not MatchStatus.BYE and match.best_of,
        match.winner and str(match.winner),
        finals,
    )
