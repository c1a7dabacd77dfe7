"""Each entry's chance of making the cut, by playing out the matches from their scores with all teams equal."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from random import Random

from scoring.awards import award
from scoring.cut.field import Ending, LastRound, Unfinished
from scoring.games import winner_at
from scoring.hands import Contract
from scoring.ranking import Record, Result
from scoring.sides import NO_SCORE, BySide, Side
from scoring.simulation import plausible_hand

ROUNDS, ROUNDS_RANKED_IN_FULL = 2000, 240
HANDS_TO_DRAW_ON = 1000
# Shared among the different scores that the matches stand at.
MATCHES_PLAYED_OUT, LEAST_FOR_A_SCORE = 20_000, 200
Ranker = Callable[[Sequence[Record]], Collection[int]]


class _Player:
    """Plays matches out, from a stock of hands in which each side has the same."""

    def __init__(self, last: LastRound, random: Random) -> None:
        self.last, self.random, self.hands = last, random, list[tuple[int, int, Side | None]]()
        for hand in (plausible_hand(random, last.rules) for _ in range(HANDS_TO_DRAW_ON)):
            (a, b), bidders = award(hand, last.rules), hand.bidders if isinstance(hand, Contract) else None
            self.hands += [(a, b, bidders), (b, a, bidders and bidders.other)]

    def play(self, match: Unfinished) -> Ending:
        rules, hands, roll = self.last.rules, self.hands, self.random.random
        won, total, (a, b) = match.won, match.total, match.score
        while max(won) <= match.best_of // 2:
            winner = None
            while not winner:
                for_a, for_b, bidders = hands[int(roll() * len(hands))]
                a, b = a + for_a, b + for_b
                winner = winner_at(BySide(a, b), bidders, rules) if a >= rules.target or b >= rules.target else None
            score = BySide(min(a, rules.target), min(b, rules.target)) if self.last.credits.capped else BySide(a, b)
            won, total, (a, b) = won + BySide.only(winner, 1), total + score, NO_SCORE
        return BySide(Result(won.a > won.b, total.a, total.b), Result(won.b > won.a, total.b, total.a))

    def stocks(self) -> dict[Unfinished, list[Ending]]:
        """Endings to draw from, for each state that a match is in."""
        states = list(dict.fromkeys(map(_state, self.last.matches)))
        size = min(ROUNDS, max(LEAST_FOR_A_SCORE, MATCHES_PLAYED_OUT // max(len(states), 1)))
        return {state: [self.play(state) for _ in range(size)] for state in states}


def _state(match: Unfinished) -> Unfinished:
    return match._replace(entries=BySide((), ()))


def chances(last: LastRound, random: Random) -> dict[int, float]:
    """For a table whose ties end in lots, which any of the level entries may win."""
    heights, measure = last.heights(), last.measure()
    finishes = {entry: [height] * ROUNDS for entry, height in heights.items()}
    stocks = {
        state: [(measure(a), measure(b)) for a, b in stock] for state, stock in _Player(last, random).stocks().items()
    }
    for match in last.matches:
        drawn = random.choices(stocks[_state(match)], k=ROUNDS)
        for side, entries in enumerate(match.entries):
            for entry in heights.keys() & entries:
                finishes[entry] = [heights[entry] + gains[side] for gains in drawn]
    lines = [_line(sorted(each), last.places) for each in zip(*finishes.values(), strict=True)]
    return {
        entry: sum(1 if own > line else share for own, (line, share) in zip(each, lines, strict=True) if own >= line)
        / ROUNDS
        for entry, each in finishes.items()
    }


def _line(heights: Sequence[int], places: int) -> tuple[int, float]:
    """The height of the last entry to go on, and the share of those at that height who do."""
    line = heights[-min(places, len(heights))]
    first, end = bisect_left(heights, line), bisect_right(heights, line)
    return line, min(1, (places - (len(heights) - end)) / (end - first))


def chances_by_ranking(last: LastRound, through: Ranker, random: Random) -> dict[int, float]:
    """For any other table. `through` ranks the finished records, and gives the entries that go on."""
    stocks, times = _Player(last, random).stocks(), Counter[int]()
    in_turn = [(match, stocks[_state(match)]) for match in last.matches]
    for _ in range(ROUNDS_RANKED_IN_FULL):
        added: dict[int, tuple[Result, ...]] = {}
        for match, stock in in_turn:
            (a, b), (ours, theirs) = random.choice(stock), match.entries
            added |= dict.fromkeys(ours, (Result(*a[:3], theirs),)) | dict.fromkeys(theirs, (Result(*b[:3], ours),))
        finished = [
            Record(each.entry, each.results + added.get(each.entry, ()), lot=random.getrandbits(32), byes=each.byes)
            for each in last.records
        ]
        times.update(through(finished))
    return {each.entry: times[each.entry] / ROUNDS_RANKED_IN_FULL for each in last.records}
