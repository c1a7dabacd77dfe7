"""What the director can do next."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q
from django.utils.text import capfirst

from tournaments.formats import FORMATS
from tournaments.models import OVER, Match, Round, Stage, Tournament

BRACKETS = [key for key, form in FORMATS.items() if form.is_bracket]
KNOCKOUTS = [key for key, form in FORMATS.items() if form.is_knockout]
ITS_TURN_HAS_COME = Q(round__started_at__isnull=False) | Q(stage__format__in=BRACKETS, stage__started_at__isnull=False)


# A score that is cleared after the cut is typed again, and not played again: its teams are in their brackets.
CAN_BE_CALLED = ITS_TURN_HAS_COME & Q(stage__closed_at=None)


class StepKind(StrEnum):
    DRAW = "draw"
    START = "start"
    CUT = "cut"
    END = "end"


@dataclass(frozen=True)
class Step:
    """Drawing also starts play. A cut closes `stage` if it is still open, and seeds and starts `feeds`."""

    kind: StepKind
    stage: Stage
    round: Round | None = None
    feeds: Sequence[Stage] = ()

    @property
    def token(self) -> str:
        return f"{self.kind}/{self.stage.key}/{self.round.number if self.round else 0}"

    @property
    def label(self) -> str:
        return self._words("Make the draw and start", "Start", "Close", "seed")

    @property
    def summary(self) -> str:
        return self._words("Made the draw and started", "Started", "Closed", "seeded")

    def _words(self, draw: str, start: str, close: str, seed: str) -> str:
        name = self.stage.lower_name
        if self.kind is StepKind.DRAW:
            return f"{draw} play"
        if self.kind is StepKind.START:
            if self.round is None:
                return f"{start} the {name}{' bracket' if self.stage.is_bracket and 'bracket' not in name else ''}"
            return f"{start} {f'{name} ' if self.stage.source_id else ''}{self.round.name.lower()}"
        fed = " and ".join(stage.lower_name for stage in self.feeds)
        seeding = f"{seed} the {'brackets' if len(self.feeds) > 1 and all(s.is_bracket for s in self.feeds) else fed}"
        return capfirst(seeding) if self.stage.closed_at else f"{close} {name} and {seeding}"


def matches_out(tournament: Tournament, stage: Stage | None = None) -> list[Match]:
    """The unfinished matches that a step of `stage` waits for."""
    matches = tournament.matches.filter(ITS_TURN_HAS_COME).exclude(progress__in=OVER)
    if stage:
        matches = matches.filter(stage=stage.pk if stage.drawn_at else stage.source_id)
    return list(matches)


def next_steps(tournament: Tournament, only: Stage | None = None, *, even_if_waiting: bool = False) -> list[Step]:
    """The steps that are due. Naming a stage that is still to be seeded gives the cut for that stage alone."""
    stages = [stage for stage in tournament.stages.all() if not stage.is_for_losers]
    unstarted = Round.objects.filter(stage__tournament=tournament, started_at=None).order_by("-number")
    next_round = {each.stage_id: each for each in unstarted}
    out = tournament.matches.filter(ITS_TURN_HAS_COME).exclude(progress__in=OVER)
    waiting = set() if even_if_waiting else set(out.values_list("stage", flat=True).distinct())
    steps = []
    for stage in stages:
        is_wanted = only in (None, stage)
        feeds = [fed for fed in stages if fed.source_id == stage.pk and not fed.drawn_at and (is_wanted or fed == only)]
        due = next_round.get(stage.pk) if stage.goes_by_rounds else None
        if stage.pk in waiting:
            continue
        if not stage.drawn_at:
            steps += [Step(StepKind.DRAW, stage)] if is_wanted and not stage.source_id else []
        elif due or not stage.started_at:
            steps += [Step(StepKind.START, stage, due)] if is_wanted else []
        elif feeds:
            steps.append(Step(StepKind.CUT, stage, feeds=feeds))
    return steps


def stages_to_end(tournament: Tournament) -> list[Stage]:
    """Those with anything left to play."""
    unfinished = tournament.matches.exclude(progress__in=OVER).values("stage")
    unstarted = Round.objects.filter(started_at=None).exclude(stage__format__in=BRACKETS).values("stage")
    in_play = tournament.stages.filter(started_at__isnull=False, closed_at=None)
    return list(in_play.filter(Q(pk__in=unfinished) | Q(pk__in=unstarted)))


def early_starts(tournament: Tournament, only: Stage | None = None) -> list[Step]:
    """Rounds that are already drawn, and so can start before the last one has finished."""
    steps = next_steps(tournament, only, even_if_waiting=True)
    return [step for step in steps if step.kind is StepKind.START and step.round and not step.stage.form.pair_next]
