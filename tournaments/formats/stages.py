"""The plan of an event: its stages, and how the ranks of one feed the next."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from scoring.errors import Impossible
from scoring.notation import read_rules
from scoring.notation.fields import Fields, Json
from scoring.rules import Rules
from tournaments.formats import FORMATS
from tournaments.formats.planning import Options

MOST_STAGES = 12
MOST_ROUNDS = 40
LONGEST_SERIES = 9
LONGEST_CLOCK = 240
COMMON_FIELDS = ["key", "name", "format", "from", "ranks", "clock", "rules"]
OPTION_FIELDS = ["rounds", "best_of", "third_place", "second_final"]


class Share(StrEnum):
    """Ranks that depend on the size of the field."""

    TOP = "top"
    REST = "rest"


Ranks = tuple[int, int | None] | Share


@dataclass(frozen=True)
class StagePlan:
    key: str
    name: str
    format: str
    options: Options
    rules: Rules
    clock: int | None = None
    source: str | None = None
    ranks: Ranks | None = None


def fit_ranks(ranks: Ranks, field: int) -> tuple[int, int | None]:
    """The top share is the largest power of two within half the field, and never less than a final."""
    if not isinstance(ranks, Share):
        return ranks
    top = 1 << (max(2, field // 2).bit_length() - 1)
    return (1, top) if ranks is Share.TOP else (top + 1, None)


def read_stages(data: object, rules: Rules) -> list[StagePlan]:
    if not isinstance(data, list) or not 1 <= len(data) <= MOST_STAGES:
        raise Impossible(f"“stages” must be a list of 1 to {MOST_STAGES} stages.")
    plans: list[StagePlan] = []
    for number, item in enumerate(data, start=1):
        try:
            plans.append(_read_stage(item, rules))
            _check_link(plans[-1], plans[:-1])
        except Impossible as error:
            raise Impossible(f"Stage {number}: {error}") from None
    return plans


def _read_stage(data: object, rules: Rules) -> StagePlan:
    fields = Fields(data, "A stage", [*COMMON_FIELDS, *OPTION_FIELDS])
    key, name, form, source = (fields.given.get(each) for each in ("key", "name", "format", "from"))
    if not isinstance(key, str) or not re.fullmatch(r"[A-Za-z0-9_-]{1,40}", key):
        raise Impossible("“key” must be up to 40 letters, digits and hyphens.")
    if name is not None and not (isinstance(name, str) and 1 <= len(name.strip()) <= 40 and name.isprintable()):
        raise Impossible("“name” must be up to 40 characters on one line.")
    if not isinstance(form, str) or form not in FORMATS:
        raise Impossible(f"“format” must be one of: {', '.join(FORMATS)}.")
    if source is not None and not isinstance(source, str):
        raise Impossible("“from” must be the key of an earlier stage.")
    for option in OPTION_FIELDS:
        if fields.given.get(option) and option not in FORMATS[form].options:
            raise Impossible(f"The {form} format has no “{option}”.")
    if "rounds" in FORMATS[form].options and "rounds" not in fields.given:
        raise fields.missing("rounds")
    return StagePlan(
        key=key,
        name=name.strip() if name else re.sub("[-_]", " ", key).capitalize(),
        format=form,
        options=read_options(fields.given),
        rules=read_rules(fields.given.get("rules", {}), over=rules),
        clock=fields.number("clock", 1, LONGEST_CLOCK),
        source=source,
        ranks=read_ranks(fields.given.get("ranks", [1, None] if source else None)),
    )


def read_options(data: Mapping[str, object]) -> Options:
    fields = Fields({name: data.get(name) for name in OPTION_FIELDS}, "A stage", OPTION_FIELDS)
    best_of = fields.given.get("best_of", 1)
    lengths = best_of if isinstance(best_of, list) else [best_of]
    if not 1 <= len(lengths) <= MOST_ROUNDS or any(
        type(length) is not int or length not in range(1, LONGEST_SERIES + 1, 2) for length in lengths
    ):
        raise Impossible(f"“best_of” must be an odd number up to {LONGEST_SERIES}, or a list of them.")
    return Options(
        rounds=fields.number("rounds", 1, MOST_ROUNDS),
        best_of=tuple(lengths),
        third_place=bool(fields.flag("third_place")),
        second_final=fields.flag("second_final") is not False,
    )


def write_options(options: Options, form: str) -> Json:
    best_of = list(options.best_of) if len(options.best_of) > 1 else options.best_of[0]
    every = {**asdict(options), "best_of": best_of}
    return {name: value for name, value in every.items() if name in FORMATS[form].options}


def read_ranks(data: object) -> Ranks | None:
    match data:
        case None:
            return None
        case "top" | "rest":
            return Share(data)
        case [int(first), None] if first >= 1:
            return first, None
        case [int(first), int(last)] if 1 <= first < last:
            return first, last
    raise Impossible("“ranks” must be a first and a later last rank, such as [1, 16] or [17, null].")


def write_ranks(ranks: Ranks | None) -> str | list[int | None] | None:
    return str(ranks) if isinstance(ranks, Share) else ranks and list(ranks)


def _check_link(plan: StagePlan, earlier: Sequence[StagePlan]) -> None:
    if any(plan.key == other.key for other in earlier):
        raise Impossible(f"The key “{plan.key}” is used twice.")
    if not earlier:
        if plan.source or plan.ranks:
            raise Impossible("The first stage takes every entry, so it has no “from” or “ranks”.")
        return
    source = next((other for other in earlier if other.key == plan.source), None)
    if source is None:
        raise Impossible("“from” must be the key of an earlier stage.")
    if FORMATS[source.format].is_bracket:
        raise Impossible(f"“{source.key}” is a bracket, and a bracket cannot feed another stage.")
    for other in earlier:
        if other.source == plan.source and plan.ranks and other.ranks and _overlap(plan.ranks, other.ranks):
            raise Impossible(f"Its ranks overlap those of “{other.key}”, and a team can only play in one.")


def _overlap(one: Ranks, other: Ranks) -> bool:
    if isinstance(one, Share) or isinstance(other, Share):
        return {one, other} != set(Share)
    upper, lower = sorted((one, other), key=lambda ranks: ranks[0])
    return upper[1] is None or upper[1] >= lower[0]
