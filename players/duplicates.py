"""Which people may be one person written twice. Nothing here decides: it only finds whom to ask about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from players.names import SUFFIXES, fold

NICKNAME_GROUPS = """alexander alex, andrew andy, anthony tony, barbara barb, benjamin ben, catherine cathy,
charles charlie chuck, christopher chris, daniel dan danny, david dave, deborah debbie, donald don, dorothy dot dottie,
edward ed eddie, elizabeth beth betty liz, eugene gene, francisco paco pancho, frederick fred, gerald jerry,
guadalupe lupe, henry hank, ignacio nacho, james jim jimmy, john jack johnny, joseph joe, katherine kate kathy,
kenneth ken kenny, lawrence larry, margaret maggie peggy, matthew matt, michael mike, patricia pat patty, peter pete,
raymond ray, richard dick rich rick, robert bob bobby rob, ronald ron ronnie, samuel sam, steven stephen steve,
susan sue, theodore ted, thomas tom tommy, timothy tim, walter walt, william bill billy will"""
FORMAL_NAMES = {name: group.split()[0] for group in NICKNAME_GROUPS.split(",") for name in group.split()}
# Below this, one wrong letter is usually another name: Dan and Don, Pohl and Kohl.
LETTERS_FOR_A_SLIP = 5


@dataclass(frozen=True)
class Name:
    first: str
    middle: str
    last: str
    suffix: str

    @classmethod
    def read(cls, written: str) -> "Name":
        parts = [fold(part) for part in re.sub(r"\(.*?\)", " ", written).split(",")]
        words = " ".join(reversed(parts)).split()
        suffix = next((word for word in words if word in SUFFIXES), "")
        first, *others = [word for word in words if word != suffix] or [fold(written)]
        return cls(first, " ".join(others[:-1])[:1], "".join(others[-1:]), suffix)

    @cached_property
    def keys(self) -> set[tuple[str, str]]:
        """Two names that are alike share one of these, so that no name is compared with the whole roster."""
        formal = FORMAL_NAMES.get(self.first, self.first)
        return {
            (formal, self.last),
            *((first, self.last) for first in _shortenings(self.first)),
            *((formal, last) for last in _shortenings(self.last)),
        }

    def is_like(self, other: "Name") -> bool:
        if _conflict(self.middle, other.middle) or _conflict(self.suffix, other.suffix):
            return False
        if FORMAL_NAMES.get(self.first, self.first) == FORMAL_NAMES.get(other.first, other.first):
            return self.last == other.last or _is_slip(self.last, other.last)
        return self.last == other.last and _is_slip(self.first, other.first)


class NameIndex:
    """Names under ids of the caller's choosing."""

    def __init__(self, names: Iterable[tuple[int, str]] = ()) -> None:
        self._names: dict[int, Name] = {}
        self._holders: dict[tuple[str, str], list[int]] = defaultdict(list)
        for pk, written in names:
            self.add(pk, written)

    def add(self, pk: int, written: str) -> None:
        self._names[pk] = name = Name.read(written)
        for key in name.keys:
            self._holders[key].append(pk)

    def like(self, written: str) -> list[int]:
        return self._like(Name.read(written))

    def pairs(self) -> Iterator[tuple[int, int]]:
        """The lower id first."""
        return ((one, pk) for pk, name in self._names.items() for one in self._like(name) if one < pk)

    def _like(self, name: Name) -> list[int]:
        near = {pk for key in name.keys for pk in self._holders.get(key, ())}
        return sorted(pk for pk in near if name.is_like(self._names[pk]))


def _conflict(one: str, other: str) -> bool:
    return bool(one and other and one != other)


def _shortenings(word: str) -> list[str]:
    return [word, *(word[:index] + word[index + 1 :] for index in range(len(word)))]


def _is_slip(one: str, other: str) -> bool:
    """A letter left out, two letters swapped, or in a longer word, one wrong letter."""
    shorter, longer = sorted((one, other), key=len)
    if len(shorter) < len(longer):
        return len(shorter) > 2 and shorter in _shortenings(longer)
    wrong = [index for index, letter in enumerate(one) if letter != other[index]]
    if len(wrong) == 2:
        return wrong[1] == wrong[0] + 1 and sorted(one) == sorted(other)
    return len(wrong) == 1 and len(one) >= LETTERS_FOR_A_SLIP
