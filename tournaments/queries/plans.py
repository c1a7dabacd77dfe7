"""The plan of the day, read back in words, with the size of each stage."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Count, IntegerField, Q
from django.db.models.functions import Coalesce

from tournaments.formats.ranks import Span, read_ranks
from tournaments.formats.sizing import Drawn, SizedStage, size_stages
from tournaments.formats.stages import StagePlan
from tournaments.models import Stage, Tournament
from tournaments.queries.teams import entries_to_draw


@dataclass(frozen=True)
class PlannedStage:
    stage: Stage
    sized: SizedStage

    @property
    def teams(self) -> int:
        """Where players pair off for a bracket, the number of partnerships."""
        return self.sized.field

    @property
    def ranks(self) -> Span | None:
        return self.sized.ranks

    @property
    def sentence(self) -> str:
        return self.sized.sentence

    @property
    def outline(self) -> list[tuple[int, int]]:
        return self.sized.outline


def planned_stages(tournament: Tournament) -> list[PlannedStage]:
    """Each stage with the number of teams that it has, or would have if entries closed now."""
    stages = list(tournament.stages.all())
    return list(map(PlannedStage, stages, sized_for(tournament, plans_of(stages))))


def sized_for(tournament: Tournament, plans: Sequence[StagePlan]) -> list[SizedStage]:
    """What any plan would come to for this tournament's field."""
    has_gone = Q(entrants__entry__withdrawn_in__isnull=False, entrants__has_played_out=False)
    counts = tournament.stages.exclude(drawn_at=None).annotate(
        field=Count("entrants"),
        groups=Count("entrants__group", distinct=True),
        gone=Coalesce("gone_at_close", Count("entrants", filter=has_gone), output_field=IntegerField()),
    )
    rows = counts.values_list("key", "field", "groups", "gone")
    drawn = {key: Drawn(field, groups or 1, gone) for key, field, groups, gone in rows}
    return size_stages(plans, entries_to_draw(tournament).count(), drawn)


def with_another_round(stages: Sequence[Stage], longer: Stage) -> list[StagePlan]:
    rounds = longer.rounds.count() + 1
    return [
        replace(plan, options=replace(plan.options, rounds=rounds)) if plan.key == longer.key else plan
        for plan in plans_of(stages)
    ]


def has_room_for_a_round(tournament: Tournament, stage: Stage) -> bool:
    """Not once every team is drawn against every other."""
    if not stage.form.takes("rounds"):
        return False
    sized = sized_for(tournament, with_another_round(list(tournament.stages.all()), stage))
    return next(len(each.outline) for each in sized if each.plan.key == stage.key) > stage.rounds.count()


def plans_of(stages: Sequence[Stage]) -> list[StagePlan]:
    """From all of a tournament's stages."""
    keys: dict[int | None, str] = {stage.pk: stage.key for stage in stages}
    return [
        StagePlan(
            key=stage.key,
            name=stage.name,
            format=stage.format,
            options=stage.settings,
            rules=stage.agreed_rules,
            clock=stage.clock,
            source=keys.get(stage.source_id),
            ranks=read_ranks(stage.ranks),
            tiebreaks=tuple(stage.tiebreaks),
            credits=stage.crediting,
        )
        for stage in stages
    ]


def players_in_an_entry(tournament: Tournament) -> int:
    return 1 if tournament.stages.all()[0].form.rotates_partners else 2
