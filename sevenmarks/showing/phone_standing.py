"""Where a team stands, in a sentence or two."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import ordinal

from tournaments.formats.wording import counted
from tournaments.queries.phones import Standing
from tournaments.queries.standings import Cut


def describe_standing(standing: Standing) -> str:
    table, row = standing.table, standing.row
    if row.team.is_withdrawn:
        return "Withdrawn. Ask at the desk if that is wrong."
    if table.stage.is_knockout and not table.stage.is_bracket:
        if row.rank:
            return f"Finished {ordinal(row.rank)}."
        return {0: "Still in, with no losses.", 1: "Still in, with one loss."}.get(row.record.losses, "Out.")
    if table.stage.is_bracket:
        where = f"the {table.stage.name}" if table.stage.source_id else "the bracket"
        return f"Finished {ordinal(row.rank)} in {where}." if row.rank else f"Still in {where}, seeded {row.seed}."
    if table.too_few_games and not table.is_provisional and (placed := table.place_of(row.team.id)):
        why = ", with too few games for a prize" * (row.team.id in table.too_few_games)
        return f"{ordinal(placed.rank)} of {len(table.rows)}{why}."
    table, row = next((each, own) for each in table.tables if (own := each.row_of(row.team.id)))
    cut = table.lines[min(table.lines)] if table.lines else None
    if not row.record.results:
        return _who_goes_on(cut) if cut else ""
    level = table.positions_at(row.rank)
    place = f"{'Tied for ' if len(level) > 1 else ''}{ordinal(row.rank)} of {len(table.rows)}"
    place += f" in group {table.group}" if table.group else ""
    place += " so far" if table.is_provisional else ""
    if cut is None:
        return f"{place}."
    if row.team.id in standing.table.crossed and not row.sent_on:
        return f"{place}, but the places after the cut have been given to others. Ask at the desk if that is wrong."
    if level[0] > max(table.lines):
        cut = table.lines[max(table.lines)]
    if row.is_through:
        return f"{place}, and sure of a place in the {cut.stage.name}."
    return f"{place}, {_against(cut, level)} the cut. {_who_goes_on(cut)}"


def _who_goes_on(cut: Cut) -> str:
    who = "The top team goes" if cut.last == 1 else f"The top {cut.last} go"
    who = f"Ranks {cut.first} to {cut.last} go" if cut.first > 1 else who
    return f"{who} on to the {cut.stage.name}."


def _against(cut: Cut, places: Sequence[int]) -> str:
    if places[-1] <= cut.last:
        return "above"
    short = places[0] - cut.last
    return f"{counted(short, 'place')} below" if short > 0 else "right at"
