"""Keeping teams apart: those from one town in a draw, and those from one group in a bracket."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from scoring.sides import BySide
from tournaments.formats.planning import PlannedRound, Towns, drawn
from tournaments.formats.single_elimination import bracket_size, seed_order

Pair = tuple[int, int]
# Exchanges to try for one pair before it is left to meet.
TRIES = 200


def are_neighbours(one: int, other: int, towns: Towns | None) -> bool:
    return bool(towns and not towns.get(one, frozenset()).isdisjoint(towns.get(other, ())))


def keep_towns_apart(plan: Sequence[PlannedRound], towns: Towns, random: Random) -> list[PlannedRound]:
    """Neighbours exchange opponents with another table, as long as that makes no rematch. Byes stay as drawn."""
    pairs = [
        [(match.feeds.a.entries[0], match.feeds.b.entries[0]) for match in each.matches if match.feeds.b.entries]
        for each in plan
    ]
    met = {frozenset(pair) for each in pairs for pair in each}
    # An exchange in one round frees pairs for the others, so go round until nothing more is gained.
    while sum(_part_neighbours(each, met, towns, random) for each in pairs):
        pass
    return [_with_pairs(each, parted) for each, parted in zip(plan, pairs, strict=True)]


def _part_neighbours(pairs: list[Pair], met: set[frozenset[int]], towns: Towns, random: Random) -> int:
    """Gives the number of exchanges made."""

    def clashes(*some: Pair) -> int:
        return sum(are_neighbours(*pair, towns) for pair in some)

    exchanges = 0
    for index in [index for index, pair in enumerate(pairs) if clashes(pair)]:
        for table in random.sample(range(len(pairs)), min(len(pairs), TRIES)):
            (a, b), (c, d) = old = pairs[index], pairs[table]
            if not clashes((a, b)):
                break
            choices = (((a, c), (b, d)), ((a, d), (c, b))) if table != index else ()
            for new in choices:
                if clashes(*new) < clashes(*old) and met.isdisjoint(map(frozenset, new)):
                    met.difference_update(map(frozenset, old))
                    met.update(map(frozenset, new))
                    pairs[index], pairs[table] = new
                    exchanges += 1
                    break
    return exchanges


def _with_pairs(planned: PlannedRound, pairs: Sequence[Pair]) -> PlannedRound:
    feeds = (BySide(drawn(one), drawn(other)) for one, other in pairs)
    matches = (replace(match, feeds=next(feeds)) if match.feeds.b.entries else match for match in planned.matches)
    return replace(planned, matches=tuple(matches))


def keep_groups_apart(field: Sequence[int], finishes: Mapping[int, tuple[str, int]]) -> list[int]:
    """Seed a bracket so that teams of one group meet late. `finishes` holds each team's group and its place there.

    Only teams with the same place exchange seeds, and the best placed keep theirs.
    """
    lines = {seed - 1: line for line, seed in enumerate(seed_order(bracket_size(len(field))))}
    line_of = {team: lines[index] for index, team in enumerate(field)}
    groups, tiers = defaultdict(list), defaultdict(list)
    for team in field:
        group, place = finishes[team]
        groups[group].append(team)
        tiers[place].append(team)

    def closeness(*teams: int) -> int:
        """Nothing for a meeting in the final, and steeply more for each round earlier."""
        mates = ((team, mate) for team in teams for mate in groups[finishes[team][0]] if mate != team)
        rounds = (len(lines).bit_length() - 1 - (line_of[team] ^ line_of[mate]).bit_length() for team, mate in mates)
        return sum((1 << 8 * early) - 1 for early in rounds)

    def exchange_helps(one: int, other: int) -> bool:
        before = closeness(one, other)
        line_of[one], line_of[other] = line_of[other], line_of[one]
        if closeness(one, other) < before:
            return True
        line_of[one], line_of[other] = line_of[other], line_of[one]
        return False

    def part(team: int, tier: list[int]) -> bool:
        own = tier.index(team)
        nearest = sorted(range(len(tier)), key=lambda index: abs(index - own))
        return any(exchange_helps(team, tier[index]) for index in nearest[1:TRIES])

    for tier in list(tiers.values())[1:]:
        while sum(part(team, tier) for team in tier if closeness(team)):
            pass
    seed_at = {line: index for index, line in lines.items()}
    return sorted(field, key=lambda team: seed_at[line_of[team]])
