"""How a match can end, as the standings would count it. A score in mid-game can still be undone, so it is no bound."""

from functools import lru_cache
from typing import NamedTuple

from scoring.credits import Credits
from scoring.cut.field import Ending, either_way, ending
from scoring.finals import MOST_MARKS, MOST_POINTS_PAST_TARGET
from scoring.ranking import Result
from scoring.rules import HAND_POINTS, Rules
from scoring.sides import BySide


class Endings(NamedTuple):
    """All of `real` can happen. Whatever can happen is no better for either side than one of `bounds`, and no worse
    for either than another.
    """

    real: list[Ending]
    bounds: list[Ending]


@lru_cache(maxsize=32)
def endings_of(best_of: int, rules: Rules, credits: Credits) -> Endings:
    target, (for_forfeit, against_forfeit) = rules.target, credits.for_forfeit(rules)
    forfeits = [*either_way([ending(for_forfeit, against_forfeit)]), BySide(*[Result(False, 0, for_forfeit)] * 2)]
    most = target if credits.capped else _highest_score(rules)
    if best_of == 1 and rules.by_marks and rules.win_by == 1:
        # With those that the clock ends short of the target.
        finals = [ending(won, lost) for won in range(1, most + 1) for lost in range(min(won, target))]
        return Endings(every := either_way(finals) + forfeits, every)
    games = max(most, for_forfeit) * best_of
    best = BySide(Result(True, games, 0), Result(False, games, 0))
    worst = BySide(Result(True, 0, games), Result(False, 0, games))
    nobody = BySide(*[Result(False, games, 0)] * 2), BySide(*[Result(False, 0, games + for_forfeit)] * 2)
    shut_out = [ending(target * (best_of // 2 + 1), 0)] * (rules.by_marks and rules.win_by <= target)
    return Endings(either_way(shut_out) + forfeits, [*either_way([best, worst]), *nobody])


def _highest_score(rules: Rules) -> int:
    if not rules.by_marks:
        return rules.target + MOST_POINTS_PAST_TARGET + rules.highest_bid + HAND_POINTS
    return MOST_MARKS if rules.win_by > 1 else rules.target - 1 + rules.highest_bid // HAND_POINTS
