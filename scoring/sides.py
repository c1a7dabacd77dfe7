"""The two partnerships at a table."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
U = TypeVar("U")


class Side(StrEnum):
    A = "a"
    B = "b"

    @property
    def other(self) -> Side:
        return Side.B if self is Side.A else Side.A

    @staticmethod
    def of_seat(seat: int) -> Side:
        """Seats run clockwise from 0, so partners sit two apart."""
        return Side.B if seat % 2 else Side.A


@dataclass(frozen=True)
class BySide(Generic[T_co]):
    """One value for each side, so that nothing is written twice for a and b."""

    a: T_co
    b: T_co

    @staticmethod
    def each(value: Callable[[Side], U]) -> BySide[U]:
        return BySide(value(Side.A), value(Side.B))

    @staticmethod
    def split(side: Side, own: U, other: U) -> BySide[U]:
        return BySide(own, other) if side is Side.A else BySide(other, own)

    @staticmethod
    def only(side: Side, amount: int) -> BySide[int]:
        return BySide.split(side, amount, 0)

    def __getitem__(self, side: str) -> T_co:
        if side == "a":
            return self.a
        if side == "b":
            return self.b
        raise KeyError(side)

    def __iter__(self) -> Iterator[T_co]:
        return iter((self.a, self.b))

    def __add__(self: BySide[int], other: BySide[int]) -> BySide[int]:
        return BySide(self.a + other.a, self.b + other.b)

    def __sub__(self: BySide[int], other: BySide[int]) -> BySide[int]:
        return BySide(self.a - other.a, self.b - other.b)

    def map(self, change: Callable[[T_co], U]) -> BySide[U]:
        return BySide(change(self.a), change(self.b))


Score = BySide[int]
NO_SCORE: Score = BySide(0, 0)


def leader(score: Score) -> Side | None:
    if score.a == score.b:
        return None
    return Side.A if score.a > score.b else Side.B
