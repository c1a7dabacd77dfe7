"""Reading the taps so far from an address, and making the address of the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.core.exceptions import BadRequest
from django.http import QueryDict

from scoring.errors import Impossible
from scoring.tiles import ALL_TILES, Tile, check_distinct, read_tile

T = TypeVar("T")


@dataclass(frozen=True)
class Taps:
    query: QueryDict

    def read(self, name: str, reader: Callable[[str], T], most: int) -> list[T]:
        """Only an address that was edited by hand can fail here."""
        if len(given := self.query.getlist(name)) > most:
            raise BadRequest
        try:
            return [reader(each) for each in given]
        except (ValueError, KeyError) as error:
            raise BadRequest from error

    def one(self, name: str, reader: Callable[[str], T]) -> T | None:
        return next(iter(self.read(name, reader, 1)), None)

    def tiles(self, most: int) -> list[Tile]:
        tiles = self.read("tile", read_tile, most)
        try:
            check_distinct(tiles)
        except Impossible as error:
            raise BadRequest from error
        return tiles

    def setting(self, name: str, *values: object) -> str:
        query = self.query.copy()
        query.setlist(name, list(map(str, values)))
        return f"?{query.urlencode()}"

    def adding(self, name: str, value: object) -> str:
        return self.setting(name, *self.query.getlist(name), value)

    def undoing(self, *names: str) -> str:
        """Takes back the last tap of the first of `names` that has one; blank if none has."""
        name = next((name for name in names if name in self.query), None)
        return self.setting(name, *self.query.getlist(name)[:-1]) if name else ""

    def boneyard(self, taken: Sequence[Tile]) -> list[tuple[Tile, str]]:
        """Every tile in a place of its own, with no address if it is taken."""
        return [(tile, "" if tile in taken else self.adding("tile", tile)) for tile in ALL_TILES]
