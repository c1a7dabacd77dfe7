"""The circle method, in which everyone meets everyone once."""

from collections.abc import Sequence

from tournaments.formats.matching import Pairing


def turns_in_circle(teams: int) -> int:
    """An odd field takes one round more, and each team sits out one."""
    return teams - 1 + teams % 2


def pair_across(field: Sequence[int], turn: int) -> list[Pairing]:
    """One team stays put while the rest move round. In an odd field, its place is the bye, which comes last."""
    length = turns_in_circle(len(field))
    ring = [*field[turn:length], *field[:turn]]
    across: list[Pairing] = [(ring[index], ring[-index]) for index in range(1, length // 2 + 1)]
    return [*across, (ring[0], field[-1] if length < len(field) else None)]
