"""The double-six set."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from scoring.errors import Impossible

PIPS = range(7)
TILES_IN_A_HAND = 7


class Tile(NamedTuple):
    high: int
    low: int

    def __str__(self) -> str:
        return f"{self.high}-{self.low}"

    @property
    def is_double(self) -> bool:
        return self.high == self.low

    @property
    def worth(self) -> int:
        """The five count tiles are those whose pips add up to five or ten."""
        pips = self.high + self.low
        return pips if pips in (5, 10) else 0


ALL_TILES = tuple(Tile(high, low) for high in reversed(PIPS) for low in reversed(range(high + 1)))
COUNT_TILES = tuple(tile for tile in ALL_TILES if tile.worth)


def read_tile(text: str) -> Tile:
    """Either end may come first."""
    if not re.fullmatch("[0-6]-[0-6]", text):
        raise Impossible(f"“{text[:20]}” is not a tile. Give its two ends, 0 to 6, as in 6-2.")
    low, high = sorted(map(int, text.split("-")))
    return Tile(high, low)


def check_distinct(tiles: Iterable[Tile]) -> None:
    for tile, times in Counter(tiles).items():
        if times > 1:
            raise Impossible(f"There is only one {tile} in the set.")


def name_tiles(tiles: Iterable[Tile], joined_by: str = "and") -> str:
    """“the 6-2”, or “the 6-2, 6-1 and 5-0”."""
    *others, last = map(str, tiles)
    return f"the {', '.join(others)} {joined_by} {last}" if others else f"the {last}"
