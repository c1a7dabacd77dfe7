"""Sharing out a prize fund. Money is whole cents, and a percentage is hundredths of one: nothing is ever a float."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

WHOLE = 100 * 100


@dataclass(frozen=True)
class Share:
    """So many `cents`, or so many `basis_points` of `WHOLE`."""

    cents: int = 0
    basis_points: int = 0

    def __bool__(self) -> bool:
        return bool(self.cents or self.basis_points)

    def __str__(self) -> str:
        return f"{percent(self.basis_points):f}%" if self.basis_points else dollars(self.cents)


def dollars(cents: int) -> str:
    """“$1,250”, or “$12.50”."""
    whole, odd = divmod(abs(cents), 100)
    return f"{'−' * (cents < 0)}${whole:,}" + (f".{odd:02}" if odd else "")


def percent(basis_points: int) -> Decimal:
    return Decimal(basis_points) / 100


def host_share(takings: int, share: Share) -> int:
    """An odd cent stays with the players, and the host never keeps more than was taken."""
    return min(takings, share.cents + takings * share.basis_points // WHOLE)


def prize_amounts(fund: int, prizes: Sequence[Share]) -> list[int]:
    """Dollar prizes come off the top, and percentages share the rest."""
    rest = max(0, fund - sum(prize.cents for prize in prizes))
    parts = in_proportion(rest, [prize.basis_points for prize in prizes], WHOLE)
    return [prize.cents + part for prize, part in zip(prizes, parts, strict=True)]


def in_proportion(cents: int, weights: Sequence[int], out_of: int) -> list[int]:
    """Odd cents go to the largest remainders."""
    parts = [divmod(cents * weight, out_of) for weight in weights]
    odd_cents = sum(remainder for _, remainder in parts) // out_of
    rounded_up = sorted(range(len(parts)), key=lambda index: -parts[index][1])[:odd_cents]
    return [part + (index in rounded_up) for index, (part, _) in enumerate(parts)]


def split_evenly(cents: int, ways: int) -> list[int]:
    """The first get the odd cents."""
    each, odd = divmod(cents, ways)
    return [each + (index < odd) for index in range(ways)]
