"""The records that a set of games holds. Where two games are level, the earlier keeps the record."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.sides import Side
from scoring.statistics import PlayedGame


class Claim(NamedTuple):
    """A `size` that is a share of the target lets a game of marks be compared with a game of points."""

    size: float
    side: Side
    words: str


@dataclass(frozen=True)
class Feat:
    kind: str
    name: str
    game: int
    side: Side
    words: str


def feats(games: Sequence[PlayedGame]) -> list[Feat]:
    return list(_feats(games))


def _feats(games: Sequence[PlayedGame]) -> Iterator[Feat]:
    for kind, (name, claim_of) in KINDS.items():
        claims = [(claim, game.id) for game in games if (claim := claim_of(game)) and game.side in (None, claim.side)]
        if claims:
            best, game_id = max(claims, key=lambda each: each[0].size)
            yield Feat(kind, name, game_id, best.side, best.words)


def _final(game: PlayedGame, side: Side) -> str:
    return f"{game.score[side]}–{game.score[side.other]}"


def _comeback(game: PlayedGame) -> Claim | None:
    if game.winner is None or game.side is game.winner.other:
        return None
    a = b = deficit = 0
    sign, worst = 1 if game.winner is Side.A else -1, (0, 0)
    for hand in game.hands:
        a, b = a + hand.award_a, b + hand.award_b
        if sign * (b - a) > deficit:
            deficit, worst = sign * (b - a), (a, b)
    words = f"From {min(worst)}–{max(worst)} down to win {_final(game, game.winner)}"
    return Claim(deficit / game.target, game.winner, words) if deficit else None


def _widest_win(game: PlayedGame) -> Claim | None:
    if game.winner is None:
        return None
    margin = game.score[game.winner] - game.score[game.winner.other]
    return Claim(margin / game.target, game.winner, f"Won {_final(game, game.winner)}")


def _highest_bid(game: PlayedGame) -> Claim | None:
    made = [hand for hand in game.hands if hand.made and game.side in (None, hand.side)]
    if not made:
        return None
    best = max(made, key=lambda hand: hand.bid or 0)
    return Claim(best.bid or 0, Side(best.side), f"Made {best.bid} {best.special}".strip())


def _longest_game(game: PlayedGame) -> Claim | None:
    side, length = game.side or game.winner, len(game.hands)
    if side is None or not length:
        return None
    outcome = f"{'Won' if side is game.winner else 'Lost'} {_final(game, side)}"
    return Claim(length, side, f"{outcome} in {length} hand{'' if length == 1 else 's'}")


KINDS: dict[str, tuple[str, Callable[[PlayedGame], Claim | None]]] = {
    "comeback": ("Biggest comeback", _comeback),
    "widest_win": ("Widest win", _widest_win),
    "highest_bid": ("Highest bid made", _highest_bid),
    "longest_game": ("Longest game", _longest_game),
}
