"""Which suit a tile belongs to, and how high it is there, once the bidder has named trumps."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from scoring.hands import Trump
from scoring.rules import NelloDoubles
from scoring.tiles import PIPS, Tile

# A suit is a number of pips, or this.
DOUBLES = len(PIPS)
SUIT_NAMES = (
    Trump.BLANKS, Trump.ACES, Trump.DEUCES, Trump.TREYS, Trump.FOURS, Trump.FIVES, Trump.SIXES, Trump.DOUBLES,
)  # fmt: skip


@dataclass(frozen=True)
class Suits:
    """The suits of one hand. `nello` says what the doubles are in nello, and is None in any other contract."""

    trump: int | None = None
    nello: NelloDoubles | None = None

    @staticmethod
    def under(trump: Trump) -> Suits:
        return Suits(None if trump is Trump.FOLLOW_ME else SUIT_NAMES.index(trump))

    @property
    def players(self) -> int:
        """The nello bidder's partner sits out."""
        return 3 if self.nello else 4

    @property
    def trumps_are_pips(self) -> bool:
        return self.trump in PIPS

    def is_trump(self, tile: Tile) -> bool:
        return tile.is_double if self.trump == DOUBLES else self.trump in tile

    def suits_of(self, tile: Tile) -> tuple[int, ...]:
        """Those that it can follow. The first is the one that it calls when led."""
        if self.trump is not None and self.is_trump(tile):
            return (self.trump,)
        if tile.is_double:
            return (DOUBLES if self.nello is NelloDoubles.OWN_SUIT else tile.high,)
        return tile

    def called_by(self, lead: Tile) -> int:
        return self.suits_of(lead)[0]

    def height(self, tile: Tile, suit: int) -> int:
        if suit == DOUBLES:
            return tile.high
        if tile.is_double:
            return -1 if self.nello is NelloDoubles.LOW else len(PIPS)
        return tile.high + tile.low - suit

    def in_suit(self, tiles: Iterable[Tile], suit: int) -> list[Tile]:
        """Highest first."""
        following = (tile for tile in tiles if suit in self.suits_of(tile))
        return sorted(following, key=lambda tile: -self.height(tile, suit))

    def trumps_among(self, tiles: Iterable[Tile]) -> list[Tile]:
        return [] if self.trump is None else self.in_suit(tiles, self.trump)
