"""Each side of each match in a stage, read in one query, and what it is worth."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When

from scoring.ranking import Result
from scoring.series import GameResult
from scoring.sides import NO_SCORE, BySide, Score, Side
from tournaments.models import Game, Progress, Slot, Stage


class Appearance(NamedTuple):
    """One side of one match. Matches and rounds go by their numbers."""

    match: int
    entries: tuple[int, ...]
    opponents: tuple[int, ...]
    won: bool
    scored: int
    conceded: int
    has_no_winner: bool
    source: str
    source_number: int
    round: int
    progress: str
    has_begun: bool
    winner_place: int | None
    loser_place: int | None
    games: int
    kept_rules: int | None


def _slots(tournament_id: int, stage_id: int, changed_since: int) -> QuerySet[Slot, tuple[Any, ...]]:
    """Whole numbers and words only: turning every row's id and times into objects would take longer than the rest."""
    wanted = Slot.objects.filter(
        match__tournament=tournament_id, match__stage=stage_id, match__version__gt=changed_since
    )
    return wanted.values_list(
        "match__number", "side", "entry", "partner", "source", "source_number",
        "match__winner", "match__total_a", "match__total_b", "match__round__number", "match__progress",
        Case(When(match__called_at=None, then=0), default=1), "match__winner_place", "match__loser_place",
        "match__games_played", "match__kept_rules",
    )  # fmt: skip


def appearances(stage: Stage, changed_since: int = -1) -> dict[int, list[Appearance]]:
    """Both sides of each match, in order of number."""
    rows = sorted(_slots(stage.tournament_id, stage.pk, changed_since))
    recounted = _recounted_totals(stage, changed_since)
    matches = {}
    for a, b in zip(rows[::2], rows[1::2], strict=True):
        number, winner, facts = a[0], a[6], a[9:]
        of_a, of_b = tuple(filter(None, a[2:4])), tuple(filter(None, b[2:4]))
        for_a, for_b = recounted.get(number) or a[7:9]
        matches[number] = [
            Appearance(number, of_a, of_b, winner == Side.A, for_a, for_b, not winner, *a[4:6], *facts),
            Appearance(number, of_b, of_a, winner == Side.B, for_b, for_a, not winner, *b[4:6], *facts),
        ]
    return matches


def results_of(stage: Stage, own: Iterable[Appearance]) -> tuple[Result, ...]:
    """A bye never counts in a knockout. A double forfeit is a loss for both.

    A walkover against a team that withdrew but stayed in the draw, as in an all-play-all, counts as a forfeit.
    """
    credits, results = stage.crediting, list[Result | None]()
    for side in own:
        if side.progress == Progress.DONE:
            results.append(Result(side.won, side.scored, side.conceded, side.opponents, side.games, side.has_no_winner))
        elif side.progress == Progress.VOID and side.has_begun:
            conceded = side.conceded + credits.for_forfeit(stage.rules_for(side.kept_rules))[0]
            results.append(Result(False, side.scored, conceded, side.opponents, games=0))
        elif side.progress == Progress.BYE and side.won and not stage.is_knockout:
            rules = stage.rules_for(side.kept_rules)
            walkover = Result(True, *credits.for_forfeit(rules), side.opponents, games=0)
            results.append(walkover if side.opponents else credits.for_bye(rules))
    return tuple(filter(None, results))


def _recounted_totals(stage: Stage, changed_since: int) -> dict[int, Score]:
    """A match stores its totals as they were scored. Where the stage credits them otherwise, add its games again."""
    credits = stage.crediting
    if not (credits.capped or credits.forfeit):
        return {}
    games = Game.objects.filter(match__stage=stage, match__version__gt=changed_since, counts=True)
    totals: dict[int, Score] = defaultdict(lambda: NO_SCORE)
    for match, a, b, winner, is_forfeit, kept_rules in games.values_list(
        "match__number", "score_a", "score_b", "winner", "is_forfeit", "match__kept_rules"
    ):
        game = GameResult(BySide(a, b), Side(winner) if winner else None, True, is_forfeit)
        totals[match] += credits.count(game, stage.rules_for(kept_rules)).score
    return totals
