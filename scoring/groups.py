"""One order for teams that played in separate groups."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from math import lcm

from scoring.ranking import Ranked, Record, rank

GROUP_PLACE = "group_place"


def comparable(groups: Sequence[Sequence[Record]]) -> list[Record]:
    """Records as if all groups were of one size: byes are dropped, and results repeated up to a common multiple."""
    if len(set(map(len, groups))) == 1:
        return [record for group in groups for record in group]
    opponents = [max(1, len(group) - 1) for group in groups]
    return [
        replace(
            record, results=tuple(each for each in record.results if each.opponents) * (lcm(*opponents) // own), byes=0
        )
        for group, own in zip(groups, opponents, strict=True)
        for record in group
    ]


def rank_across(
    orders: Sequence[Sequence[int]], records: Sequence[Record], tiebreaks: Sequence[str]
) -> Iterator[Ranked]:
    """Every group's winner, then every runner-up, and so on. `orders` holds each group's entries, best first."""
    by_entry = {record.entry: record for record in records}
    tiers = [[by_entry[entry] for entry in tier if entry is not None] for tier in zip_longest(*orders)]
    for tier in tiers:
        *above, last = rank(tier, tiebreaks, records)
        yield from above
        yield last if tier is tiers[-1] else last._replace(ahead_on=GROUP_PLACE)
