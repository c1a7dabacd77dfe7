"""What recorded hands add up to. Every figure carries the number of hands that it rests on."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from scoring.hands import Contract, Hand, Penalty, Trump
from scoring.rules import HAND_POINTS, Special
from scoring.sides import Score, Side

Key = TypeVar("Key")


class HandRow(NamedTuple):
    """A hand laid flat, as the database keeps it. `side` bid or was penalised, and is blank if all passed."""

    side: str
    seat: int | None
    bid: int | None
    took: int | None
    made: bool | None
    special: str
    trump: str
    offence: str
    award_a: int
    award_b: int

    @staticmethod
    def of(hand: Hand, award: Score) -> HandRow:
        if isinstance(hand, Contract):
            named = hand.special or "", hand.trump or ""
            return HandRow(hand.bidders, hand.seat, hand.bid, hand.took, hand.made, *named, "", award.a, award.b)
        if isinstance(hand, Penalty):
            return HandRow(hand.against, None, hand.bid, None, None, "", "", hand.offence, award.a, award.b)
        return HandRow("", None, None, None, None, "", "", "", award.a, award.b)


@dataclass(frozen=True)
class PlayedGame:
    """A game known only by its final score has no `hands`. `side` and `seat` are those whose figures are wanted."""

    id: int
    score: Score
    winner: Side | None
    target: int
    hands: Sequence[HandRow]
    side: Side | None = None
    seat: int | None = None


class Rate(NamedTuple):
    times: int
    of: int

    @property
    def percent(self) -> int | None:
        """Halves round up."""
        return (200 * self.times + self.of) // (2 * self.of) if self.of else None


class Mean(NamedTuple):
    total: int
    of: int

    @property
    def value(self) -> float | None:
        return self.total / self.of if self.of else None


@dataclass(frozen=True)
class Figures:
    """With no side chosen, each hand is seen from both: `made` is every bid's, and `sets` is the rest."""

    games: int
    games_by_hand: int
    hands: int
    passed_out: int
    penalties: int
    bids_won: Rate
    made: Rate
    sets: Rate
    # Of the side's bids where the bidder was named, the player's own; and how many of those were made.
    own_bids: Rate
    own_made: Rate
    count_bidding: Mean
    count_defending: Mean
    by_bid: dict[int, Rate]
    by_trump: dict[str, Rate]


def until_won(hands: Sequence[HandRow]) -> Sequence[HandRow]:
    """Hands after the one that ended a game are kept on its sheet, and score nothing."""
    end = len(hands)
    while end and not (hands[end - 1].award_a or hands[end - 1].award_b):
        end -= 1
    return hands[:end]


def figures(games: Sequence[PlayedGame]) -> Figures:
    bidding: list[HandRow] = []
    defending: list[HandRow] = []
    own: list[HandRow] = []
    hands = passed_out = contracts = penalties = 0
    for game in games:
        played = [hand for hand in game.hands if hand.made is not None]
        bidding += [hand for hand in played if game.side in (None, hand.side)]
        defending += [hand for hand in played if hand.side != game.side]
        if game.seat is not None:
            own += [hand for hand in played if hand.seat == game.seat]
        hands, contracts = hands + len(game.hands), contracts + len(played)
        if len(played) < len(game.hands):
            passed_out += sum(not hand.side for hand in game.hands)
            penalties += sum(bool(hand.offence) and game.side in (None, hand.side) for hand in game.hands)
    by_trump = _rates((hand.special or hand.trump, hand.made) for hand in bidding)
    given_up = _count(defending)
    return Figures(
        games=len(games),
        games_by_hand=sum(bool(game.hands) for game in games),
        hands=hands,
        passed_out=passed_out,
        penalties=penalties,
        bids_won=Rate(len(bidding), contracts),
        made=_made(bidding),
        sets=Rate(len(defending) - _made(defending).times, len(defending)),
        own_bids=Rate(len(own), sum(hand.seat is not None for hand in bidding)),
        own_made=_made(own),
        count_bidding=_count(bidding),
        count_defending=Mean(HAND_POINTS * given_up.of - given_up.total, given_up.of),
        by_bid=dict(sorted(_rates((hand.bid or 0, hand.made) for hand in bidding).items())),
        by_trump={str(name): by_trump[name] for name in (*Trump, *Special) if name in by_trump},
    )


def _made(hands: Sequence[HandRow]) -> Rate:
    return Rate([hand.made for hand in hands].count(True), len(hands))


def _count(hands: Sequence[HandRow]) -> Mean:
    """Nello is played to take nothing, so it is left out."""
    counted = [hand.took for hand in hands if hand.took is not None and hand.special != "nello"]
    return Mean(sum(counted), len(counted))


def _rates(outcomes: Iterable[tuple[Key, bool | None]]) -> dict[Key, Rate]:
    times = Counter(outcomes)
    return {key: Rate(times[key, True], times[key, True] + times[key, False]) for key, _ in times}
