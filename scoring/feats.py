"""The records that a set of games holds. Where two games are level, the earlier keeps the record.

Leads are measured as a share of the target, so that a game of marks can be compared with a game of points.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from scoring.sides import Side
from scoring.statistics import HandGroup, PlayedGame


class Kind(StrEnum):
    BIGGEST_COMEBACK = "biggest_comeback"
    WIDEST_WIN = "widest_win"
    HIGHEST_BID_MADE = "highest_bid_made"
    LONGEST_GAME = "longest_game"


@dataclass(frozen=True)
class Feat:
    kind: Kind
    game: int
    side: Side
    words: str

    @property
    def name(self) -> str:
        return self.kind.replace("_", " ").capitalize()


def feats(games: Sequence[PlayedGame], groups: Sequence[HandGroup]) -> list[Feat]:
    wins = [game for game in games if game.winner and game.side in (None, game.winner)]
    return [*_biggest_comeback(wins), *_widest_win(wins), *_highest_bid_made(groups), *_longest_game(games)]


def _biggest_comeback(wins: Sequence[PlayedGame]) -> Iterator[Feat]:
    best = max(wins, key=lambda game: (game.low_point[1] - game.low_point[0]) / game.target, default=None)
    if best and best.winner and any(best.low_point):
        words = f"From {best.low_point[0]}–{best.low_point[1]} down to win {_final(best, best.winner)}"
        yield Feat(Kind.BIGGEST_COMEBACK, best.id, best.winner, words)


def _widest_win(wins: Sequence[PlayedGame]) -> Iterator[Feat]:
    best = max(wins, key=_margin, default=None)
    if best and best.winner:
        yield Feat(Kind.WIDEST_WIN, best.id, best.winner, f"Won {_final(best, best.winner)}")


def _highest_bid_made(groups: Sequence[HandGroup]) -> Iterator[Feat]:
    made = (group for group in groups if group.made and group.is_ours)
    if best := max(made, key=lambda group: (group.bid, -group.first_game), default=None):
        yield Feat(Kind.HIGHEST_BID_MADE, best.first_game, Side(best.side), f"Made {best.bid} {best.special}".strip())


def _longest_game(games: Sequence[PlayedGame]) -> Iterator[Feat]:
    best = max(games, key=lambda game: game.hands, default=None)
    if best and best.hands and (side := best.side or best.winner):
        outcome = f"{'Won' if side is best.winner else 'Lost' if best.winner else 'Level at'} {_final(best, side)}"
        yield Feat(Kind.LONGEST_GAME, best.id, side, f"{outcome} in {best.hands} hand{'' if best.hands == 1 else 's'}")


def _margin(game: PlayedGame) -> float:
    """In points, bidders who go out can win with the lower total."""
    lead = game.score.a - game.score.b
    return (lead if game.winner is Side.A else -lead) / game.target


def _final(game: PlayedGame, side: Side) -> str:
    return f"{game.score[side]}–{game.score[side.other]}"
