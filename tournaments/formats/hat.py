"""Drawing partners. Whoever is left over is left out."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def draw_from_hat(players: Sequence[T], random: Random) -> list[tuple[T, T]]:
    drawn = random.sample(players, len(players))
    return list(zip(drawn[::2], drawn[1::2], strict=False))


def draw_from_pots(first: Sequence[T], second: Sequence[T], random: Random) -> list[tuple[T, T]]:
    """Such as an old hand with a newcomer."""
    return list(zip(random.sample(first, len(first)), random.sample(second, len(second)), strict=False))
