"""The house rules that a game is played under."""

from dataclasses import dataclass
from enum import StrEnum

HAND_POINTS = 42
LOWEST_BID = 30
FREE_OPENING_MARKS = 2
RAISES_AFTER_OPENING = 3
STROKES_IN_ALL = 7


class Scoring(StrEnum):
    MARKS = "marks"
    POINTS = "points"


class AllPass(StrEnum):
    FORCED = "forced"
    RESHAKE = "reshake"


class NelloDoubles(StrEnum):
    OWN_SUIT = "own-suit"
    HIGH = "high"
    LOW = "low"


class BigSet(StrEnum):
    BID_PLUS_TAKEN = "bid_plus_taken"
    BID_ONLY = "bid_only"


class BothOut(StrEnum):
    BIDDER = "bidder"
    HIGHER = "higher"


class Special(StrEnum):
    NELLO = "nello"
    SPLASH = "splash"
    PLUNGE = "plunge"
    SEVENS = "sevens"


USUAL_TARGET = {Scoring.MARKS: 7, Scoring.POINTS: 250}


@dataclass(frozen=True)
class Rules:
    """A special contract is None where it is not played, and otherwise its least marks."""

    scoring: Scoring = Scoring.MARKS
    target: int = USUAL_TARGET[Scoring.MARKS]
    win_by: int = 1
    all_pass: AllPass = AllPass.FORCED
    nello: int | None = None
    splash: int | None = None
    plunge: int | None = None
    sevens: int | None = None
    nello_doubles: NelloDoubles = NelloDoubles.OWN_SUIT
    nello_stuck_only: bool = False
    big_set: BigSet = BigSet.BID_PLUS_TAKEN
    both_out: BothOut = BothOut.BIDDER
    # A stage's option, and so not written with its house rules.
    level_games: bool = False

    @property
    def by_marks(self) -> bool:
        return self.scoring is Scoring.MARKS

    @property
    def spells_all(self) -> bool:
        return self.by_marks and self.target == STROKES_IN_ALL

    def least_marks(self, special: Special) -> int | None:
        least: int | None = getattr(self, special.value)
        return least

    @property
    def highest_bid(self) -> int:
        """Only a splash or a plunge may open above two marks, and each other player may add one."""
        opening = max(FREE_OPENING_MARKS, self.splash or 0, self.plunge or 0)
        return (opening + RAISES_AFTER_OPENING) * HAND_POINTS

    @property
    def bids(self) -> list[int]:
        return [*range(LOWEST_BID, HAND_POINTS), *range(HAND_POINTS, self.highest_bid + 1, HAND_POINTS)]
