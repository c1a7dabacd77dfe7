"""How far corrections have moved a closed stage's standings from the order that seeded the next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from tournaments.models import Entrant, Stage, Tournament
from tournaments.queries.standings import Standings, standings
from tournaments.queries.teams import Team


@dataclass(frozen=True)
class Crossing:
    """A team that now belongs in another stage than it was sent to. None is going no further."""

    team: Team
    was: Stage | None
    now: Stage | None


@dataclass(frozen=True)
class Drift:
    """`closed` is the order that stands, and `earned` the one that the results now give."""

    table: Standings
    closed: Sequence[Team]
    earned: Sequence[Team]

    @property
    def token(self) -> str:
        return blake2b(repr([team.number for team in self.earned]).encode(), digest_size=16).hexdigest()

    @property
    def crossings(self) -> list[Crossing]:
        destination = self.table.destination
        sent = {team.id: destination(rank) for rank, team in enumerate(self.closed, 1)}
        moves = (Crossing(team, sent[team.id], destination(rank)) for rank, team in enumerate(self.earned, 1))
        return [move for move in moves if move.was != move.now]

    @property
    def least_changed(self) -> list[Team]:
        """The order in which only the teams that cross a cut change places."""
        arriving = defaultdict(list)
        for move in self.crossings:
            arriving[move.now].append(move.team)
        leaving = {move.team.id: move.was for move in self.crossings}
        return [arriving[leaving[team.id]].pop(0) if team.id in leaving else team for team in self.closed]


def drift(stage: Stage) -> Drift | None:
    """Teams that have gone home hold their ranks, so that nobody moves because of them."""
    if not stage.closed_at:
        return None
    table = standings(stage)
    sent_on = set(Entrant.objects.filter(stage__source=stage).values_list("entry", flat=True))
    held = {
        row.team.id
        for rank, row in enumerate(table.rows, 1)
        if row.team.is_withdrawn or ((fed := table.destination(rank)) and fed.drawn_at and row.team.id not in sent_on)
    }
    moving = (row.team for row in standings(stage, as_closed=False).rows if row.team.id not in held)
    closed = [row.team for row in table.rows]
    earned = [team if team.id in held else next(moving) for team in closed]
    return Drift(table, closed, earned) if earned != closed else None


def open_drifts(tournament: Tournament) -> list[Drift]:
    """Those that the director has not yet answered."""
    found = (drift(stage) for stage in tournament.stages.exclude(closed_at=None))
    return [each for each in found if each and each.token != each.table.stage.declined_order]
