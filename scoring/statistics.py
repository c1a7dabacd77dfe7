"""What recorded hands add up to. Every figure carries the number of hands that it rests on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple, TypeVar

from scoring.hands import Contract, Hand, Penalty, Trump
from scoring.rules import HAND_POINTS, Special
from scoring.sides import NO_SCORE, BySide, Score, Side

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


class HandGroup(NamedTuple):
    """Hands that were alike, added up, and seen from the seat at `position`; or with None, from both sides."""

    position: int | None
    side: str
    seat: int | None
    bid: int | None
    made: bool | None
    special: str
    trump: str
    hands: int
    # How many of them had their count recorded, and what the bidders took in those.
    counted: int
    took: int | None
    first_game: int

    @staticmethod
    def of(hand: HandRow, position: int | None, game: int) -> HandGroup:
        kind = hand.side, hand.seat, hand.bid, hand.made, hand.special, hand.trump
        return HandGroup(position, *kind, 1, int(hand.took is not None), hand.took, game)

    @property
    def is_ours(self) -> bool:
        return self.position is None or self.side == Side.of_seat(self.position)


class PlayedGame(NamedTuple):
    """Seen from one `side`, or with None, from both. A game known only by its final score has no `hands`."""

    id: int
    side: Side | None
    score: Score
    winner: Side | None
    target: int
    hands: int
    # The winners' score and the losers' when the winners were furthest behind; 0-0 if they never were.
    low_point: tuple[int, int]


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


def low_point(hands: Sequence[HandRow], winner: Side) -> tuple[int, int]:
    scores = accumulate((BySide(hand.award_a, hand.award_b) for hand in hands), initial=NO_SCORE)
    worst = max(scores, key=lambda score: score[winner.other] - score[winner])
    return worst[winner], worst[winner.other]


def figures(games: Sequence[PlayedGame], groups: Sequence[HandGroup]) -> Figures:
    contracts = [group for group in groups if group.made is not None]
    bidding = [group for group in contracts if group.is_ours]
    defending = [group for group in contracts if group.position is None or not group.is_ours]
    named = [group for group in bidding if group.seat is not None]
    own = [group for group in named if group.seat == group.position]
    by_trump = _rates(bidding, lambda group: group.special or group.trump)
    against, given_up = _made(defending), _count(defending)
    return Figures(
        games=len(games),
        games_by_hand=sum(game.hands > 0 for game in games),
        hands=_hands(groups),
        passed_out=_hands(group for group in groups if not group.side),
        penalties=_hands(group for group in groups if group.made is None and group.side and group.is_ours),
        bids_won=Rate(_hands(bidding), _hands(contracts)),
        made=_made(bidding),
        sets=Rate(against.of - against.times, against.of),
        own_bids=Rate(_hands(own), _hands(named)),
        own_made=_made(own),
        count_bidding=_count(bidding),
        count_defending=Mean(HAND_POINTS * given_up.of - given_up.total, given_up.of),
        by_bid=dict(sorted(_rates(bidding, lambda group: group.bid or 0).items())),
        by_trump={str(name): by_trump[name] for name in (*Trump, *Special) if name in by_trump},
    )


def _hands(groups: Iterable[HandGroup]) -> int:
    return sum(group.hands for group in groups)


def _made(groups: Sequence[HandGroup]) -> Rate:
    return Rate(_hands(group for group in groups if group.made), _hands(groups))


def _count(groups: Sequence[HandGroup]) -> Mean:
    """Nello is played to take nothing, so it is left out."""
    counted = [group for group in groups if group.special != Special.NELLO]
    return Mean(sum(group.took or 0 for group in counted), sum(group.counted for group in counted))


def _rates(groups: Sequence[HandGroup], key: Callable[[HandGroup], Key]) -> dict[Key, Rate]:
    alike = defaultdict(list)
    for group in groups:
        alike[key(group)].append(group)
    return {name: _made(each) for name, each in alike.items()}
