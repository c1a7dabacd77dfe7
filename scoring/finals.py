"""Whether a final score from paper could have come from a real game."""

from collections.abc import Iterator
from functools import lru_cache

from scoring.awards import award
from scoring.errors import Impossible
from scoring.games import winner_at
from scoring.hands import Contract, Offence, Penalty, makes
from scoring.rules import HAND_POINTS, Rules
from scoring.sides import BySide, Score, Side, leader

# A two-mark margin, or playing on while level, has no last hand in theory; these keep the search finite.
MOST_MARKS = 99
MOST_POINTS_PAST_TARGET = 500


def final_winner(score: Score, named: Side | None, rules: Rules, *, by_clock: bool) -> Side | None:
    """Who won a game that ended at `score`, unless it was level. `named` is needed only where both sides went out."""
    shown = f"{score.a}–{score.b}"
    if min(score) < 0:
        raise Impossible("A score cannot be below zero.")
    if rules.by_marks and max(score) > MOST_MARKS:
        raise Impossible(f"A game to {rules.target} marks cannot end {shown}.")
    possible = _possible_winners(score, rules)
    if by_clock and not possible and _can_be_in_play(score, rules):
        if not (ahead := clock_winner(score, rules)):
            return None
        possible = {ahead}
    if not possible:
        raise Impossible(f"A game cannot end {shown}: {_why_not(score, rules, by_clock)}.")
    if named is None and len(possible) > 1:
        raise Impossible(f"At {shown} both sides reached {rules.target}, so say who won: the last hand's bidders.")
    if named is not None and named not in possible:
        raise Impossible(f"The side with {score[named]} cannot be the winner of a game that ended {shown}.")
    return named or possible.pop()


def clock_winner(score: Score, rules: Rules) -> Side | None:
    winner = leader(score)
    if winner is None and not rules.level_games:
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
    rows = _scores_in_play(rules)
    return 0 <= score.a < len(rows) and score.b >= 0 and bool(rows[score.a] >> score.b & 1)


@lru_cache(maxsize=32)
def _scores_in_play(rules: Rules) -> list[int]:
    """Every score that a game can pass through, as bit b of row a: a search of them one by one takes seconds."""
    gains = {gained for gained, _ in _scoring_hands(rules)}
    rows = [1] + [0] * (MOST_MARKS if rules.by_marks else rules.target + MOST_POINTS_PAST_TARGET)
    for a in range(len(rows)):
        unfinished = _unfinished(a, rules)
        row, before = rows[a] & unfinished, 0
        while row != before:
            before = row
            for gained in gains:
                row |= 0 if gained.a else before << gained.b & unfinished
        rows[a] = row
        for gained in gains if row else ():
            if 0 < gained.a < len(rows) - a:
                rows[a + gained.a] |= row << gained.b
    return rows


def _unfinished(a: int, rules: Rules) -> int:
    """As bits, the scores against `a` at which nobody has won: short of the target, or too close to call."""
    short = (1 << rules.target) - 1 if a < rules.target else 0
    close = range(max(0, a - rules.win_by), a + rules.win_by + 1)
    return short | sum(1 << b for b in close if not winner_at(BySide(a, b), Side.A, rules))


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
