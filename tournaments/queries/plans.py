"""The plan of the day, read back in words, with the size of each stage."""

from dataclasses import dataclass

from django.db.models import Count

from tournaments.formats import FORMATS
from tournaments.formats.stages import fit_ranks, read_options, read_ranks
from tournaments.models import Stage, Tournament
from tournaments.queries.teams import entries_to_draw


@dataclass(frozen=True)
class PlannedStage:
    stage: Stage
    teams: int
    ranks: tuple[int, int | None] | None

    @property
    def sentence(self) -> str:
        if self.ranks is None:
            who = f"{self.teams} teams"
        elif self.ranks[0] == 1:
            who = f"The top {self.teams}"
        else:
            who = f"The {'other' if self.ranks[1] is None else 'next'} {self.teams}"
        return f"{who} {FORMATS[self.stage.format].describe(self.teams, read_options(self.stage.options))}."

    @property
    def outline(self) -> list[tuple[int, int]]:
        return (
            FORMATS[self.stage.format].outline(self.teams, read_options(self.stage.options)) if self.teams > 1 else []
        )


def planned_stages(tournament: Tournament) -> list[PlannedStage]:
    """Each stage with the number of teams that it has, or would have if entries closed now."""
    entered = entries_to_draw(tournament).count()
    planned: dict[int, PlannedStage] = {}
    for stage in tournament.stages.annotate(field=Count("entrants")).order_by("position"):
        ranks, expected = None, entered
        if stage.source_id:
            above = planned[stage.source_id].teams
            ranks = fit_ranks(read_ranks(stage.ranks) or (1, None), above)
            expected = max(0, min(ranks[1] or above, above) - ranks[0] + 1)
        planned[stage.pk] = PlannedStage(stage, stage.field if stage.drawn_at else expected, ranks)
    return list(planned.values())
