"""Who a single-elimination bracket sends to the bracket for those who lose their first match.

Each match of its first round sends one team at most: its loser, or after a bye or a forfeit, the team that went on,
if that team then loses. So the losers' bracket has a fixed shape, and can start long before the main one ends.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scoring.sides import BySide, Side
from tournaments.formats.planning import Entries, Feed, Source
from tournaments.formats.single_elimination import seed_order


class Outcome(NamedTuple):
    """One match of the main bracket. It `was_played` unless it was a bye or a forfeit."""

    number: int
    feeds: BySide[Feed]
    sides: BySide[Entries]
    is_over: bool
    was_played: bool
    winner: Side | None


def first_losers(matches: Sequence[Outcome]) -> dict[int, int | None]:
    """By seed in the losers' bracket, with None for one that is not known yet. A seed that gets nobody is left out."""
    onward = {
        feed.number: (match, side)
        for match in matches
        for side, feed in zip(Side, match.feeds, strict=True)
        if feed.source is Source.WINNER
    }

    def gone_on(match: Outcome) -> Entries:
        """Where the director let later play stand after a correction, that is not the winner."""
        later, side = onward.get(match.number, (match, match.winner))
        return later.sides[side] if side else ()

    def loser_from(first: Outcome) -> Entries | None:
        match, team = first, Entries()
        while match.is_over and not match.was_played:
            if match.number not in onward or not gone_on(match) or team not in ((), gone_on(match)):
                return ()
            match, team = onward[match.number][0], gone_on(match)
        if not match.is_over:
            return None
        beaten = [side for side in match.sides if side != gone_on(match) and team in ((), side)]
        return beaten[0] if len(beaten) == 1 else ()

    openers = [match for match in matches if match.feeds.a.source is Source.SEED]
    sent = zip(seed_order(len(openers)), map(loser_from, openers), strict=False)
    return {seed: loser[0] if loser else None for seed, loser in sent if loser != ()}
