from enum import StrEnum

from scoring.errors import Impossible
from scoring.notation.fields import Fields, Json, without_blanks
from scoring.notation.hands import read_hands, write_hand
from scoring.rules import Rules
from scoring.sheets import Content, FinalScore, Forfeit, HandByHand, result
from scoring.sides import BySide, Score, Side

FIELDS_OF_KIND = {
    "hands": ["hands", "ended", "winner", "first_shaker", "second_shaker"],
    "score": ["score", "ended", "winner"],
    "forfeit": ["forfeit", "this_game_only"],
}
CONTENT_FIELDS = list(dict.fromkeys(name for names in FIELDS_OF_KIND.values() for name in names))


class Ending(StrEnum):
    CLOCK = "clock"


class Forfeiter(StrEnum):
    A = "a"
    B = "b"
    BOTH = "both"


def read_content(data: object, rules: Rules) -> Content:
    """A sheet that reads without error also has a `result`."""
    kinds = [kind for kind in FIELDS_OF_KIND if kind in Fields(data, "A sheet", CONTENT_FIELDS).given]
    if len(kinds) != 1:
        raise Impossible("A sheet needs exactly one of “hands”, “score” and “forfeit”.")
    given = Fields(data, f"A sheet with “{kinds[0]}”", FIELDS_OF_KIND[kinds[0]])
    by_clock, named = given.choice("ended", Ending) is not None, given.choice("winner", Side)
    if forfeiter := given.choice("forfeit", Forfeiter):
        this_game_only = bool(given.flag("this_game_only"))
        if this_game_only and forfeiter is Forfeiter.BOTH:
            raise Impossible("Only one side can forfeit a single game.")
        return Forfeit(None if forfeiter is Forfeiter.BOTH else Side(forfeiter), this_game_only)
    content: Content
    if "score" in given.given:
        content = FinalScore(_read_score(given.given["score"]), named, by_clock)
    else:
        content = HandByHand(read_hands(given.given["hands"], rules), by_clock, *_read_shakers(given))
    if named not in (None, result(content, rules).winner):
        raise Impossible(f"These hands do not make side {named} the winner.")
    return content


def _read_shakers(given: Fields) -> tuple[int | None, int | None]:
    first, second = given.number("first_shaker", 0, 3), given.number("second_shaker", 0, 3)
    if second is not None and (first is None or Side.of_seat(first) is Side.of_seat(second)):
        raise Impossible("The second shaker must be an opponent of the first.")
    return first, second


def _read_score(data: object) -> Score:
    given = Fields(data, "A score", list(Side))
    a, b = given.number(Side.A), given.number(Side.B)
    if a is None or b is None:
        raise given.missing(Side.A if a is None else Side.B)
    return BySide(a, b)


def write_score(score: Score) -> Json:
    return {"a": score.a, "b": score.b}


def write_content(content: Content) -> Json:
    if isinstance(content, Forfeit):
        return without_blanks(
            {"forfeit": content.by or Forfeiter.BOTH, "this_game_only": content.this_game_only or None}
        )
    ended = Ending.CLOCK if content.by_clock else None
    if isinstance(content, FinalScore):
        return without_blanks({"score": write_score(content.score), "winner": content.winner, "ended": ended})
    hands = [write_hand(hand) for hand in content.hands]
    shakers = {"first_shaker": content.first_shaker, "second_shaker": content.second_shaker}
    return without_blanks({"hands": hands, "ended": ended, **shakers})
