"""What a plan asks of the hall and gives each team, for a director who is weighing it up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from tournaments.formats.sizing import SizedStage
from tournaments.queries.forecast import planned_length


@dataclass(frozen=True)
class Outlook:
    """`guaranteed` counts matches really played. A league has no `length`, and needs no tables."""

    stages: Sequence[SizedStage]
    guaranteed: int
    tables_needed: int
    length: timedelta | None
    tables: int | None = None

    @property
    def is_playable(self) -> bool:
        return self.stages[0].is_played

    @property
    def is_all_single_games(self) -> bool:
        return all(
            stage.plan.options.best_of[-1] == 1 and not stage.plan.options.best_of_first for stage in self.stages
        )

    @property
    def is_short_of_tables(self) -> bool:
        return self.tables is not None and self.tables < self.tables_needed


def outlook(stages: Sequence[SizedStage], tables: int | None) -> Outlook:
    """Stages that are fed by the same one are played side by side."""
    at_once: Counter[str | None] = Counter()
    for stage in stages:
        if not (stage.plan.options.any_order or stage.plan.is_for_losers):
            at_once[stage.plan.source] += max((matches for matches, _ in stage.outline), default=0)
    is_open_ended = any(stage.plan.options.any_order for stage in stages)
    length = None if is_open_ended else planned_length(stages, tables)
    return Outlook(stages, _guaranteed(stages[0], stages), max(at_once.values(), default=0), length, tables)


def _guaranteed(stage: SizedStage, stages: Sequence[SizedStage]) -> int:
    """Later stages add to it only if between them they take everybody."""
    fed = [each for each in stages if each.plan.source == stage.plan.key and each.entries]
    if any(each.plan.is_for_losers for each in fed):
        # Of three teams, one could win the final at its first match.
        return 2 if stage.field > 3 else 1
    if not fed or sum(each.entries for each in fed) < stage.entries:
        return stage.guaranteed
    return stage.guaranteed + min(_guaranteed(each, stages) for each in fed)
