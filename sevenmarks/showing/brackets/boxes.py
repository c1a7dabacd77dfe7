"""What a bracket shows: a box for each match that is really played, with the byes left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from uuid import UUID

from scoring.sides import BySide, Side
from sevenmarks.showing.results import BYE, result_in_bracket
from tournaments.formats import FORMATS
from tournaments.formats.numbering import numbering
from tournaments.formats.planning import Feed, Options, PlannedMatch, Section, Source
from tournaments.formats.resolver import Presence
from tournaments.models import MatchStatus, Stage
from tournaments.queries.matches import MatchView, match_views
from tournaments.queries.plans import planned_stages

LAST_ROUNDS_KEPT = 3
DRAWN = BySide(Feed(Source.DRAW), Feed(Source.DRAW))


@dataclass(frozen=True)
class Line:
    """One side of a match. Until it has a `name`, a `hint` says who will come, unless a drawn line shows that."""

    name: str = ""
    hint: str = ""
    seed: int | None = None
    score: str = ""
    has_won: bool = False
    # The box that the drawn line comes from.
    feeder: int | None = None


@dataclass(frozen=True)
class Box:
    """`feeders` are the boxes whose winners come here along a drawn line. The last match has a `champion` line."""

    number: int
    round: int
    is_losers_side: bool
    caption: str
    lines: BySide[Line]
    feeders: tuple[int, ...]
    best_of: int = 1
    champion: Line | None = None
    table: int | None = None
    is_at_table: bool = False
    is_over: bool = False
    match_id: UUID | None = None
    shown_number: int | None = None


@dataclass(frozen=True)
class Fixture:
    """A match of a bracket that has been drawn, or of one that is only planned."""

    round: int
    round_name: str
    section: str
    planned: PlannedMatch
    view: MatchView | None = None

    @property
    def name(self) -> str:
        return self.planned.title or self.round_name.replace("finals", "final")

    @property
    def is_losers_side(self) -> bool:
        return self.section == Section.LOSERS


def stage_boxes(stage: Stage) -> list[Box]:
    """Before the draw, it is the empty bracket for as many teams as are expected.

    A knockout that is redrawn each round has no tree, so its boxes have no feeders.
    """
    if not stage.drawn_at:
        teams = next(each.teams for each in planned_stages(stage.tournament) if each.stage == stage)
        return blank_boxes(stage.format, teams, stage.settings)
    seeds = dict(stage.entrants.values_list("entry", "seed"))
    for_first = set(stage.matches.filter(winner_place=1).values_list("number", flat=True))
    fixtures = []
    for view in match_views(stage.matches.all()):
        if not stage.is_bracket and not view.teams:
            continue
        feeds = view.sides.map(lambda side: Feed(side.source, side.source_number)) if stage.is_bracket else DRAWN
        planned = PlannedMatch(view.number, feeds, view.best_of, view.title, 1 if view.number in for_first else None)
        fixtures.append(Fixture(view.round.number, view.round.name, view.round.section, planned, view))
    if stage.is_for_losers:
        return _Tree(fixtures, len(fixtures) + 1, {}, stage.numbering.shown, is_seeded=False).boxes()
    teams = len(seeds) // 2 if stage.pairs_players else len(seeds)
    return _Tree(fixtures, teams, seeds, stage.numbering.shown if stage.is_bracket else {}).boxes()


def blank_boxes(form: str, teams: int, options: Options) -> list[Box]:
    return _Tree(_planned(form, teams, options), teams, {}, numbering(form, teams).shown).boxes()


def still_to_play(boxes: Sequence[Box]) -> list[Box]:
    """Without the early rounds that are over, so that a large bracket shrinks as the day goes on."""
    last_rounds = sorted({box.round for box in boxes if not box.is_losers_side})[-LAST_ROUNDS_KEPT:]
    kept = {*last_rounds, *(box.round for box in boxes if not box.is_over)}
    return [box for box in boxes if box.round in kept]


def _planned(form: str, teams: int, options: Options) -> list[Fixture]:
    rounds = FORMATS[form].plan(range(1, teams + 1), options, Random(0)) if teams > 1 else []
    return [
        Fixture(number, each.name, each.section, match)
        for number, each in enumerate(rounds, start=1)
        for match in each.matches
    ]


@dataclass
class _Tree:
    fixtures: Sequence[Fixture]
    teams: int
    seeds: Mapping[int, int]
    numbers: Mapping[int, int]
    is_seeded: bool = True
    shown: dict[int, Fixture] = field(default_factory=dict)
    # For each match that is left out, where its one team comes from, if it has one.
    byes: dict[int, Feed | None] = field(default_factory=dict)

    def boxes(self) -> list[Box]:
        origins = {}
        for fixture in self.fixtures:
            a, b = (self._origin(fixture, side) for side in Side)
            if a and b:
                self.shown[fixture.planned.number] = fixture
                origins[fixture.planned.number] = BySide(a, b)
            else:
                self.byes[fixture.planned.number] = a or b
        last = max((number for number, each in self.shown.items() if each.planned.winner_place == 1), default=None)
        return [self._box(each, origins[number], number == last) for number, each in self.shown.items()]

    def _origin(self, fixture: Fixture, side: Side) -> Feed | None:
        """Where a side's team comes from, looking back through any byes. None if no team ever will."""
        feed, view = fixture.planned.feeds[side], fixture.view
        origin: Feed | None = feed
        if feed.source is Source.SEED and feed.number > self.teams:
            origin = None
        elif feed.source in (Source.WINNER, Source.LOSER) and feed.number in self.byes:
            origin = self.byes[feed.number] if feed.source is Source.WINNER else None
        elif feed.source is Source.AGAIN and view and view.status == MatchStatus.VOID:
            origin = None
        return origin or (Feed(Source.DRAW) if view and view.sides[side].is_overridden else None)

    def _box(self, fixture: Fixture, origins: BySide[Feed], is_last: bool) -> Box:
        planned, view = fixture.planned, fixture.view
        lines = BySide.each(lambda side: self._line(fixture, side, origins[side]))
        number = self.numbers.get(planned.number)
        is_named = not number or bool(planned.title) or "final" in fixture.name.lower()
        caption = " · ".join([f"Match {number}"] * bool(number) + [fixture.name] * is_named)
        caption += ", if needed" if origins.a.source is Source.AGAIN and not lines.a.name else ""
        winner = next((line for line in lines if line.has_won), Line())
        return Box(
            number=planned.number,
            round=fixture.round,
            is_losers_side=fixture.is_losers_side,
            caption=caption,
            lines=lines,
            feeders=tuple(dict.fromkeys(feed.number for feed in origins if self._is_drawn(feed, fixture))),
            best_of=planned.best_of,
            champion=Line(winner.name, has_won=winner.has_won) if is_last else None,
            table=view.table if view else None,
            is_at_table=bool(view and view.is_at_table),
            is_over=bool(view and view.is_over),
            match_id=view.id if view else None,
            shown_number=number,
        )

    def _is_drawn(self, feed: Feed, into: Fixture) -> bool:
        goes_on = feed.source in (Source.WINNER, Source.AGAIN) and feed.number in self.shown
        return goes_on and self.shown[feed.number].is_losers_side == into.is_losers_side

    def _line(self, fixture: Fixture, side: Side, origin: Feed) -> Line:
        seed, view = origin.number if origin.source is Source.SEED and self.is_seeded else None, fixture.view
        if view and (team := view.sides[side].team):
            return Line(
                name=view.sides[side].name,
                seed=self.seeds.get(team.id) if seed else None,
                score=result_in_bracket(view, side),
                has_won=view.winner is side,
            )
        if view and view.sides[side].presence is Presence.NOBODY:
            return Line(hint=BYE)
        if self._is_drawn(origin, fixture):
            return Line(feeder=origin.number)
        if origin.source not in (Source.WINNER, Source.LOSER):
            return Line(
                seed=seed, hint=view.sides[side].name if view and origin.source is Source.SEED and not seed else ""
            )
        return Line(hint=f"{origin.source.capitalize()} of {self.numbers.get(origin.number, origin.number)}")
