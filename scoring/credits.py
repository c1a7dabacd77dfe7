"""What counts in the standings: marks above the target, byes and forfeits."""

from dataclasses import dataclass, replace

from scoring.ranking import Result
from scoring.rules import Rules
from scoring.series import GameResult
from scoring.sheets import bye_score
from scoring.sides import BySide, Side

# The winner's score, and the loser's.
Credit = tuple[int, int]


@dataclass(frozen=True)
class Credits:
    """A credit of None is the usual one, which follows the target. `capped` counts no game's score above it."""

    capped: bool = False
    bye_counts: bool = True
    bye: Credit | None = None
    forfeit: Credit | None = None

    def for_bye(self, rules: Rules) -> Result | None:
        scored, conceded = self.bye or bye_score(Side.A, rules)
        return Result(True, scored, conceded, games=0) if self.bye_counts else None

    def for_forfeit(self, rules: Rules) -> Credit:
        return self.forfeit or (rules.target, 0)

    def count(self, game: GameResult, rules: Rules) -> GameResult:
        if game.forfeit and game.winner:
            return replace(game, score=BySide.split(game.winner, *self.for_forfeit(rules)))
        return replace(game, score=game.score.map(lambda score: min(score, rules.target))) if self.capped else game
