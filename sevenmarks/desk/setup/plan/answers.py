"""From a part's answers to its stage, and back."""

from collections.abc import Sequence
from typing import Any

from scoring.notation.fields import Json, without_blanks
from scoring.notation.ranking import NOTHING
from scoring.ranking import LOT, RULING
from sevenmarks.desk.setup.plan.part_form import (
    BY_GROUP,
    BY_RANK,
    BY_RESULTS,
    BY_SHARE,
    LOSERS,
    PLAIN_OPTIONS,
    PartForm,
)
from tournaments.formats import FORMATS
from tournaments.formats.ranks import Beaten, PerGroup, Portion, Ranks, Share, write_ranks
from tournaments.formats.stages import (
    StagePlan,
)


def as_stage(part: PartForm, earlier: Sequence[Json]) -> Json:
    """As the API would be sent it."""
    typed, form = part.cleaned_data, FORMATS[part.cleaned_data["format"]]
    stage = {"key": part.key, "name": typed["name"], "format": form.key, "clock": typed["clock"]}
    stage |= {name: typed[name] for name in PLAIN_OPTIONS if name in form.options}
    lengths = [typed[f"best_of_{back}"] or typed["best_of"] for back in part.rounds_back]
    while lengths and lengths[-1] == typed["best_of"]:
        lengths.pop()
    stage["best_of"] = [*lengths, typed["best_of"]]
    first = [typed[f"first_round_{index}"] for index in part.rounds_on]
    while first and not first[-1]:
        first.pop()
    stage["best_of_first"] = [games or typed["best_of"] for games in first] or None
    stage["tables"] = typed["first_table"] and [typed["first_table"], typed["last_table"]]
    stage |= {name: typed[name] for name in ("part_clock", "level_games") if form.takes(name)}
    if not part.is_first:
        siblings = [each["ranks"] for each in earlier if each.get("from") == typed["source"]]
        stage |= {"from": typed["source"], "ranks": _ranks(typed, siblings)}
    return without_blanks(stage if form.is_knockout else stage | _ranking(typed))


def _ranks(typed: Json, siblings: Sequence[Any]) -> object:
    who, span = typed["who"], [typed["first"], typed["last"]]
    if who == LOSERS:
        return write_ranks(Beaten.FIRST_MATCH)
    if who == BY_SHARE:
        return {"share": [typed["share"]] * 2, "of": typed["shares"]}
    if who != Share.REST:
        return {BY_RANK: span, BY_GROUP: {"per_group": span}}.get(who, who)
    match siblings:
        case []:
            return [1, None]
        case [*_, {"per_group": [_, int(last)]}]:
            return {"per_group": [last + 1, None]}
        case [*_, {"share": [_, int(last)], "of": int(of)}] if last < of:
            return {"share": [last + 1, of], "of": of}
        case [*_, [_, int(last)]]:
            return [last + 1, None]
    return who


def _ranking(typed: Json) -> Json:
    order = sorted((name for name in BY_RESULTS if typed[f"rank_{name}"]), key=lambda name: typed[f"rank_{name}"])
    bye, forfeit = (
        None if typed[f"{what}_for"] is None else [typed[f"{what}_for"], typed[f"{what}_against"]]
        for what in ("bye", "forfeit")
    )
    return {
        "tiebreaks": [*order, *[RULING] * typed["ruling"], LOT],
        "capped": typed["capped"],
        "bye": NOTHING if typed["bye_is_nothing"] else bye,
        "forfeit": forfeit,
    }


def answers_for(plan: StagePlan, earlier: Sequence[StagePlan]) -> Json:
    """What the form shows for a stage."""
    *lengths, usual = plan.options.best_of
    answers = {
        "name": plan.name,
        "format": plan.format,
        "source": plan.source,
        "clock": plan.clock,
        "best_of": usual,
        "ruling": RULING in plan.tiebreaks,
        "capped": plan.credits.capped,
        "bye_is_nothing": not plan.credits.bye_counts,
    }
    answers |= {name: getattr(plan.options, name) for name in (*PLAIN_OPTIONS, "part_clock", "level_games")}
    answers |= dict(zip(("first_table", "last_table"), plan.options.tables or (), strict=False))
    answers |= {f"first_round_{index}": length for index, length in enumerate(plan.options.best_of_first)}
    answers |= {f"best_of_{back}": length for back, length in enumerate(lengths)}
    answers |= {f"rank_{name}": turn for turn, name in enumerate(plan.tiebreaks, start=1)}
    for what, credit in (("bye", plan.credits.bye), ("forfeit", plan.credits.forfeit)):
        answers |= dict(zip((f"{what}_for", f"{what}_against"), credit or (), strict=False))
    above = [each.ranks for each in earlier if each.source == plan.source]
    return answers | (_who(plan.ranks, above[-1] if above else None) if plan.ranks else {})


def _who(ranks: Ranks, above: Ranks | None) -> Json:
    if isinstance(ranks, Share):
        return {"who": ranks.value}
    if isinstance(ranks, Beaten):
        return {"who": LOSERS}
    if isinstance(ranks, Portion):
        return {
            "who": BY_SHARE if ranks.first == ranks.last else Share.REST.value,
            "share": ranks.first,
            "shares": ranks.of,
        }
    first, last = _span(ranks)
    is_the_rest = last is None and type(above) is type(ranks) and (_span(above)[1] or 0) + 1 == first
    who = Share.REST.value if is_the_rest else BY_GROUP if isinstance(ranks, PerGroup) else BY_RANK
    return {"who": who, "first": first, "last": last}


def _span(ranks: Ranks | None) -> tuple[int | None, int | None]:
    if isinstance(ranks, PerGroup):
        return ranks.first, ranks.last
    return ranks if isinstance(ranks, tuple) else (None, None)
