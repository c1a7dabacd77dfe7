"""The steps that the director could take back."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from scoring.sides import Side
from tournaments.formats.wording import listed
from tournaments.models import Game, Match, Round, Sheet, Stage, Tournament
from tournaments.queries.steps import StepKind

# The reason on the forfeit that a withdrawal brings about.
WITHDREW = "Withdrew"


def is_withdrawal(sheet: Sheet) -> bool:
    return sheet.reason == WITHDREW and sheet.content.get("forfeit") in list(Side)


@dataclass(frozen=True)
class StepBack:
    """Taking back a draw or a cut removes the matches of the `undrawn` stages."""

    kind: StepKind
    stage: Stage
    round: Round | None = None
    undrawn: Sequence[Stage] = ()
    ended: Sequence[Stage] = ()

    @property
    def token(self) -> str:
        return f"{self.kind}/{self.stage.key}/{self.round.number if self.round else 0}"

    @property
    def what(self) -> str:
        if self.kind is StepKind.START:
            return f"the start of {self.round.name.lower() if self.round else 'play'}"
        if self.kind is StepKind.END:
            return f"the early end of {listed([stage.lower_name for stage in self.ended])}"
        if self.kind is StepKind.DRAW:
            return "the draw"
        return f"the seeding of the {' and '.join(stage.lower_name for stage in self.undrawn)}"

    @property
    def matches(self) -> QuerySet[Match]:
        if self.round:
            return self.round.matches.all()
        return Match.objects.filter(stage__in=[] if self.ended else with_losers_brackets(self.undrawn or [self.stage]))

    @property
    def played(self) -> QuerySet[Match]:
        return with_play(self.matches)


def with_losers_brackets(stages: Sequence[Stage]) -> list[Stage]:
    return [each for stage in stages for each in (stage, *stage.losers_brackets)]


def with_play(matches: QuerySet[Match]) -> QuerySet[Match]:
    """A cleared score is not play, nor is the forfeit of a team that left before anything was sent."""
    sent = Sheet.objects.filter(match=OuterRef("match"), sitting=OuterRef("sheet__sitting")).exclude(reason=WITHDREW)
    left = Q(is_forfeit=True, sheet__reason=WITHDREW) & ~Exists(sent)
    scored = Game.objects.filter(match__in=matches).exclude(score_a=0, score_b=0, is_level=False, is_forfeit=False)
    return matches.filter(pk__in=scored.exclude(left).values("match"))


def steps_back(tournament: Tournament, only: Stage | None = None) -> list[StepBack]:
    """In the order of the day. Naming a stage that a cut seeded gives the cut for that stage alone."""
    stages = list(tournament.stages.exclude(drawn_at=None))
    started = Round.objects.filter(stage__tournament=tournament).exclude(started_at=None).order_by("number")
    latest = {each.stage_id: each for each in started}
    steps = []
    for stage in stages:
        is_wanted = only in (None, stage)
        in_play = latest.get(stage.pk) if stage.goes_by_rounds else None
        if stage.closed_at:
            fed = [each for each in stages if each.source_id == stage.pk and (is_wanted or each == only)]
            fed = [each for each in fed if not each.closed_at]
            steps += [StepBack(StepKind.CUT, stage, undrawn=fed)] if fed else []
        elif not is_wanted or stage.is_for_losers or stage.ended_at:
            continue
        elif stage.source_id:
            steps += [StepBack(StepKind.START, stage, in_play)] if in_play and in_play.number > 1 else []
        elif stage.started_at:
            steps.append(StepBack(StepKind.START, stage, in_play))
        else:
            steps.append(StepBack(StepKind.DRAW, stage, undrawn=[stage]))
    ended = [each for each in stages if each.ended_at and not each.closed_at and only in (None, each)]
    for moment in sorted({each.ended_at for each in ended if each.ended_at}):
        together = [each for each in ended if each.ended_at == moment]
        steps.append(StepBack(StepKind.END, together[0], ended=together))
    return steps


def still_open(among: Sequence[StepBack]) -> list[StepBack]:
    """Those that no score stands in the way of. One bracket can go back though the other has begun."""
    steps = []
    for step in among:
        parts = [StepBack(step.kind, step.stage, undrawn=[each]) for each in step.undrawn]
        steps += [each for each in parts if not each.played.exists()] if step.played.exists() else [step]
    return steps
