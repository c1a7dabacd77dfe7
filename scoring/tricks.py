"""Who takes a trick, and whether a play was a renege. Every answer carries its reasons, as sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scoring.errors import Impossible
from scoring.rules import NelloDoubles
from scoring.suits import DOUBLES, SUIT_NAMES, Suits
from scoring.tiles import TILES_IN_A_HAND, Tile, check_distinct, name_tiles


@dataclass(frozen=True)
class Trick:
    """`winner` counts from 0 in the order of play."""

    winner: int
    points: int
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Play:
    """`could_follow` is the tiles of the suit led that were kept back."""

    is_renege: bool
    could_follow: tuple[Tile, ...]
    reasons: tuple[str, ...]


def judge_trick(tiles: Sequence[Tile], suits: Suits) -> Trick:
    if len(tiles) != suits.players:
        rule = "A nello trick has three tiles, as the partner sits out" if suits.nello else "A trick has four tiles"
        raise Impossible(f"{rule}, not {len(tiles)}.")
    check_distinct(tiles)
    contenders = suits.trumps_among(tiles) or suits.in_suit(tiles, suits.called_by(tiles[0]))
    points = 1 + sum(tile.worth for tile in tiles)
    reasons = _the_call(tiles[0], suits), *_why_it_wins(contenders, tiles, suits), _its_worth(tiles, points)
    return Trick(tiles.index(contenders[0]), points, reasons)


def judge_play(lead: Tile, played: Tile, kept: Sequence[Tile], suits: Suits) -> Play:
    """`kept` is the rest of the player's tiles at that moment."""
    if len(kept) >= TILES_IN_A_HAND:
        raise Impossible(f"A player has at most six tiles besides the one played, not {len(kept)}.")
    check_distinct([lead, played, *kept])
    suit, call = suits.called_by(lead), _the_call(lead, suits)
    if suit in suits.suits_of(played):
        return Play(False, (), (call, f"The {played} is one of the {SUIT_NAMES[suit]}, so it follows suit."))
    if following := suits.in_suit(kept, suit):
        fault = f"The player held {name_tiles(following)}, and so had to follow suit, but played the {played}."
        return Play(True, tuple(following), (call, *_lookalikes([played], suit, suits), fault))
    excuse = f"The player held no {SUIT_NAMES[suit]}, and so could play any tile."
    return Play(False, (), (call, *_lookalikes([played, *kept], suit, suits), excuse))


def _the_call(lead: Tile, suits: Suits) -> str:
    suit = suits.called_by(lead)
    if suits.is_trump(lead):
        return f"The {lead} is a trump, so it calls for {SUIT_NAMES[suit]}."
    if suit == DOUBLES:
        return f"The {lead} calls for doubles, which are a suit of their own in this nello."
    return f"The {lead} calls for {SUIT_NAMES[suit]}{'' if lead.is_double else ', the suit of its higher end'}."


def _why_it_wins(contenders: Sequence[Tile], tiles: Sequence[Tile], suits: Suits) -> Iterator[str]:
    best, suit = contenders[0], suits.called_by(tiles[0])
    which = "highest" if len(contenders) > 1 else "only"
    if suits.is_trump(best):
        yield f"The {best} is the {which} trump played, and a trump beats any other suit."
    else:
        yield from _lookalikes(tiles, suit, suits)
        untrumped = "Nobody played a trump" if suits.trump is not None else "There are no trumps"
        yield f"{untrumped}, and the {best} is the {which} tile played in {SUIT_NAMES[suit]}."
    if len(contenders) > 1 and sum(tile.is_double for tile in contenders) == 1:
        is_low = suits.nello is NelloDoubles.LOW
        yield "In this nello a double is the lowest of its suit." if is_low else "A double is the highest of its suit."


def _lookalikes(tiles: Sequence[Tile], suit: int, suits: Suits) -> Iterator[str]:
    """Tiles that show the suit's pips without belonging to it, which is what most arguments are about."""
    for tile in tiles:
        if suit in tile and suit not in suits.suits_of(tile):
            what = "a trump" if suits.is_trump(tile) else "in the suit of doubles"
            yield f"The {tile} is {what}, so it is not one of the {SUIT_NAMES[suit]}."


def _its_worth(tiles: Sequence[Tile], points: int) -> str:
    count = [f"{tile.worth} for the {tile}" for tile in tiles if tile.worth]
    if not count:
        return "It holds no count, so it is worth 1, for the trick."
    return f"It is worth {points} points: {', '.join(count)} and 1 for the trick."
