"""What a team needs, in words."""

from typing import NamedTuple

from scoring.cut.needs import Need
from tournaments.models import Tournament
from tournaments.queries.prospects.reading import prospect_of
from tournaments.queries.standings import Row, Standings

BASIS = "Chances come from playing out the games left, from their scores now, with all teams taken as equal."
# For the team itself, and in brief for a list.
WORDS = {
    Need.NOTHING: ("You are through", "Through"),
    Need.WIN_OR_SCORE: ("Win, or score {figure}, and you are through", "Sure with a win or {figure} {scoring}"),
    Need.WIN: ("Win and you are through", "Sure with a win"),
    Need.WIN_BY: ("Win by {target}–{figure} or better and you are through", "Sure with {target}–{figure} or better"),
    Need.HELP: ("You need help from other tables", "Needs help"),
    Need.OUT: ("You cannot make the cut", "Out"),
    Need.OPEN: ("It depends on your score, and on other tables", ""),
    Need.OTHERS: ("It depends on other tables", ""),
}


class Said(NamedTuple):
    """`chance` is blank where the outcome is certain."""

    need: Need
    sentence: str
    brief: str
    chance: str


def say_prospect(row: Row, table: Standings, tournament: Tournament) -> Said | None:
    if (found := prospect_of(row, table, tournament)) is None:
        return None
    rules = table.stage.rules
    scoring = str(rules.scoring).removesuffix("s" * (found.figure == 1))
    sentence, brief = (
        each.format(figure=found.figure, target=rules.target, scoring=scoring) for each in WORDS[found.need]
    )
    return Said(found.need, sentence, brief, "" if found.need in (Need.NOTHING, Need.OUT) else _roughly(found.chance))


def any_prospects(table: Standings, tournament: Tournament) -> bool:
    return any(prospect_of(row, table, tournament) for row in table.rows)


def _roughly(chance: float) -> str:
    """An estimate never reads as a certainty."""
    if not 0.05 <= chance <= 0.95:
        return "under 5%" if chance < 0.05 else "over 95%"
    return f"{5 * round(20 * chance)}%"
