"""Rulings on ties, as the desk types them: a number beside each team."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from players.names import tidy
from scoring.ranking import RULING
from tournaments.models.results import LONGEST_REASON
from tournaments.queries.standings import Cut, Row, Standings
from tournaments.refusals import BadInput

# By the tie's first team and its size, since one team can be in a tie within its group and in one across groups.
PLACE = re.compile(r"place-(?P<tie>[0-9]{1,9}-[0-9]{1,9})-(?P<team>[0-9]{1,9})")


@dataclass(frozen=True)
class TieBoxes:
    """Each row comes with its box's name, and what was typed there."""

    key: str
    rows: Sequence[tuple[Row, str, str]]
    reason: str
    rooms: Sequence[tuple[Cut, int]]

    @property
    def first(self) -> Row:
        return self.rows[0][0]

    @property
    def is_ruled(self) -> bool:
        return any(row.ahead_on == RULING for row, *_ in self.rows)


def ties_to_number(
    ties: Sequence[Sequence[Row]], typed: Mapping[str, str] = {}, at_cut_of: Standings | None = None
) -> list[TieBoxes]:
    found = []
    for tie in ties:
        key = f"{min(row.team.number for row in tie)}-{len(tie)}"
        names = (f"place-{key}-{row.team.number}" for row in tie)
        rows = [(row, name, typed.get(name, "")) for row, name in zip(tie, names, strict=True)]
        found.append(TieBoxes(key, rows, typed.get(f"reason-{key}", ""), at_cut_of.room_for(tie) if at_cut_of else ()))
    return found


def rulings_in(typed: Mapping[str, str]) -> list[tuple[list[int], str]]:
    """For each tie that was numbered, its teams with the best first, and the reason."""
    places: dict[str, dict[int, str]] = defaultdict(dict)
    for name in typed:
        if (box := PLACE.fullmatch(name)) and (place := typed[name].strip()):
            places[box["tie"]][int(box["team"])] = place
    rulings = []
    for key, own in places.items():
        if set(own.values()) != {str(place) for place in range(1, len(own) + 1)}:
            raise BadInput("bad_order", "Number them 1, 2 and so on, best first, with no number used twice.")
        order = sorted(own, key=lambda number: int(own[number]))
        rulings.append((order, tidy(typed.get(f"reason-{key}", ""))[:LONGEST_REASON]))
    return rulings
