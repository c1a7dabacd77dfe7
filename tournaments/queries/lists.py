"""What entering a list would do: which teams are new, and which players the director should look at."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum

from players import roster
from players.duplicates import NameIndex
from players.entry_lists import Fate, RowFate
from players.models import Player
from players.names import fold, fold_town
from players.people import ListedTeam, NewTeam, Person
from scoring.money import dollars
from tournaments.models import Entry, PaidBy, Tournament
from tournaments.queries.money import purse_of
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.roster import roster_behind
from tournaments.queries.teams import Partnership, members_playing, numbers_by_partnership, partnership

HOW = r"(cash|card|venmo|paypal|zelle|(check|ck)( ?#? ?[0-9]+)?)"
SAYS_PAID = re.compile(rf"yes|y|x|true|1|[✓✔]|(paid|pd)( (by )?{HOW})?|{HOW}", re.IGNORECASE)
METHODS = {PaidBy.CASH: "cash", PaidBy.CHECK: "ck", PaidBy.CARD: "card|venmo|paypal|zelle"}
AMOUNT = re.compile(r"(?:(?:paid|pd) )?\$? ?([0-9]{1,7}(?:\.[0-9]{1,2})?)", re.IGNORECASE)
SAYS_UNPAID = re.compile(r"no|n|false|unpaid|not paid|not yet|[-–]", re.IGNORECASE)


class Outcome(StrEnum):
    NEW = "new"
    ENTERED = "entered"
    REPEAT = "repeat"
    WITHDRAWN = "withdrawn"
    SINGLE = "single"


@dataclass
class Line:
    row: int
    team: NewTeam
    outcome: Outcome
    # Why it is skipped.
    reason: str = ""
    # Its filled cells in the “Paid” column.
    paid: Sequence[str] = ()
    # The entry that it already is, if no money has ever been recorded for that and it owes the usual fee.
    unpaid: Entry | None = None
    returning: int = 0
    queries: list[str] = field(default_factory=list)

    @property
    def is_new(self) -> bool:
        return self.outcome is Outcome.NEW

    @property
    def takes_a_fee(self) -> bool:
        return self.is_new or self.unpaid is not None

    @property
    def method(self) -> PaidBy | None:
        """Where its cells name one way of paying."""
        said = " ".join(filter(SAYS_PAID.fullmatch, self.paid)).lower()
        named = [method for method, words in METHODS.items() if re.search(words, said)]
        return named[0] if len(named) == 1 else None

    @property
    def name(self) -> str:
        return self.team.shown_name


def sift(tournament: Tournament, listed: Sequence[ListedTeam], different_rows: Collection[int] = ()) -> list[Line]:
    """The nth different team of the same names is new only if fewer than n such teams are entered."""
    entered, size, lines = numbers_by_partnership(tournament), players_in_an_entry(tournament), []
    here = set(tournament.singles.values_list("player__folded_name", flat=True))
    here |= set(members_playing(tournament).values_list("player__folded_name", flat=True))
    teams = (each.team for each in listed if len(each.team.players) == size and not each.is_withdrawn)
    here |= {name for team in teams for name in partnership(team)}
    # For each pair of names, the first row and the towns of each team that has them.
    seen: dict[Partnership, dict[int, set[str]]] = defaultdict(dict)
    owing = tournament.entries.filter(payments=None, own_fee_cents=None, withdrawn_in=None)
    unpaid = {entry.number: entry for entry in owing} if any(each.paid for each in listed) else {}
    for each in listed:
        names, number = partnership(each.team), 0
        earlier, numbers = seen[names], entered.get(names, [])
        towns = {fold_town(person.hometown) for person in each.team.players} - {""}
        # A town tells two rows apart only where both give one.
        same = next((row for row, theirs in earlier.items() if towns <= theirs or theirs <= towns), None)
        if each.is_withdrawn:
            outcome, reason = Outcome.WITHDRAWN, "Marked as withdrawn"
        elif len(names) < size:
            is_here = names[0] in here
            outcome, reason = (Outcome.ENTERED, "Is in a team, or in the hat") if is_here else (Outcome.SINGLE, "")
            here.add(names[0])
        elif same and each.row not in different_rows:
            outcome, reason = Outcome.REPEAT, f"The same names as row {same}"
            earlier[same] |= towns
        else:
            outcome, reason = Outcome.NEW, ""
            if len(earlier) < len(numbers):
                number = numbers[len(earlier)]
                outcome, reason = Outcome.ENTERED, f"Already entered, as {tournament.noun} {number}"
            earlier[each.row] = towns
        lines.append(Line(each.row, each.team, outcome, reason, each.paid, unpaid.get(number)))
    return lines


def fates(rows: Sequence[RowFate], lines: Sequence[Line]) -> list[RowFate]:
    """As read, except that a row is passed over if this event has no use for anyone on it."""
    own = defaultdict(list)
    for line in lines:
        own[line.row].append(line)
    result = []
    for each in rows:
        theirs = own[each.partner_row or each.row]
        skipped = " ".join(f"{line.reason}." for line in theirs if line.reason)
        if skipped and all(line.reason for line in theirs):
            result.append(replace(each, fate=Fate.PASSED_OVER, why=skipped))
        else:
            result.append(replace(each, why=f"{each.why} One is skipped: {skipped}") if skipped else each)
    return result


def paid_ahead(lines: Sequence[Line], fee: int) -> list[int]:
    """The cents to record for each line. A figure above the fee, such as a check's number, is the fee."""
    return [min(fee, _cents_in(line.paid, fee)) if line.takes_a_fee else 0 for line in lines]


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
    size, fee = players_in_an_entry(tournament), purse_of(tournament).fee_cents
    for line in lines:
        line.queries += _about_the_fee(line, size, fee)
    return lines


def _about_the_fee(line: Line, size: int, fee: int) -> list[str]:
    is_alone = len(line.team.players) < size and line.outcome is not Outcome.WITHDRAWN
    unclear = [cell for cell in line.paid if line.takes_a_fee and not _is_understood(cell)]
    unclear += [cell for cell in line.paid if is_alone and not SAYS_UNPAID.fullmatch(cell)]
    queries = [f"“{cell[:40]}” is not taken as paid." for cell in unclear]
    if fee and line.takes_a_fee and (cents := _cents_in(line.paid, fee)) > fee:
        queries.append(f"{dollars(cents)} is more than the fee, so only {dollars(fee)} is taken as paid.")
    return queries


class _Others:
    """The roster, less those whom the list has already claimed."""

    def __init__(self, club_id: int, claimed: Collection[int]) -> None:
        everyone = Player.objects.filter(club_id=club_id).values_list("pk", "name", "hometown")
        self.known = {pk: (name, town) for pk, name, town in everyone if pk not in claimed}
        self.index = NameIndex((pk, name) for pk, (name, _) in self.known.items())

    def like(self, person: Person) -> str:
        found = [" of ".join(filter(None, self.known[pk])) for pk in self.index.like(person.name)]
        return " or ".join(found[:3])
