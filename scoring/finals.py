"""Whether a final score from paper could have come from a real game."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from scoring.awards import award
from scoring.errors import Impossible
from scoring.games import winner_at
from scoring.hands import Contract, Offence, Penalty, makes
from scoring.rules import HAND_POINTS, Rules
from scoring.sides import NO_SCORE, Score, Side, leader

# A two-mark margin has no last hand in theory; this keeps the search finite.
MOST_MARKS = 99


def final_winner(score: Score, named: Side | None, rules: Rules, *, by_clock: bool) -> Side:
    """Who won a game that ended at `score`. `named` is needed only where both sides went out on one hand."""
    shown = f"{score.a}–{score.b}"
    if min(score) < 0:
        raise Impossible("A score cannot be below zero.")
    if rules.by_marks and max(score) > MOST_MARKS:
        raise Impossible(f"A game to {rules.target} marks cannot end {shown}.")
    possible = _possible_winners(score, rules)
    if by_clock and not possible and _can_be_in_play(score, rules):
        possible = {clock_winner(score)}
    if not possible:
        raise Impossible(f"A game cannot end {shown}: {_why_not(score, rules, by_clock)}.")
    if named is None and len(possible) > 1:
        raise Impossible(f"At {shown} both sides reached {rules.target}, so say who won: the last hand's bidders.")
    if named is not None and named not in possible:
        raise Impossible(f"The side with {score[named]} cannot be the winner of a game that ended {shown}.")
    return named or possible.pop()


def clock_winner(score: Score) -> Side:
    winner = leader(score)
    if winner is None:
        raise Impossible(f"The clock cannot end a game level at {score.a}–{score.b}: play one more hand.")
    return winner


def _why_not(score: Score, rules: Rules, by_clock: bool) -> str:
    if max(score) < rules.target:
        if by_clock:
            return "no run of hands adds up to that"
        return f"one side must reach {rules.target}, unless the clock ended the game"
    if rules.by_marks and rules.win_by > 1 and abs(score.a - score.b) < rules.win_by:
        return f"the winners must lead by {rules.win_by} marks"
    if rules.by_marks and rules.win_by == 1 and min(score) >= rules.target:
        return f"it is over as soon as one side reaches {rules.target}"
    if not rules.by_marks and _can_be_in_play(score, rules):
        return "level sides play on until one leads"
    return f"no last hand could lead to that in a game to {rules.target}"


def _possible_winners(score: Score, rules: Rules) -> set[Side]:
    winners: set[Side] = set()
    for gained, bidders in _scoring_hands(rules):
        winner = winner_at(score, bidders, rules)
        if winner and winner not in winners and _can_be_in_play(score - gained, rules):
            winners.add(winner)
    return winners


def _can_be_in_play(score: Score, rules: Rules) -> bool:
    return _search_for(rules)(score)


# In points a search can take most of a second, and a stored sheet is read many times.
@lru_cache(maxsize=8)
def _search_for(rules: Rules) -> Callable[[Score], bool]:
    """Work back towards 0–0, one hand at a time, never through a score that would have ended the game."""

    @cache
    def reachable(at: Score) -> bool:
        if at == NO_SCORE:
            return True
        if min(at) < 0 or winner_at(at, Side.A, rules):
            return False
        return any(reachable(at - gained) for gained, _ in _scoring_hands(rules))

    return reachable


@lru_cache(maxsize=32)
def _scoring_hands(rules: Rules) -> list[tuple[Score, Side]]:
    """Every award that a hand can give, with who bid it. Special contracts add none that a penalty does not."""

    def every() -> Iterator[tuple[Score, Side]]:
        for side in Side:
            for bid in rules.bids:
                yield award(Penalty(Offence.RENEGE, side.other, bid), rules), side
                for took in range(HAND_POINTS + 1):
                    yield award(Contract(side, bid, makes(bid, took), took), rules), side

    return list(dict.fromkeys(every()))
