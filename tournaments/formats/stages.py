"""The plan of an event, as it is sent and stored: its stages, and which feeds which."""

import re
from calendar import monthrange
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from scoring.credits import Credits
from scoring.errors import Impossible
from scoring.notation import read_rules, write_rules
from scoring.notation.fields import Fields, Json, without_blanks
from scoring.notation.ranking import CREDIT_FIELDS, read_credits, read_tiebreaks, write_credits
from scoring.ranking import USUAL_TIEBREAKS
from scoring.rules import Rules
from tournaments.formats import FORMATS
from tournaments.formats.planning import Format, Options
from tournaments.formats.ranks import Beaten, PerGroup, Portion, Ranks, Share, could_overlap, read_ranks, write_ranks
from tournaments.limits import MOST_TABLES

KEY_PATTERN = r"[A-Za-z0-9_-]{1,40}"
MOST_STAGES = 12
MOST_ROUNDS = 40
LONGEST_SERIES = 9
LONGEST_CLOCK, LONGEST_PART_CLOCK = 240, 720
LONGEST_STAGE_NAME = 40
LARGEST_GROUP = 40
MOST_MEETINGS = 4
MOST_DAYS_A_ROUND = 90
COMMON_FIELDS = ["key", "name", "format", "from", "ranks", "losers_of", "clock", "rules"]
RANKING_FIELDS = ["tiebreaks", *CREDIT_FIELDS]
USUAL_OPTIONS = {**asdict(Options()), "best_of": 1, "best_of_first": None}
OPTION_FIELDS = list(USUAL_OPTIONS)
# The other options are written only where they are not the usual.
ALWAYS_WRITTEN = ("best_of", "third_place", "second_final")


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
    tiebreaks: tuple[str, ...] = USUAL_TIEBREAKS
    credits: Credits = field(default_factory=Credits)

    @property
    def form(self) -> Format:
        return FORMATS[self.format]

    @property
    def is_for_losers(self) -> bool:
        return isinstance(self.ranks, Beaten)


class UnworkableStage(Impossible):
    """`reason` leaves out which stage it is about, for a form that shows it in the right place."""

    def __init__(self, position: int, reason: str) -> None:
        super().__init__(f"Stage {position + 1}: {reason}")
        self.position, self.reason = position, reason


def read_stages(data: object, rules: Rules) -> list[StagePlan]:
    if not isinstance(data, list) or not 1 <= len(data) <= MOST_STAGES:
        raise Impossible(f"“stages” must be a list of 1 to {MOST_STAGES} stages.")
    plans: list[StagePlan] = []
    for position, item in enumerate(data):
        try:
            plans.append(_read_stage(item, rules))
            _check_link(plans[-1], plans[:-1])
        except Impossible as error:
            raise UnworkableStage(position, str(error)) from None
    return plans


def write_stage(plan: StagePlan) -> Json:
    return without_blanks(
        {
            "key": plan.key,
            "name": plan.name,
            "format": plan.format,
            **write_options(plan.options, plan.format),
            "clock": plan.clock,
            "from": plan.source,
            "ranks": None if plan.is_for_losers else write_ranks(plan.ranks),
            "losers_of": [Beaten.FIRST_MATCH.value] if plan.is_for_losers else None,
            "tiebreaks": None if plan.tiebreaks == USUAL_TIEBREAKS else list(plan.tiebreaks),
            **write_credits(plan.credits),
            "rules": write_rules(plan.rules),
        }
    )


def _read_stage(data: object, rules: Rules) -> StagePlan:
    fields = Fields(data, "A stage", [*COMMON_FIELDS, *OPTION_FIELDS, *RANKING_FIELDS])
    key, name, form, source = (fields.given.get(each) for each in ("key", "name", "format", "from"))
    if not isinstance(key, str) or not re.fullmatch(KEY_PATTERN, key):
        raise Impossible("“key” must be up to 40 letters, digits and hyphens.")
    if name is not None and not (
        isinstance(name, str) and 1 <= len(name.strip()) <= LONGEST_STAGE_NAME and name.isprintable()
    ):
        raise Impossible(f"“name” must be up to {LONGEST_STAGE_NAME} characters on one line.")
    if not isinstance(form, str) or form not in FORMATS:
        raise Impossible(f"“format” must be one of: {', '.join(FORMATS)}.")
    if source is not None and not (isinstance(source, str) and source):
        raise Impossible("“from” must be the key of an earlier stage.")
    allowed = {*filter(FORMATS[form].takes, OPTION_FIELDS), *([] if FORMATS[form].is_knockout else RANKING_FIELDS)}
    for option in (*OPTION_FIELDS, *RANKING_FIELDS):
        if fields.given.get(option, False) is not False and option not in allowed:
            raise Impossible(f"The {form} format has no “{option}”.")
    if FORMATS[form].needs_rounds and "rounds" not in fields.given:
        raise fields.missing("rounds")
    plan = StagePlan(
        key=key,
        name=name.strip() if name else re.sub("[-_]", " ", key).capitalize(),
        format=form,
        options=read_options({name: value for name, value in fields.given.items() if name in allowed}),
        rules=read_rules(fields.given.get("rules", {}), over=rules),
        clock=fields.number("clock", 1, LONGEST_CLOCK),
        source=source,
        ranks=_read_who(fields.given),
        tiebreaks=read_tiebreaks(fields.given.get("tiebreaks")),
        credits=read_credits(fields.given),
    )
    _check_options(plan.options, plan.clock)
    return plan


def _read_who(given: Mapping[str, object]) -> Ranks | None:
    if "losers_of" not in given:
        return read_ranks(given.get("ranks", [1, None] if given.get("from") else None))
    if "ranks" in given:
        raise Impossible("Give either “ranks” or “losers_of”.")
    return read_ranks({"losers_of": given["losers_of"]})


def _check_options(options: Options, clock: int | None) -> None:
    if options.any_order and (clock or options.part_clock):
        raise Impossible("Matches that are played in any order are not called to tables, so they can have no clock.")
    if options.any_order and options.tables:
        raise Impossible("Matches that are played in any order are not called to tables, so they can be given none.")
    if options.starts_on and not options.days_a_round:
        raise Impossible("With a first day, say how many days each round has.")
    if clock and options.part_clock:
        raise Impossible("Choose a clock for each game or one for the whole part, and not both.")
    if options.level_games and not options.is_single_games:
        raise Impossible("A series needs a winner in every game, so only single games can end level.")


def _read_lengths(data: object, name: str) -> tuple[int, ...]:
    lengths: list[Any] = data if isinstance(data, list) else [data]
    if not 1 <= len(lengths) <= MOST_ROUNDS or any(
        type(length) is not int or length not in range(1, LONGEST_SERIES + 1, 2) for length in lengths
    ):
        raise Impossible(f"“{name}” must be an odd number up to {LONGEST_SERIES}, or a list of them.")
    return tuple(lengths)


def _read_tables(data: object) -> tuple[int, int] | None:
    match data:
        case None:
            return None
        case [int(first), int(last)] if 1 <= first <= last <= MOST_TABLES:
            return int(first), int(last)
    raise Impossible("“tables” must be a first and a last table, such as [1, 8].")


def _read_date(data: object) -> str | None:
    found = re.fullmatch(r"(2[0-9]{3})-(0[1-9]|1[0-2])-([0-9]{2})", data) if isinstance(data, str) else None
    if data is not None and not (found and 1 <= int(found[3]) <= monthrange(int(found[1]), int(found[2]))[1]):
        raise Impossible("“starts_on” must be a date, such as 2031-03-04.")
    return found[0] if found else None


def read_options(data: Mapping[str, object]) -> Options:
    fields = Fields({name: data.get(name) for name in OPTION_FIELDS}, "A stage", OPTION_FIELDS)
    first = _read_lengths(fields.given["best_of_first"], "best_of_first") if "best_of_first" in fields.given else ()
    return Options(
        rounds=fields.number("rounds", 1, MOST_ROUNDS),
        # Alone, [5, 3] means best of three for the rest, and [3] single games.
        best_of=_read_lengths(fields.given.get("best_of", first[-1] if len(first) > 1 else 1), "best_of"),
        best_of_first=first,
        level_games=bool(fields.flag("level_games")),
        part_clock=fields.number("part_clock", 1, LONGEST_PART_CLOCK),
        tables=_read_tables(fields.given.get("tables")),
        third_place=bool(fields.flag("third_place")),
        second_final=fields.flag("second_final") is not False,
        towns_apart=bool(fields.flag("towns_apart")),
        group_size=fields.number("group_size", 2, LARGEST_GROUP),
        meetings=fields.number("meetings", 1, MOST_MEETINGS) or 1,
        any_order=bool(fields.flag("any_order")),
        starts_on=_read_date(fields.given.get("starts_on")),
        days_a_round=fields.number("days_a_round", 1, MOST_DAYS_A_ROUND),
        least_games=fields.number("least_games", 1, MOST_ROUNDS),
    )


def write_options(options: Options, form: str) -> Json:
    best_of = list(options.best_of) if len(options.best_of) > 1 else options.best_of[0]
    lists = {"best_of_first": list(options.best_of_first) or None, "tables": options.tables and list(options.tables)}
    return {
        name: value
        for name, value in {**asdict(options), **lists, "best_of": best_of}.items()
        if FORMATS[form].takes(name) and (name in ALWAYS_WRITTEN or value != USUAL_OPTIONS[name])
    }


def _check_link(plan: StagePlan, earlier: Sequence[StagePlan]) -> None:
    if any(plan.key == other.key for other in earlier):
        raise Impossible(f"The key “{plan.key}” is used twice.")
    if not earlier:
        if plan.source or plan.ranks:
            raise Impossible("The first stage takes every entry, so it has no “from” or “ranks”.")
        return
    source = next((other for other in earlier if other.key == plan.source), None)
    if source is None or plan.ranks is None:
        raise Impossible("“from” must be the key of an earlier stage.")
    if plan.is_for_losers:
        _check_losers(plan, source, earlier)
    elif source.form.is_knockout:
        raise Impossible(
            f"“{source.name}” is a knockout, which ends with a champion. Only a bracket for its losers can follow it."
        )
    _check_partners(plan, source)
    _check_group_places(plan.ranks, source)
    for other in earlier:
        if other.source == plan.source and other.ranks and could_overlap(plan.ranks, other.ranks):
            raise Impossible(f"Its ranks overlap those of “{other.name}”, and a team can only play in one.")


def _check_losers(plan: StagePlan, source: StagePlan, earlier: Sequence[StagePlan]) -> None:
    if source.format != "single" or source.is_for_losers:
        raise Impossible(f"Losers can come only from a main single-elimination bracket, which “{source.name}” is not.")
    if not plan.form.is_bracket:
        raise Impossible("Those who lose their first match come one at a time, so they can only play a bracket.")
    if any(other.key == source.source and other.form.rotates_partners for other in earlier):
        raise Impossible(f"Players pair off for “{source.name}” alone, so it can have no bracket for its losers.")


def _check_partners(plan: StagePlan, source: StagePlan) -> None:
    if not source.form.rotates_partners:
        if plan.form.rotates_partners:
            raise Impossible(f"Partners cannot rotate after “{source.name}”, which is played in fixed teams.")
        return
    if not (plan.form.rotates_partners or plan.form.is_bracket):
        raise Impossible("After rotating partners, players either rotate again or pair off for a bracket.")
    if isinstance(plan.ranks, Share | Portion):
        raise Impossible("After rotating partners, say how many players go on.")
    if isinstance(plan.ranks, tuple) and plan.ranks[1]:
        players = plan.ranks[1] - plan.ranks[0] + 1
        if players < 4:
            raise Impossible("It takes four players to make a match.")
        if players % 2 and plan.form.is_bracket:
            raise Impossible(f"{players} players cannot pair off. Choose an even number.")


def _check_group_places(ranks: Ranks, source: StagePlan) -> None:
    if not isinstance(ranks, PerGroup):
        return
    if not (size := source.options.group_size):
        raise Impossible(f"“{source.name}” is not played in groups, so nobody can go on from each group.")
    if (lowest := ranks.last or ranks.first) > size:
        raise Impossible(f"Groups of {size} have no place {lowest}.")
