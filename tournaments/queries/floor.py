"""The hall at this moment: what is at each table, and what waits for one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import Q

from tournaments.formats.resolver import Presence
from tournaments.models import OVER, FlagKind, Location, Match, MatchStatus, Round, Slot, Table, Tournament
from tournaments.models.matches import IS_OWED
from tournaments.queries import often
from tournaments.queries.clocks import Clock, match_clock, time_played
from tournaments.queries.forecast import usual_minutes
from tournaments.queries.matches import MatchView, in_playing_order, match_views, views_of
from tournaments.queries.steps import CAN_BE_CALLED, KNOCKOUTS

NO_SHOW_AFTER = timedelta(minutes=5)
# With no clock, a match is slow once it has taken this many times the usual.
SLOW = 1.5
# So many tiles fit a laptop's screen at a larger size.
FEW_TILES = 20


@dataclass(frozen=True)
class Tile:
    """`match` is the one in play at the table, or else the last to end there in the rounds now under way."""

    table: Table
    match: MatchView | None = None
    clock: Clock | None = None
    minutes: int = 0
    is_late: bool = False

    @property
    def is_live(self) -> bool:
        return bool(self.match and self.match.is_at_table)

    @property
    def wants_judge(self) -> bool:
        return bool(self.match and any(flag.kind == FlagKind.JUDGE for flag in self.match.flags))


@dataclass(frozen=True)
class Floor:
    """`queued` matches have both their teams, and wait for a table or for a team that is still playing."""

    tiles: Sequence[Tile]
    queued: Sequence[MatchView]
    byes: Sequence[MatchView]
    # A league's unfinished matches, which have no table.
    at_large: Sequence[MatchView] = ()
    # The hall has moved on from these, and the desk has no result for them yet.
    owed: Sequence[MatchView] = ()

    @cached_property
    def live(self) -> list[Tile]:
        return [tile for tile in self.tiles if tile.is_live]

    @property
    def out(self) -> list[MatchView]:
        return [*(tile.match for tile in self.live if tile.match), *self.at_large, *self.owed]

    @cached_property
    def shown(self) -> Sequence[Tile]:
        """Once most of a large hall has emptied, its free tables are only counted."""
        taken = [tile for tile in self.tiles if tile.match or tile.table.is_closed]
        return taken if len(taken) <= FEW_TILES < len(self.tiles) else self.tiles

    @property
    def unshown(self) -> int:
        return len(self.tiles) - len(self.shown)

    @cached_property
    def is_roomy(self) -> bool:
        return len(self.shown) <= FEW_TILES

    @property
    def in_play(self) -> list[str]:
        """The rounds at the tables; a stage whose rounds overlap goes by its own name."""
        live = {tile.match.round.pk: tile.match for tile in self.live if tile.match}.values()
        return list(
            dict.fromkeys(
                replace(match, title="").name if match.stage.goes_by_rounds else match.stage.name for match in live
            )
        )


def floor(tournament: Tournament, now: datetime) -> Floor:
    shown = Q(location=Location.TABLE) | IS_OWED | Q(round__in=rounds_in_play(tournament))
    in_order = list(in_playing_order(tournament.matches.filter(shown)).values_list("pk", flat=True))
    rows = {match.pk: match for match in often.matches_at_tables(in_order)}
    matches = views_of([rows[pk] for pk in in_order if pk in rows])
    played = (match for match in matches if match.called_at and (match.is_at_table or match.is_over))
    at = {match.table: match for match in sorted(played, key=lambda match: (match.is_at_table, match.called_at))}
    tables = [table for table in tournament.tables.all() if table.in_use or table.is_closed or table.number in at]
    return Floor(
        tiles=[_tile(tournament, table, at.get(table.number), now) for table in tables],
        queued=queued_matches(tournament),
        byes=[match for match in matches if match.status is MatchStatus.BYE],
        at_large=[match for match in matches if match.is_at_table and match.stage.is_any_order],
        owed=[match for match in matches if match.is_owed],
    )


def rounds_in_play(tournament: Tournament) -> list[Round]:
    """The round last started in each open stage that goes a round at a time."""
    started = Round.objects.filter(stage__tournament=tournament, stage__closed_at=None, started_at__isnull=False)
    return list({each.stage_id: each for each in started.select_related("stage") if each.stage.goes_by_rounds}.values())


def queued_matches(tournament: Tournament) -> list[MatchView]:
    waiting = tournament.matches.filter(CAN_BE_CALLED, location=Location.WAITING)
    return match_views(waiting.exclude(slots__presence__in=[Presence.UNKNOWN, Presence.NOBODY]))


def matches_at_tables(tournament: Tournament) -> list[MatchView]:
    return match_views(tournament.matches.filter(location=Location.TABLE, needs_table=True).order_by("table__number"))


def rematches(tournament: Tournament) -> list[MatchView]:
    """Unfinished matches of two teams that are also drawn together in an earlier round of the same stage."""
    drawn = Slot.objects.filter(match__tournament=tournament, match__stage__closed_at=None, presence=Presence.HERE)
    rows = drawn.filter(partner=None).exclude(match__stage__format__in=KNOCKOUTS)
    rows = rows.exclude(match__stage__options__has_key="meetings").order_by("match__round__number")
    teams: dict[tuple[int, int, str], set[int]] = defaultdict(set)
    for number, stage, progress, entry in rows.values_list("match__number", "match__stage", "match__progress", "entry"):
        teams[number, stage, progress].add(entry)
    meetings: Counter[tuple[int, frozenset[int]]] = Counter()
    again = defaultdict(list)
    for (number, stage, progress), pair in teams.items():
        meetings[stage, frozenset(pair)] += 1
        if len(pair) == 2 and meetings[stage, frozenset(pair)] > 1 and progress not in OVER:
            again[stage].append(number)
    return [each for stage in again for each in match_views(Match.objects.filter(stage=stage, number__in=again[stage]))]


def _tile(tournament: Tournament, table: Table, match: MatchView | None, now: datetime) -> Tile:
    if not (match and match.is_at_table and match.called_at):
        return Tile(table, match)
    clock, minutes = match_clock(tournament, match), time_played(tournament, match, now) // timedelta(minutes=1)
    games = 1 + sum(game.counts for game in match.games)
    is_late = clock.seconds_left(now) < 0 if clock else minutes > SLOW * games * usual_minutes(match.stage)
    return Tile(table, match, clock, minutes, is_late and match.status in (MatchStatus.READY, MatchStatus.PLAYING))
