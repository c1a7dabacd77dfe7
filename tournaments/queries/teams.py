"""Entries, as anyone may see them and as the desk does."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet

from players.names import fold, sort_key
from players.people import NewTeam
from tournaments.formats.wording import listed
from tournaments.models import Entry, Member, Single, Tournament
from tournaments.namesakes import with_distinction
from tournaments.queries import often

Partnership = tuple[str, ...]


@dataclass(frozen=True)
class Team:
    """Only what is public: no key, code or contact details."""

    id: int
    number: int
    short_name: str
    players: tuple[str, ...]
    hometown: str
    is_withdrawn: bool
    is_disqualified: bool = False
    fixed_table: int | None = None
    distinction: str = ""

    @property
    def name(self) -> str:
        """No other team of its event is shown by the same."""
        return with_distinction(self.short_name, self.distinction)

    @property
    def number_tag(self) -> str:
        """To go beside the name, unless that has the number in it."""
        return "" if self.distinction else f"#{self.number}"

    @property
    def player_names(self) -> str:
        """Blank for one player, whose name is not said twice."""
        return "" if self.players == (self.short_name,) else " and ".join(self.players)

    @property
    def byline(self) -> str:
        """Who and where from, to go under the name."""
        return ", ".join(filter(None, (self.player_names, self.hometown)))

    def answers_to(self, search: str) -> bool:
        words = fold(search).split()
        if len(words) == 1 and words[0].isdecimal():
            return words[0].lstrip("0") == str(self.number)
        known = sort_key(" ".join((self.name, *self.players, self.hometown)))
        return all(sort_key(word) in known for word in words)


def teams(tournament_id: int, only: Collection[int] | None = None) -> dict[int, Team]:
    """By id, in order of number."""
    people: dict[tuple[int, int, str, int | None, bool, int | None, str], list[tuple[str, str]]] = defaultdict(list)
    for row in often.members(tournament_id, None if only is None else list(only)):
        people[row[:7]].append(row[7:])
    return {
        pk: Team(
            id=pk,
            number=number,
            short_name=name,
            players=tuple(player for player, _ in players),
            hometown=" / ".join(dict.fromkeys(town for _, town in players if town)),
            is_withdrawn=withdrawn_in is not None,
            is_disqualified=is_disqualified,
            fixed_table=fixed_table,
            distinction=distinction,
        )
        for (pk, number, name, withdrawn_in, is_disqualified, fixed_table, distinction), players in people.items()
    }


def name_entry(entry: Entry) -> str:
    """“Team 4”, or where partners rotate, “Player 4”."""
    return f"{entry.tournament.noun.capitalize()} {entry.number}"


def name_in_full(entry: Entry) -> str:
    """“team 4, Novak & Kubena”, for a line of history."""
    return f"{entry.tournament.noun} {entry.number}, {entry.name}"


def name_numbers(numbers: Sequence[int]) -> str:
    """“team 4”, or “teams 4, 9 and 12”."""
    return f"team{'s' * (len(numbers) > 1)} {listed(numbers)}"


def is_drawn(tournament: Tournament) -> bool:
    return tournament.stages.exclude(drawn_at=None).exists()


def entries_to_draw(tournament: Tournament) -> QuerySet[Entry]:
    entered = tournament.entries.filter(withdrawn_in=None).order_by("number")
    return entered.exclude(checked_in_at=None) if tournament.uses_check_in else entered


def entries_with_players(tournament: Tournament) -> QuerySet[Entry]:
    """For the desk and for team cards: these carry keys and contact details."""
    members = Prefetch("members", Member.objects.select_related("player"))
    return tournament.entries.prefetch_related(members).order_by("number")


def singles_of(tournament: Tournament) -> QuerySet[Single]:
    return tournament.singles.select_related("player")


def players_in(tournament: Tournament, *, with_withdrawn: bool = True) -> set[int]:
    """Those who are in a team, and those who wait for a partner."""
    members = Member.objects.filter(entry__tournament=tournament)
    if not with_withdrawn:
        members = members.filter(entry__withdrawn_in=None)
    return {*members.values_list("player", flat=True), *tournament.singles.values_list("player", flat=True)}


def members_playing(tournament: Tournament) -> QuerySet[Member]:
    """A player whose team has withdrawn is free to enter with someone else."""
    return Member.objects.filter(entry__tournament=tournament, entry__withdrawn_in=None)


def players_in_teams(tournament: Tournament) -> set[int]:
    return set(members_playing(tournament).values_list("player", flat=True))


def partnership(team: NewTeam) -> Partnership:
    return tuple(sorted(fold(person.name) for person in team.players))


def entered_partnerships(tournament: Tournament) -> dict[Partnership, int]:
    return {names: numbers[0] for names, numbers in numbers_by_partnership(tournament).items()}


def numbers_by_partnership(tournament: Tournament) -> dict[Partnership, list[int]]:
    """The number of each team, under its players' names in either order."""
    names = defaultdict(list)
    # A team that was split stays only for its history, while its players are in the hat or in other teams.
    moved_on = Q(player__in=tournament.singles.values("player")) | Q(
        player__in=members_playing(tournament).values("player")
    )
    split = Member.objects.filter(moved_on, entry__tournament=tournament, entry__withdrawn_in__isnull=False)
    members = Member.objects.filter(entry__tournament=tournament).exclude(
        entry__in=split.filter(entry__entrants=None).values("entry")
    )
    for number, name in members.values_list("entry__number", "player__folded_name"):
        names[number].append(name)
    numbers = defaultdict(list)
    for number, players in sorted(names.items()):
        numbers[tuple(sorted(players))].append(number)
    return dict(numbers)


def where_is(tournament: Tournament, name: str, *, or_in_the_hat: bool) -> str:
    """Where someone of that name already is, such as “in team 3”. Blank if nobody is."""
    if member := members_playing(tournament).filter(player__folded_name=fold(name)).select_related("entry").first():
        return f"in {tournament.noun} {member.entry.number}"
    is_waiting = or_in_the_hat and tournament.singles.filter(player__folded_name=fold(name)).exists()
    return "waiting for a partner" * is_waiting
