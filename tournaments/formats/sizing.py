"""What a plan comes to for a field of some size, and how it reads back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.errors import Impossible
from tournaments.formats.groups import group_count
from tournaments.formats.ranks import EVERYONE, PerGroup, Span, fit_ranks
from tournaments.formats.single_elimination import bracket_size
from tournaments.formats.stages import StagePlan
from tournaments.formats.wording import counted

# Beyond this, a draw would lock the desk for minutes, and no hall could play it.
MOST_MATCHES = 20_000


@dataclass(frozen=True)
class SizedStage:
    """`entries` are single players where partners rotate, and also where they are `paired` off afterwards."""

    plan: StagePlan
    entries: int
    ranks: Span | None = None
    paired: bool = False

    @property
    def field(self) -> int:
        """The number that the format draws from."""
        return self.entries // 2 if self.paired else self.entries

    @property
    def is_played(self) -> bool:
        return self.field >= self.plan.form.least_field

    @property
    def noun(self) -> str:
        return "player" if self.paired or self.plan.form.rotates_partners else "team"

    @property
    def outline(self) -> list[tuple[int, int]]:
        return self.plan.form.outline(self.field, self.plan.options) if self.is_played else []

    @property
    def guaranteed(self) -> int:
        return self.plan.form.guaranteed(self.field, self.plan.options) if self.is_played else 0

    @property
    def sentence(self) -> str:
        if self.plan.is_for_losers and self.is_played:
            return f"Those who lose their first match {self._playing}."
        if not self.is_played:
            return f"{self.plan.name} needs {4 if self.noun == 'player' else 2} {self.noun}s, and has {self.entries}."
        return f"{self._who} {'pair off, first with last, and ' if self.paired else ''}{self._playing}."

    @property
    def _playing(self) -> str:
        tables = self.plan.options.tables
        where = (
            ""
            if not tables
            else f", at table {tables[0]}"
            if len(set(tables)) == 1
            else ", at tables {} to {}".format(*tables)
        )
        return self.plan.form.describe(self.field, self.plan.options) + where

    @property
    def _who(self) -> str:
        if self.ranks is None:
            return counted(self.entries, self.noun)
        if isinstance(places := self.plan.ranks, PerGroup) and places.first == 1 and places.last:
            best = "The winner of" if places.last == 1 else f"The top {places.last} in"
            return f"{best} each group, {self.entries:,} in all,"
        if self.ranks[0] == 1:
            return f"The top {self.entries:,}"
        return f"The {'other' if self.ranks[1] is None else 'next'} {self.entries:,}"


class Drawn(NamedTuple):
    """The real numbers of a stage that has been drawn. Those who are `gone` are among its entries."""

    entries: int
    groups: int
    gone: int = 0


def size_stages(plans: Sequence[StagePlan], entered: int, drawn: Mapping[str, Drawn] = {}) -> list[SizedStage]:
    """A bracket for losers has a place for each match in the first round of its main bracket, byes included."""
    sized: dict[str, SizedStage] = {}
    found: dict[str, Drawn] = {}
    for plan in plans:
        stage = SizedStage(plan, entered)
        if plan.source and plan.is_for_losers:
            sized[plan.key] = SizedStage(plan, bracket_size(sized[plan.source].entries) // 2)
            continue
        if plan.source:
            above = sized[plan.source]
            first, last = fit_ranks(plan.ranks or EVERYONE, *found[plan.source])
            entries = max(0, min(last or above.entries, above.entries) - first + 1)
            paired = above.plan.form.rotates_partners and plan.form.is_bracket
            stage = SizedStage(plan, entries - entries % 2 if paired else entries, (first, last), paired)
        found[plan.key] = drawn.get(plan.key) or Drawn(stage.entries, group_count(stage.entries, plan.options))
        sized[plan.key] = replace(stage, entries=found[plan.key].entries)
    return list(sized.values())


def check_size(stage: SizedStage) -> None:
    if (matches := sum(held for held, _ in stage.outline)) > MOST_MATCHES:
        raise Impossible(
            f"{stage.plan.name} would take {matches:,} matches, and the most is {MOST_MATCHES:,}. "
            "Play in groups, or play fewer rounds."
        )


def resize_cut(sized: Sequence[SizedStage], key: str, size: int) -> list[StagePlan]:
    """Another number goes on to one stage. Those fed from further down move along, and keep their sizes."""
    changed = next(stage for stage in sized if stage.plan.key == key)
    if changed.ranks is None:
        who = "Those who lose their first match play" if changed.plan.is_for_losers else "Everyone plays"
        raise Impossible(f"{who} in {changed.plan.name.lower()}, so it has no cut.")
    start, end = changed.ranks
    shift = start + size - 1 - (end or 0)

    def resized(stage: SizedStage) -> StagePlan:
        if stage.plan.source != changed.plan.source or stage.ranks is None:
            return stage.plan
        first, last = stage.ranks
        if first == start:
            last = first + size - 1
        elif first > start:
            first, last = first + shift, last and last + shift
        return replace(stage.plan, ranks=(first, last))

    return [resized(stage) for stage in sized]
