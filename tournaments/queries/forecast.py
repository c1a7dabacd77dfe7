"""When the day should end, from the matches left to play and the pace of those already played."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from statistics import quantiles
from typing import NamedTuple

from django.db.models import Count, F, Max, Q

from tournaments.formats.planning import Source
from tournaments.formats.sizing import SizedStage
from tournaments.formats.stages import StagePlan
from tournaments.models import (
    OVER,
    Break,
    BreakState,
    Location,
    Match,
    Progress,
    Round,
    Slot,
    Stage,
    Tournament,
)
from tournaments.queries import often
from tournaments.queries.clocks import part_clock, time_played
from tournaments.queries.plans import PlannedStage, planned_stages
from tournaments.queries.steps import BRACKETS

# Rough figures, for a forecast made before anyone has played.
GAME_MINUTES = {True: 35, False: 45}
CHANGEOVER_MINUTES = 10
SHARE_OF_A_SERIES_PLAYED = 0.85
# A game outside these minutes was not timed fairly: it was typed in at once, or left over lunch.
BELIEVABLE_MINUTES = (5, 120)
SHORTEST_GAME = timedelta(minutes=BELIEVABLE_MINUTES[0])
GAMES_FOR_A_PACE, MOST_TIMED = 5, 600


@dataclass(frozen=True)
class Forecast:
    """`minutes_a_game` is the day's real pace, once there is one."""

    length: timedelta
    minutes_a_game: int | None
    # A league is still to be played, and ends whenever its teams have met.
    is_open_ended: bool = False
    breaks: Sequence[Break] = ()

    def ends_at(self, now: datetime) -> datetime:
        """Up to the next quarter of an hour, since it is no finer than that."""
        end = now + self.length
        for each in self.breaks:
            if each.starts_at < end and each.ends_at > now:
                end += each.ends_at - max(each.starts_at, now)
        return _rounded_up(end, 15)


class NextRound(NamedTuple):
    round: Round
    starts_at: datetime


class Leg(NamedTuple):
    """How long a stage has still to run, and the sum of its matches' minutes."""

    plan: StagePlan
    minutes: float
    table_minutes: float


class Basis(NamedTuple):
    """What a forecast starts from, and only a result or the desk can change."""

    pace: int | None
    planned: list[PlannedStage]
    tables: int | None
    rounds_drawn: dict[int, int]
    breaks: list[Break]


def basis_of(tournament: Tournament) -> Basis:
    drawn = dict(tournament.matches.values_list("stage").annotate(Count("round", distinct=True)))
    pace, tables = _real_pace(tournament), _table_limit(tournament)
    return Basis(pace, planned_stages(tournament), tables, drawn, breaks_to_come(tournament))


def forecast(tournament: Tournament, now: datetime, basis: Basis | None = None) -> Forecast:
    basis = basis or basis_of(tournament)
    legs = [Leg(each.sized.plan, *_minutes_left(tournament, each, basis, now)) for each in basis.planned]
    is_open_ended = any(each.stage.is_any_order and not each.stage.closed_at for each in basis.planned)
    return Forecast(_end_to_end(legs, basis.tables), basis.pace, is_open_ended, basis.breaks)


def breaks_to_come(tournament: Tournament) -> list[Break]:
    """With any that is under way."""
    return list(tournament.breaks.exclude(state=BreakState.OVER))


def next_round(tournament: Tournament, breaks: Sequence[Break]) -> NextRound | None:
    """When the round in play should be over, or after the break that this falls in or just before."""
    rounds = Round.objects.filter(stage__tournament=tournament, stage__started_at__isnull=False).select_related("stage")
    due = (
        rounds.filter(started_at=None).exclude(stage__format__in=BRACKETS).order_by("stage__position", "number").first()
    )
    last = due and rounds.filter(stage=due.stage, started_at__isnull=False).last()
    if not (due and last and last.started_at):
        return None
    game = due.stage.clock or _real_pace(tournament) or usual_minutes(due.stage)
    start = _end_of(last, last.started_at, game, tournament)
    taken = tournament.breaks.filter(state=BreakState.OVER, starts_at__gt=last.started_at)
    for each in (*taken, *breaks):
        if each.starts_at - timedelta(minutes=CHANGEOVER_MINUTES) <= start < each.ends_at or (
            each.state != BreakState.PLANNED and start < each.ends_at
        ):
            start = each.ends_at
    return NextRound(due, _rounded_up(start, 5))


def _end_of(in_round: Round, started_at: datetime, game: int, tournament: Tournament) -> datetime:
    found = in_round.matches.exclude(progress=Progress.BYE).aggregate(
        matches=Count("pk"),
        out=Count("pk", filter=~Q(progress__in=OVER)),
        last_in=Max("finished_at"),
        games=Max("best_of"),
        extra=Max(F("extra_seconds") + F("paused_seconds")),
    )
    if found["last_in"] and not found["out"]:
        last_in: datetime = found["last_in"]
        return last_in + timedelta(minutes=CHANGEOVER_MINUTES)
    minutes = _sittings(found["matches"], _table_limit(tournament)) * match_minutes(game, found["games"] or 1)
    return started_at + timedelta(minutes=minutes, seconds=found["extra"] or 0)


def _rounded_up(moment: datetime, minutes: int) -> datetime:
    moment = moment.replace(second=0, microsecond=0)
    return moment + timedelta(minutes=-moment.minute % minutes)


def planned_length(stages: Sequence[SizedStage], tables: int | None) -> timedelta:
    """For a plan that has not been stored."""
    legs = []
    for stage in stages:
        rounds = _outlined(stage.outline, usual_minutes(stage.plan))
        minutes = stage.plan.options.part_clock or sum(
            _round_minutes(each, _own(stage.plan, tables)) for each in rounds
        )
        legs.append(Leg(stage.plan, minutes, sum(map(sum, rounds))))
    return _end_to_end(legs, tables)


def _end_to_end(legs: Sequence[Leg], tables: int | None) -> timedelta:
    """Stages fed by the same one run side by side, and share the tables. So does a bracket with its losers'."""
    ends: dict[str | None, float] = {None: 0}
    follows: dict[str | None, str | None] = {}
    shared: dict[str | None, float] = defaultdict(float)
    for plan, minutes, table_minutes in legs:
        source = follows[plan.key] = follows[plan.source] if plan.is_for_losers else plan.source
        shared[source] += table_minutes
        if not plan.options.part_clock:
            own = _own(plan, None)
            minutes = max(minutes, shared[source] / tables if tables else 0, table_minutes / own if own else 0)
        ends[plan.key] = ends[source] + minutes
    return timedelta(minutes=max(ends.values()))


def _own(plan: StagePlan, tables: int | None) -> int | None:
    """How many tables a stage can use."""
    return plan.options.tables[1] - plan.options.tables[0] + 1 if plan.options.tables else tables


def _outlined(outline: Sequence[tuple[int, int]], game: int) -> list[list[float]]:
    return [[match_minutes(game, best_of)] * held for held, best_of in outline]


def usual_minutes(stage: Stage | StagePlan) -> int:
    return stage.clock or GAME_MINUTES[stage.rules.by_marks]


def match_minutes(game: float, best_of: int) -> float:
    return game * max(1, best_of * SHARE_OF_A_SERIES_PLAYED) + CHANGEOVER_MINUTES


def _real_pace(tournament: Tournament) -> int | None:
    """The time within which three games in four ended, since everyone waits for the slower tables."""
    done = tournament.matches.filter(progress=Progress.DONE).exclude(games__is_forfeit=True)
    # Ids are random, so in a very large field these are a fair sample.
    times = done.order_by("pk").values_list("called_at", "finished_at", "paused_seconds", "games_played")[:MOST_TIMED]
    minutes = [
        (end - start - timedelta(seconds=paused)) / timedelta(minutes=played)
        for start, end, paused, played in times
        if start and end and played
    ]
    believable = [each for each in minutes if BELIEVABLE_MINUTES[0] <= each <= BELIEVABLE_MINUTES[1]]
    return round(quantiles(believable, n=4)[-1]) if len(believable) >= GAMES_FOR_A_PACE else None


def _minutes_left(tournament: Tournament, planned: PlannedStage, basis: Basis, now: datetime) -> tuple[float, float]:
    stage, tables = planned.stage, _own(planned.sized.plan, basis.tables)
    if stage.ended_at or stage.closed_at:
        return 0, 0
    game, drawn_rounds = basis.pace or usual_minutes(stage), basis.rounds_drawn.get(stage.pk, 0)
    matches = often.matches_to_come(stage.pk) if drawn_rounds else []
    left = {match: _left_of(tournament, match, game, now) for match in matches}
    if stage.settings.part_clock and (left or not drawn_rounds):
        clock = part_clock(tournament, stage)
        return max(0, clock.seconds_left(now)) / 60 if clock else stage.settings.part_clock, 0
    rounds = _outlined(planned.outline[drawn_rounds:], game)
    if stage.is_bracket and drawn_rounds:
        return _longest_path(stage, left), sum(left.values())
    in_round = defaultdict(list)
    for match, minutes in left.items():
        in_round[match.round_id].append(minutes)
    rounds += in_round.values()
    return sum(_round_minutes(each, tables) for each in rounds), sum(map(sum, rounds))


def _left_of(tournament: Tournament, match: Match, game: int, now: datetime) -> float:
    spent = time_played(tournament, match, now) / timedelta(minutes=1) if match.location == Location.TABLE else 0
    return max(match_minutes(game, match.best_of) - spent, CHANGEOVER_MINUTES)


def _round_minutes(matches: Sequence[float], tables: int | None) -> float:
    return max(matches, default=0) * _sittings(len(matches), tables)


def _sittings(matches: int, tables: int | None) -> int:
    return ceil(matches / tables) if tables else 1


def _table_limit(tournament: Tournament) -> int | None:
    return tournament.tables.filter(in_use=True).count() if tournament.table_count else None


def _longest_path(stage: Stage, left: dict[Match, float]) -> float:
    feeders = defaultdict(list)
    fed = Slot.objects.filter(match__stage=stage, source__in=[Source.WINNER, Source.LOSER])
    for match_id, number in fed.values_list("match", "source_number"):
        feeders[match_id].append(number)
    ends: dict[int, float] = {}
    for match, minutes in left.items():
        ends[match.number] = minutes + max((ends.get(number, 0) for number in feeders[match.pk]), default=0)
    return max(ends.values(), default=0)
