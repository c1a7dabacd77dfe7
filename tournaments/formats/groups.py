"""Splitting a field into groups, and naming them."""

from collections.abc import Sequence
from string import ascii_uppercase

from tournaments.formats.planning import Options


def group_count(teams: int, options: Options) -> int:
    """Where the field does not divide, some groups are one short, though never down to two unless that was asked."""
    if not options.group_size:
        return 1
    return max(1, min(-(-teams // options.group_size), teams // min(options.group_size, 3)))


def split_into_groups(field: Sequence[int], options: Options) -> list[list[int]]:
    """Seeds are dealt out and back like a snake, so that groups are of even strength."""
    groups: list[list[int]] = [[] for _ in range(group_count(len(field), options))]
    for index, entry in enumerate(field):
        lap, step = divmod(index, len(groups))
        groups[-1 - step if lap % 2 else step].append(entry)
    return groups


def group_name(index: int) -> str:
    """A to Z, then AA, as a spreadsheet names its columns."""
    rest, letter = divmod(index, len(ascii_uppercase))
    return (group_name(rest - 1) if rest else "") + ascii_uppercase[letter]


def group_order(name: str) -> tuple[int, str]:
    return len(name), name
