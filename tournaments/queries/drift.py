"""How far corrections have moved a closed stage's standings from the order that seeded the next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from tournaments.models import Stage, Tournament
from tournaments.queries.cuts import ties_since_cut
from tournaments.queries.standings import Row, Standings, standings_of
from tournaments.queries.standings.field import read_field
from tournaments.queries.teams import Team


@dataclass(frozen=True)
class Crossing:
    """A team that now belongs in another stage than it was sent to. None is going no further."""

    team: Team
    was: Stage | None
    now: Stage | None


@dataclass(frozen=True)
class Drift:
    """`closed` is the order that stands, and `earned` the one that the results now give. `ties` want a ruling."""

    table: Standings
    closed: Sequence[Team]
    earned: Sequence[Team]
    ties: Sequence[Sequence[Row]]

    @property
    def token(self) -> str:
        numbers = [team.number for team in self.earned] + [row.team.number for tie in self.ties for row in tie]
        return blake2b(repr(numbers).encode(), digest_size=16).hexdigest()

    @property
    def is_open(self) -> bool:
        """The director has not yet answered it."""
        return self.token != self.table.stage.declined_order

    @property
    def moves_anyone(self) -> bool:
        return self.earned != self.closed

    @property
    def crossings(self) -> list[Crossing]:
        return crossings(self.table, self.closed, self.earned)

    @property
    def least_changed(self) -> list[Team]:
        """The order in which only the teams that cross a cut change places."""
        arriving = defaultdict(list)
        for move in self.crossings:
            arriving[move.now].append(move.team)
        leaving = {move.team.id: move.was for move in self.crossings}
        return [arriving[leaving[team.id]].pop(0) if team.id in leaving else team for team in self.closed]


def crossings(table: Standings, before: Sequence[Team], after: Sequence[Team]) -> list[Crossing]:
    """Who is sent elsewhere by one order of `table` than by another."""
    sent = {team.id: table.destination(rank) for rank, team in enumerate(before, 1)}
    moves = (Crossing(team, sent.get(team.id), table.destination(rank)) for rank, team in enumerate(after, 1))
    return [move for move in moves if move.was != move.now and not move.team.is_withdrawn]


def drift(stage: Stage) -> Drift | None:
    """Teams that have gone home hold their ranks, so that nobody moves because of them or of a missing score."""
    if not stage.closed_at:
        return None
    field = read_field(stage)
    table, by_results = standings_of(field, as_closed=True), standings_of(field)
    if table.is_provisional:
        return None
    held = {
        row.team.id
        for rank, row in enumerate(table.rows, 1)
        if row.team.is_withdrawn or ((fed := table.destination(rank)) and fed.drawn_at and not row.sent_on)
    }
    moving = (row.team for row in by_results.rows if row.team.id not in held)
    closed = [row.team for row in table.rows]
    found = Drift(
        table, closed, [team if team.id in held else next(moving) for team in closed], ties_since_cut(by_results)
    )
    return found if found.moves_anyone or found.ties else None


def open_drifts(tournament: Tournament) -> list[Drift]:
    found = (drift(stage) for stage in tournament.stages.exclude(closed_at=None))
    return [each for each in found if each and each.is_open]
