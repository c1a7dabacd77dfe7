"""The exact odds of the draw, and what a beginner should notice in seven tiles."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from scoring.errors import Impossible
from scoring.hands import Trump
from scoring.suits import DOUBLES, SUIT_NAMES, Suits
from scoring.tiles import ALL_TILES, COUNT_TILES, PIPS, TILES_IN_A_HAND, Tile, check_distinct, name_tiles

UNSEEN = len(ALL_TILES) - TILES_IN_A_HAND
POSSIBLE_HANDS = comb(len(ALL_TILES), TILES_IN_A_HAND)
AVERAGE_IN_A_SUIT = Fraction(TILES_IN_A_HAND * len(PIPS), len(ALL_TILES))
TRUMPS_TO_OPEN = 4


def all_in_one_hand(missing: int) -> Fraction:
    """The chance that a given other player holds every one of so many tiles that you lack."""
    return Fraction(comb(UNSEEN - missing, TILES_IN_A_HAND - missing), comb(UNSEEN, TILES_IN_A_HAND))


def all_with_an_opponent(missing: int) -> Fraction:
    """Either opponent: with a tile or more missing, both cannot hold them all."""
    return 2 * all_in_one_hand(missing)


@dataclass(frozen=True)
class Risk:
    """A count tile that you may lose."""

    tile: Tile
    why: str


@dataclass(frozen=True)
class Appraisal:
    """Trumps come highest first. `offs` are the tiles that are neither trumps nor the highest of their suit."""

    trump: Trump
    held: Sequence[Tile]
    missing: Sequence[Tile]
    offs: Sequence[Tile]
    risks: Sequence[Risk]
    opens: bool
    advice: str

    @property
    def count_at_risk(self) -> int:
        return sum(risk.tile.worth for risk in self.risks)

    @property
    def missing_in_one_hand(self) -> Fraction | None:
        return all_in_one_hand(len(self.missing)) if self.missing else None

    @property
    def missing_with_an_opponent(self) -> Fraction | None:
        return all_with_an_opponent(len(self.missing)) if self.missing else None


def appraise(hand: Sequence[Tile], trump: Trump | None = None) -> Appraisal:
    """With no `trump`, under the hand's strongest suit."""
    if len(hand) != TILES_IN_A_HAND:
        raise Impossible(f"A hand is seven tiles, not {len(hand)}.")
    check_distinct(hand)
    trump = trump or _strongest_suit(hand)
    suits = Suits.under(trump)
    held = suits.trumps_among(hand)
    missing = [tile for tile in suits.trumps_among(ALL_TILES) if tile not in held]
    side = [tile for tile in sorted(hand, reverse=True) if tile not in held]
    offs = [tile for tile in side if _is_beaten(tile, hand, suits)]
    risks = [Risk(tile, why) for tile in COUNT_TILES if (why := _why_at_risk(tile, hand, offs, suits))]
    return Appraisal(trump, held, missing, offs, risks, *_guideline(held, side, suits))


def _strongest_suit(hand: Sequence[Tile]) -> Trump:
    def strength(trump: Trump) -> tuple[int, list[bool]]:
        suits = Suits.under(trump)
        owned = [tile in hand for tile in suits.trumps_among(ALL_TILES)]
        return sum(owned), owned

    return max(SUIT_NAMES, key=strength)


def _is_beaten(tile: Tile, hand: Sequence[Tile], suits: Suits) -> bool:
    """Whether someone else holds a higher tile of the suit that it calls."""
    ranked = suits.in_suit(ALL_TILES, suits.called_by(tile))
    return any(higher not in hand for higher in ranked[: ranked.index(tile)])


def _why_at_risk(tile: Tile, hand: Sequence[Tile], offs: Sequence[Tile], suits: Suits) -> str:
    if tile in hand:
        if tile in offs:
            return "It is yours, but a higher tile of its suit is out."
        is_exposed = suits.is_trump(tile) and _is_beaten(tile, hand, suits)
        return "It is yours, but a higher trump is out." if is_exposed else ""
    if suits.is_trump(tile):
        ranked = suits.trumps_among(ALL_TILES)
        # Its holder can keep it back for as many leads as there are other trumps out.
        is_drawn = all(each in hand for each in ranked[: sum(each not in hand for each in ranked)])
        return "" if is_drawn else "It is a trump, and your high trumps may not draw it out."
    drawing = [off for off in offs if set(off) & set(suits.suits_of(tile))]
    return f"It can fall on a trick that you lose with {name_tiles(drawing, 'or')}." if drawing else ""


def _guideline(held: Sequence[Tile], side: Sequence[Tile], suits: Suits) -> tuple[bool, str]:
    """Open near 30 with four trumps including their double, plus a side double."""
    if suits.trump is None:
        return False, "The guideline is for a hand with trumps. Leave follow-me until you have played a while."
    top = suits.trumps_among(ALL_TILES)[0]
    lacks = []
    if len(held) < TRUMPS_TO_OPEN:
        lacks.append(f"you have only {len(held)} of the four trumps" if held else "you have no trumps")
    if top not in held:
        lacks.append(f"you lack the {top}, the highest trump")
    if side and not any(tile.is_double for tile in side):
        lacks.append("doubles as trumps leave no side double" if suits.trump == DOUBLES else "you have no side double")
    if lacks:
        return False, f"By the guideline, pass: {'; '.join(lacks)}."
    support = "and a side double" if side else "and nothing else to lose"
    return True, f"By the guideline, open near 30: you have {len(held)} trumps with the {top}, {support}."
