"""What entering a list would do: which teams are new, and which players the director should look at."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from players import roster
from players.duplicates import NameIndex
from players.models import Player
from players.names import fold
from players.people import ListedTeam, NewTeam, Person
from tournaments.models import Tournament
from tournaments.queries.roster import roster_behind
from tournaments.queries.teams import Partnership, members_playing, numbers_by_partnership, partnership

HOW = r"(cash|card|venmo|paypal|zelle|(check|ck)( ?#? ?[0-9]+)?)"
SAYS_PAID = re.compile(rf"yes|y|x|true|1|[✓✔]|(paid|pd)( (by )?{HOW})?|{HOW}", re.IGNORECASE)
AMOUNT = re.compile(r"(?:(?:paid|pd) )?\$? ?([0-9]{1,7}(?:\.[0-9]{1,2})?)", re.IGNORECASE)
SAYS_UNPAID = re.compile(r"no|n|false|unpaid|not paid|not yet|[-–]", re.IGNORECASE)


class Outcome(StrEnum):
    NEW = "new"
    ENTERED = "entered"
    REPEAT = "repeat"
    WITHDRAWN = "withdrawn"


@dataclass
class Line:
    row: int
    team: NewTeam
    outcome: Outcome
    # Why it is skipped.
    reason: str = ""
    returning: int = 0
    queries: list[str] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return self.outcome is Outcome.NEW

    @property
    def name(self) -> str:
        return self.team.shown_name


def sift(tournament: Tournament, listed: Sequence[ListedTeam], different_rows: Collection[int] = ()) -> list[Line]:
    """The nth different team of the same names is new only if fewer than n such teams are entered."""
    entered, lines = numbers_by_partnership(tournament), []
    seen: dict[Partnership, dict[object, int]] = defaultdict(dict)
    for each in listed:
        names = partnership(each.team)
        earlier, numbers = seen[names], entered.get(names, [])
        towns = frozenset(fold(person.hometown) for person in each.team.players) - {""}
        # Where a row gives no town, nothing tells it from the first of its names.
        identity = each.row if each.row in different_rows else towns if towns or not earlier else next(iter(earlier))
        if each.is_withdrawn:
            lines.append(Line(each.row, each.team, Outcome.WITHDRAWN, "Marked as withdrawn"))
        elif identity in earlier:
            lines.append(Line(each.row, each.team, Outcome.REPEAT, f"The same names as row {earlier[identity]}"))
        else:
            if len(earlier) < len(numbers):
                reason = f"Already entered, as {tournament.noun} {numbers[len(earlier)]}"
                lines.append(Line(each.row, each.team, Outcome.ENTERED, reason))
            else:
                lines.append(Line(each.row, each.team, Outcome.NEW))
            earlier[identity] = each.row
    return lines


def paid_ahead(listed: Sequence[ListedTeam], lines: Sequence[Line], fee: int) -> dict[int, int]:
    """The cents that each new row says were paid. A figure above the fee, such as a check's number, is the fee."""
    new = {line.row for line in lines if line.is_new}
    paid = {each.row: min(fee, _cents_in(each.paid, fee)) for each in listed if each.row in new}
    return {row: cents for row, cents in paid.items() if cents}


def _cents_in(cells: Sequence[str], fee: int) -> int:
    """Where both partners' rows say something, each speaks for half the fee."""
    amounts = (AMOUNT.fullmatch(cell) for cell in cells if not SAYS_PAID.fullmatch(cell))
    shares = sum(bool(SAYS_PAID.fullmatch(cell)) for cell in cells)
    return (shares and fee * shares // len(cells)) + sum(int(Decimal(each[1]) * 100) for each in amounts if each)


def _is_understood(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (SAYS_PAID, SAYS_UNPAID, AMOUNT))


def examine(tournament: Tournament, listed: Sequence[ListedTeam], different_rows: Collection[int] = ()) -> list[Line]:
    """As `sift`, with each new team's players checked against the event, the rest of the list and the roster."""
    lines = sift(tournament, listed, different_rows)
    people = [(line, person) for line in lines if line.is_new for person in line.team.players]
    playing = list(members_playing(tournament).values_list("player", "player__folded_name", "entry__number"))
    places = {name: f"{tournament.noun} {number}" for _, name, number in playing}
    club_id = roster_behind(tournament)
    fitting = roster.candidates(club_id, [person for _, person in people], {pk for pk, *_ in playing})
    returning = {players[0].pk for players in fitting if len(players) == 1}
    others = _Others(club_id, returning)
    for (line, person), players in zip(people, fitting, strict=True):
        name = fold(person.name)
        line.returning += len(players) == 1
        if name in places:
            line.queries.append(f"{person.name} is also in {places[name]}, and is taken for a different person.")
        elif len(players) != 1 and (like := others.like(person)):
            line.queries.append(f"{person.name} is added as someone new, but may be {like} on the roster.")
        places.setdefault(name, f"row {line.row}")
    for line, each in zip(lines, listed, strict=True):
        unclear = [cell for cell in each.paid if line.is_new and not _is_understood(cell)]
        line.queries += [f"“{cell[:40]}” is not taken as paid." for cell in unclear]
    return lines


class _Others:
    """The roster, less those whom the list has already claimed."""

    def __init__(self, club_id: int, claimed: Collection[int]) -> None:
        everyone = Player.objects.filter(club_id=club_id).values_list("pk", "name", "hometown")
        self.known = {pk: (name, town) for pk, name, town in everyone if pk not in claimed}
        self.index = NameIndex((pk, name) for pk, (name, _) in self.known.items())

    def like(self, person: Person) -> str:
        found = [" of ".join(filter(None, self.known[pk])) for pk in self.index.like(person.name)]
        return " or ".join(found[:3])
