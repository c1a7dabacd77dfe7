"""The plan of the day, read back in words, with how long it should take."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.db.models import Count

from tournaments.formats import FORMATS
from tournaments.formats.stages import fit_ranks, read_options, read_ranks
from tournaments.models import Stage, Tournament

# Rough figures, for a forecast made before anyone has played.
GAME_MINUTES = {True: 35, False: 45}
CHANGEOVER_MINUTES = 10
SHARE_OF_A_SERIES_PLAYED = 0.85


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

    def length(self, tables: int | None) -> timedelta:
        game = self.stage.clock or GAME_MINUTES[self.stage.rules.by_marks]
        minutes = 0.0
        for matches, best_of in FORMATS[self.stage.format].outline(self.teams, read_options(self.stage.options)):
            sittings = ceil(matches / tables) if tables else 1
            minutes += sittings * (game * max(1, best_of * SHARE_OF_A_SERIES_PLAYED) + CHANGEOVER_MINUTES)
        return timedelta(minutes=minutes)


def planned_stages(tournament: Tournament) -> list[PlannedStage]:
    """Each stage with the number of teams that it has, or would have if entries closed now."""
    entered = tournament.entries.filter(withdrawn_in=None).count()
    planned: dict[int, PlannedStage] = {}
    for stage in tournament.stages.annotate(field=Count("entrants")).order_by("position"):
        ranks, expected = None, entered
        if stage.source_id:
            above = planned[stage.source_id].teams
            ranks = fit_ranks(read_ranks(stage.ranks) or (1, None), above)
            expected = max(0, min(ranks[1] or above, above) - ranks[0] + 1)
        planned[stage.pk] = PlannedStage(stage, stage.field if stage.drawn_at else expected, ranks)
    return list(planned.values())


def expected_length(tournament: Tournament, stages: list[PlannedStage]) -> timedelta:
    """Stages fed by the same one run side by side."""
    ends: dict[int | None, timedelta] = {None: timedelta()}
    for each in stages:
        length = each.length(tournament.table_count) if each.teams > 1 else timedelta()
        ends[each.stage.pk] = ends[each.stage.source_id] + length
    return max(ends.values())
