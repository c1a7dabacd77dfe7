"""What has been done to a game's sheet, so that any phone can undo it. `steps.js` follows this.

Adding a hand at the end is not listed, since taking the last hand off undoes it.
"""

from typing import TypedDict

from scoring.notation.fields import Json

MOST_STEPS = 20


class Step(TypedDict):
    """`hands` is how many it left, or None for a final score."""

    before: Json
    hands: int | None
    by_desk: bool


def after(steps: list[Step], old: Json, new: Json, *, is_undo: bool = False, by_desk: bool = False) -> list[Step]:
    if is_undo:
        return steps[:-1] if steps and steps[-1]["hands"] == _length(old) else steps
    if _only_adds_hands(old, new) and not by_desk:
        return steps
    return [*steps, Step(before=old, hands=_length(new), by_desk=by_desk)][-MOST_STEPS:]


def blank_for(first: Json) -> Json:
    """What a game's first sheet was made from: the shake may have been carried on from the game before."""
    return {"hands": []} | {name: seat for name, seat in first.items() if name.endswith("_shaker") and first["hands"]}


def _length(content: Json) -> int | None:
    return len(content["hands"]) if "hands" in content else None


def _only_adds_hands(old: Json, new: Json) -> bool:
    return "hands" in old and "hands" in new and {**new, "hands": new["hands"][: len(old["hands"])]} == old
