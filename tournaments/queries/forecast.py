"""When the day should end, from the matches left to play and the pace of those already played."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from statistics import quantiles
from typing import NamedTuple

from django.db.models import Count, Q

from tournaments.formats.planning import Source
from tournaments.formats.sizing import SizedStage
from tournaments.formats.stages import StagePlan
from tournaments.models import AT_TABLE, OVER, Match, MatchStatus, Slot, Stage, Tournament
from tournaments.queries.plans import PlannedStage, planned_stages

# Rough figures, for a forecast made before anyone has played.
GAME_MINUTES = {True: 35, False: 45}
CHANGEOVER_MINUTES = 10
SHARE_OF_A_SERIES_PLAYED = 0.85
# A game outside these minutes was not timed fairly: it was typed in at once, or left over lunch.
BELIEVABLE_MINUTES = (5, 120)
SHORTEST_GAME = timedelta(minutes=BELIEVABLE_MINUTES[0])
GAMES_FOR_A_PACE = 5


@dataclass(frozen=True)
class Forecast:
    """`minutes_a_game` is the day's real pace, once there is one."""

    length: timedelta
    minutes_a_game: int | None
    # A league is still to be played, and ends whenever its teams have met.
    is_open_ended: bool = False

    def ends_at(self, now: datetime) -> datetime:
        """Up to the next quarter of an hour, since it is no finer than that."""
        end = (now + self.length).replace(second=0, microsecond=0)
        return end + timedelta(minutes=-end.minute % 15)


class Leg(NamedTuple):
    """How long a stage has still to run, and the sum of its matches' minutes."""

    plan: StagePlan
    minutes: float
    table_minutes: float


def forecast(tournament: Tournament, now: datetime) -> Forecast:
    pace, planned = _real_pace(tournament), planned_stages(tournament)
    tables = tournament.tables.filter(in_use=True).count() if tournament.table_count else None
    legs = [
        Leg(each.sized.plan, *_minutes_left(each, pace or usual_minutes(each.stage), tables, now)) for each in planned
    ]
    is_open_ended = any(each.stage.is_any_order and not each.stage.closed_at for each in planned)
    return Forecast(_end_to_end(legs, tables), pace, is_open_ended)


def planned_length(stages: Sequence[SizedStage], tables: int | None) -> timedelta:
    """For a plan that has not been stored."""
    legs = []
    for stage in stages:
        rounds = _outlined(stage.outline, usual_minutes(stage.plan))
        legs.append(Leg(stage.plan, sum(_round_minutes(each, tables) for each in rounds), sum(map(sum, rounds))))
    return _end_to_end(legs, tables)


def _end_to_end(legs: Sequence[Leg], tables: int | None) -> timedelta:
    """Stages fed by the same one run side by side, and share the tables."""
    ends: dict[str | None, float] = {None: 0}
    shared: dict[str | None, float] = defaultdict(float)
    for plan, minutes, table_minutes in legs:
        shared[plan.source] += table_minutes
        ends[plan.key] = ends[plan.source] + max(minutes, shared[plan.source] / tables if tables else 0)
    return timedelta(minutes=max(ends.values()))


def _outlined(outline: Sequence[tuple[int, int]], game: int) -> list[list[float]]:
    return [[match_minutes(game, best_of)] * held for held, best_of in outline]


def usual_minutes(stage: Stage | StagePlan) -> int:
    return stage.clock or GAME_MINUTES[stage.rules.by_marks]


def match_minutes(game: float, best_of: int) -> float:
    return game * max(1, best_of * SHARE_OF_A_SERIES_PLAYED) + CHANGEOVER_MINUTES


def _real_pace(tournament: Tournament) -> int | None:
    """The time within which three games in four ended, since everyone waits for the slower tables."""
    done = tournament.matches.filter(status=MatchStatus.DONE).exclude(games__is_forfeit=True)
    times = done.annotate(played=Count("games", filter=Q(games__counts=True))).values_list(
        "called_at", "finished_at", "played"
    )
    minutes = [(end - start) / timedelta(minutes=played) for start, end, played in times if start and end and played]
    believable = [each for each in minutes if BELIEVABLE_MINUTES[0] <= each <= BELIEVABLE_MINUTES[1]]
    return round(quantiles(believable, n=4)[-1]) if len(believable) >= GAMES_FOR_A_PACE else None


def _minutes_left(planned: PlannedStage, game: int, tables: int | None, now: datetime) -> tuple[float, float]:
    stage = planned.stage
    matches = list(stage.matches.select_related("round").order_by("number")) if stage.drawn_at else []
    left = {match: _left_of(match, game, now) for match in matches if match.status not in OVER}
    drawn_rounds = len({match.round_id for match in matches})
    rounds = _outlined(planned.outline[drawn_rounds:], game)
    if stage.is_bracket and matches:
        return _longest_path(stage, left), sum(left.values())
    in_round = defaultdict(list)
    for match, minutes in left.items():
        in_round[match.round_id].append(minutes)
    rounds += in_round.values()
    return sum(_round_minutes(each, tables) for each in rounds), sum(map(sum, rounds))


def _left_of(match: Match, game: int, now: datetime) -> float:
    spent = (now - match.called_at) / timedelta(minutes=1) if match.called_at and match.status in AT_TABLE else 0
    return max(match_minutes(game, match.best_of) - spent, CHANGEOVER_MINUTES)


def _round_minutes(matches: Sequence[float], tables: int | None) -> float:
    return max(matches, default=0) * (ceil(len(matches) / tables) if tables else 1)


def _longest_path(stage: Stage, left: dict[Match, float]) -> float:
    feeders = defaultdict(list)
    fed = Slot.objects.filter(match__stage=stage, source__in=[Source.WINNER, Source.LOSER])
    for match_id, number in fed.values_list("match", "source_number"):
        feeders[match_id].append(number)
    ends: dict[int, float] = {}
    for match, minutes in left.items():
        ends[match.number] = minutes + max((ends.get(number, 0) for number in feeders[match.pk]), default=0)
    return max(ends.values(), default=0)
