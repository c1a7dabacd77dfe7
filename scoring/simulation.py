"""Plausible hands and games, for the demo, the tests and the benchmarks."""

from random import Random

from scoring.games import tally
from scoring.hands import Contract, Hand, Passed, Trump
from scoring.rules import HAND_POINTS, AllPass, Rules
from scoring.sides import Side

BID_WEIGHTS = {30: 30, 31: 26, 32: 12, 33: 6, 34: 5, 35: 6, 36: 4, 37: 1, 42: 8, 84: 2}
# Invented. Each step up leaves less count to lose, but nobody bids marks without a strong hand.
CHANCE_OF_MAKING = {30: 0.76, 31: 0.71, 32: 0.64, 33: 0.61, 34: 0.58, 35: 0.55, 36: 0.5, 37: 0.42, 42: 0.62, 84: 0.7}
CHANCE_OF_PASSING_OUT = 0.04


def plausible_hand(random: Random, rules: Rules) -> Hand:
    if rules.all_pass is AllPass.RESHAKE and random.random() < CHANCE_OF_PASSING_OUT:
        return Passed()
    (bid,) = random.choices(list(BID_WEIGHTS), list(BID_WEIGHTS.values()))
    needed = min(bid, HAND_POINTS)
    is_made = random.random() < CHANCE_OF_MAKING[bid]
    took = random.randint(needed, HAND_POINTS) if is_made else needed - random.randint(1, 18)
    seat = random.randrange(4)
    return Contract(Side.of_seat(seat), bid, is_made, took, trump=random.choice(list(Trump)), seat=seat)


def plausible_game(random: Random, rules: Rules) -> tuple[Hand, ...]:
    hands: list[Hand] = []
    while not tally(hands, rules).winner:
        hands.append(plausible_hand(random, rules))
    return tuple(hands)
