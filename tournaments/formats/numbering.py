"""The numbers that people know a bracket's matches by: with no gaps at the byes."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from tournaments.formats import FORMATS
from tournaments.formats.planning import Feed, Options, Source


class Numbering(NamedTuple):
    """Both go by stored number. `byes` has where each bye's one team comes from, if it has one."""

    shown: dict[int, int]
    byes: dict[int, Feed | None]

    def origin(self, feed: Feed) -> Feed | None:
        """Looking back through any byes. None if no team will ever come."""
        if feed.source in (Source.WINNER, Source.LOSER) and feed.number in self.byes:
            return self.byes[feed.number] if feed.source is Source.WINNER else None
        return feed


@lru_cache(maxsize=32)
def numbering(form: str, teams: int) -> Numbering:
    found = Numbering({}, {})
    rounds = FORMATS[form].plan(range(teams), Options(third_place=True), Random(0)) if teams > 1 else []
    for match in (match for each in rounds for match in each.matches):
        a, b = (
            None if feed.source is Source.SEED and feed.number > teams else found.origin(feed) for feed in match.feeds
        )
        if a and b:
            found.shown[match.number] = len(found.shown) + 1
        else:
            found.byes[match.number] = a or b
    return found
