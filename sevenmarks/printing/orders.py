"""What was asked for, and the document that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from math import ceil
from typing import Any
from uuid import UUID

from scoring.rules import Scoring
from sevenmarks.printing.paper import SHEETS, Paper
from tournaments.models import OVER, PaperSize, Round, Stage, Tournament
from tournaments.queries.rounds import rounds_to_play
from tournaments.refusals import BadInput, Conflict

# The context of one leaf's template. It is stored with the job, so it holds only what JSON can.
Leaf = dict[str, Any]
# What a sheet or card says, under names that a director would know.
Facts = dict[str, str]
QR_CODE = "the QR code"


class Layout(StrEnum):
    PAGES = "pages"
    WALL = "wall"
    POSTER = "poster"


@dataclass(frozen=True)
class Document:
    """`template` is rendered once for each leaf. `pieces` are the sheets and cards that a change could outdate."""

    template: str
    title: str
    paper: Paper
    leaves: list[Leaf]
    pieces: dict[str, Facts] = field(default_factory=dict)

    @property
    def page_count(self) -> int:
        return ceil(len(self.leaves) / self.paper.leaves)


@dataclass(frozen=True)
class Order:
    """Each kind of document reads the options that concern it; docs/printing.md lists them."""

    kind: str
    tournament: Tournament | None = None
    address: str = ""
    paper_size: PaperSize = PaperSize.LETTER
    stage: str = ""
    round: int | None = None
    table: int | None = None
    matches: Sequence[UUID] = ()
    teams: Sequence[int] = ()
    count: int | None = None
    per_page: int = 1
    layout: Layout = Layout.PAGES
    remaining: bool = False
    title: str = ""
    scoring: Scoring | None = None
    best_of: int = 1
    format: str = "single"
    third_place: bool = False
    wifi_name: str = ""
    wifi_password: str = ""

    @property
    def paper(self) -> Paper:
        return Paper(*SHEETS[self.paper_size])

    @property
    def event(self) -> Tournament:
        if self.tournament is None:
            raise BadInput("needs_tournament", "That document can only be printed for a tournament.")
        return self.tournament

    @cached_property
    def stages(self) -> list[Stage]:
        return list(self.event.stages.all())

    def chosen_stage(self, among: Sequence[Stage] | None = None) -> Stage:
        """The one that was named, or else the first that is still being played, or the first."""
        among = self.stages if among is None else among
        if self.stage:
            named = next((stage for stage in self.stages if stage.key == self.stage), None)
            if named is None:
                raise BadInput("no_such_stage", f"This tournament has no stage “{self.stage}”.")
            return named
        return next((stage for stage in among if stage.matches.exclude(progress__in=OVER).exists()), among[0])

    def drawn_stage(self, among: Sequence[Stage] | None = None) -> Stage:
        stage = self.chosen_stage(among)
        if not stage.drawn_at:
            raise nothing_to_print(f"{stage.name} has not been drawn yet.")
        return stage

    def chosen_round(self, stage: Stage) -> Round:
        """The one that was named, or else the first with a match still to play, or the last."""
        rounds = stage.rounds.exclude(matches=None)
        if self.round:
            found = rounds.filter(number=self.round).first()
        else:
            found = rounds_to_play(stage).first() or rounds.last()
        if found is None:
            raise nothing_to_print(f"{stage.name} has no round {self.round or 1} yet.")
        return found

    def name_of(self, stage: Stage, part: str) -> str:
        """“Qualifying · Round 3”, or just “Round 3” in an event with one stage."""
        return f"{stage.name} · {part}" if len(self.stages) > 1 else part


def as_typed(link: str) -> str:
    """Without what a browser fills in for itself."""
    return link.partition("://")[2].rstrip("/")


def nothing_to_print(why: str) -> Conflict:
    return Conflict("nothing_to_print", why)
