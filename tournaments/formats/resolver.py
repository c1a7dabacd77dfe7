"""One pass that works out who belongs in every match of a stage. Nothing is patched step by step.

Byes, withdrawals, third place and corrections are all this one mechanism.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import inf

from scoring.sides import BySide, Side
from tournaments.formats.planning import Entries, Feed, Source


class Presence(StrEnum):
    HERE = "here"
    UNKNOWN = "unknown"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Occupant:
    """A team that has withdrawn is nobody to play against, but keeps its name so that it gets its place."""

    presence: Presence
    entries: Entries = ()


UNKNOWN = Occupant(Presence.UNKNOWN)
NOBODY = Occupant(Presence.NOBODY)


@dataclass(frozen=True)
class Node:
    """`seated` is who sat down, once the match has begun. One that is over with no winner was forfeited by both."""

    number: int
    feeds: BySide[Feed]
    overrides: BySide[Entries | None]
    seated: BySide[Entries] | None = None
    is_over: bool = False
    winner: Side | None = None
    # It is never played, and sends nobody on.
    is_called_off: bool = False


@dataclass(frozen=True)
class Resolved:
    """`fed` is who the feeds give, and `occupants` the same after the director's overrides."""

    fed: BySide[Occupant]
    occupants: BySide[Occupant]
    is_over: bool = False
    winner: Side | None = None
    # The match began with other teams than now belong in it, so its result is left out.
    is_misseated: bool = False

    def sends_on(self, source: Source, side: Side) -> Entries | None:
        if not self.is_over:
            return None
        if self.winner is None:
            return ()
        if source is Source.AGAIN:
            return self.occupants[side].entries if self.winner is Side.B else ()
        return self.occupants[self.winner if source is Source.WINNER else self.winner.other].entries


def resolve(
    nodes: Iterable[Node], seeds: Mapping[int, int | None], departures: Mapping[int, int], *, paired: bool = False
) -> dict[int, Resolved]:
    """`seeds` maps a seed to its entry, or None while that is not known. `departures` gives each leaver's turn.

    Where single players are `paired` off, the first seed partners the last, the second the last but one, and so on.
    """
    resolved: dict[int, Resolved] = {}

    @cache
    def occupant(entries: Entries | None) -> Occupant:
        if entries is None:
            return UNKNOWN
        is_absent = not entries or any(entry in departures for entry in entries)
        return Occupant(Presence.NOBODY if is_absent else Presence.HERE, entries)

    def seeded(seed: int) -> Entries | None:
        if seed not in seeds or (paired and 2 * seed > len(seeds)):
            return ()
        return tuple(filter(None, (seeds[seed], paired and seeds[len(seeds) + 1 - seed]))) or None

    def fed_by(feed: Feed, side: Side) -> Occupant:
        if feed.source is Source.DRAW:
            return occupant(feed.entries)
        if feed.source is Source.SEED:
            return occupant(seeded(feed.number))
        return occupant(resolved[feed.number].sends_on(feed.source, side))

    for node in sorted(nodes, key=lambda node: node.number):
        occupants = fed = BySide(fed_by(node.feeds.a, Side.A), fed_by(node.feeds.b, Side.B))
        if node.overrides.a is not None or node.overrides.b is not None:
            occupants = BySide(
                *(fed[side] if node.overrides[side] is None else occupant(node.overrides[side]) for side in Side)
            )
        if node.seated and (node.seated.a, node.seated.b) == (occupants.a.entries, occupants.b.entries):
            playing = node.seated.map(lambda entries: Occupant(Presence.HERE, entries))
            resolved[node.number] = Resolved(fed, playing, node.is_over, node.winner)
        else:
            is_over, winner = (False, None) if node.is_called_off else _walkover(occupants, departures)
            resolved[node.number] = Resolved(fed, occupants, is_over, winner, is_misseated=node.seated is not None)
    return resolved


def _walkover(occupants: BySide[Occupant], departures: Mapping[int, int]) -> tuple[bool, Side | None]:
    """Whoever stayed longer goes through, so a withdrawal never undoes a walkover that was already given."""
    presences = (occupants.a.presence, occupants.b.presence)
    if Presence.UNKNOWN in presences or Presence.NOBODY not in presences:
        return False, None
    stayed = occupants.map(lambda each: min((departures.get(entry, inf) for entry in each.entries), default=-inf))
    if stayed.a == stayed.b:
        return True, None
    return True, Side.A if stayed.a > stayed.b else Side.B
