"""How a stage is ranked, as it is sent and stored."""

from collections.abc import Mapping

from scoring.credits import Credit, Credits
from scoring.errors import Impossible
from scoring.notation.fields import Fields, Json
from scoring.notation.rules import HIGHEST_TARGET
from scoring.ranking import LOT, RULING, TIEBREAKS, USUAL_TIEBREAKS

CREDIT_FIELDS = ["capped", "bye", "forfeit"]
NOTHING = "nothing"
HIGHEST_CREDIT = max(HIGHEST_TARGET.values())


def read_tiebreaks(data: object) -> tuple[str, ...]:
    """Lots end every list, named or not."""
    if data is None:
        return USUAL_TIEBREAKS
    # Any longer list has a repeat by then.
    data = data[: len(TIEBREAKS) + 1] if isinstance(data, list) else data
    if not isinstance(data, list) or not all(isinstance(name, str) and name in TIEBREAKS for name in data):
        raise Impossible(f"“tiebreaks” must be a list chosen from: {', '.join(TIEBREAKS)}.")
    if len(set(data)) < len(data):
        raise Impossible("A tiebreak can be used only once.")
    by_results = [name for name in data if name not in (RULING, LOT)]
    if not by_results:
        raise Impossible("Teams must be ranked on their results before any ruling or lot.")
    last_resorts = [RULING, LOT] if RULING in data else [LOT]
    if data != [*by_results, *last_resorts][: len(data)]:
        raise Impossible("A ruling and then lots come last, since they leave no tie to break.")
    return (*by_results, *last_resorts)


def read_credits(data: Mapping[str, object]) -> Credits:
    fields = Fields({name: data.get(name) for name in CREDIT_FIELDS}, "A ranking", CREDIT_FIELDS)
    bye_counts = data.get("bye") != NOTHING
    return Credits(
        capped=bool(fields.flag("capped")),
        bye_counts=bye_counts,
        bye=_read_credit(data.get("bye"), "bye") if bye_counts else None,
        forfeit=_read_credit(data.get("forfeit"), "forfeit"),
    )


def _read_credit(data: object, what: str) -> Credit | None:
    match data:
        case None:
            return None
        case [int(won), int(lost)] if 0 <= lost <= won <= HIGHEST_CREDIT and bool not in (type(won), type(lost)):
            return won, lost
    raise Impossible(f"A {what} must count as two scores with the winner’s first, such as 7 and 4.")


def write_credits(credits: Credits) -> Json:
    """Only what is not usual."""
    bye = credits.bye and list(credits.bye) if credits.bye_counts else NOTHING
    every = {"capped": credits.capped, "bye": bye, "forfeit": credits.forfeit and list(credits.forfeit)}
    return {name: value for name, value in every.items() if value}
