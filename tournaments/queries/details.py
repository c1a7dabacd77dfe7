"""Players' details as one event knows them, and where those differ from the roster's."""

from dataclasses import dataclass

from players.models import Player, User
from players.names import fold_town, in_usual_case
from players.people import Person
from players.roster import DETAILS, person_of
from tournaments.models import GivenDetails, Tournament
from tournaments.queries.access import keeps_roster


@dataclass(frozen=True)
class Details:
    """What one director may see. Someone invited to the event gets only the contact details that were given for it."""

    given: dict[int, GivenDetails]
    sees_roster: bool

    def of(self, player: Player) -> Person:
        given = self.given.get(player.pk) or GivenDetails()
        if not self.sees_roster:
            return Person(player.name, player.hometown, given.phone, given.email)
        return Person(player.full_name, player.hometown, given.phone or player.phone, given.email or player.email)


def details_for(user: User | None, tournament: Tournament) -> Details:
    return Details({each.player_id: each for each in tournament.given_details.all()}, keeps_roster(user, tournament))


def address_of(player: Player, tournament_id: int) -> str:
    """Where the event's letters to them go."""
    given = player.given_details.filter(tournament=tournament_id).last()
    return (given and given.email) or player.email


def differing(player: Player, given: Person | GivenDetails) -> list[str]:
    """The details that were given and are not the roster's. Haste with capitals or punctuation is no difference."""

    def digits(phone: str) -> str:
        return "".join(filter(str.isdecimal, phone))[-10:]

    is_same = {
        "name": given.name == player.full_name
        or (
            given.name.casefold() == player.full_name.casefold() and player.full_name == in_usual_case(player.full_name)
        ),
        "hometown": fold_town(given.hometown) == fold_town(player.hometown),
        "phone": bool(player.phone) and digits(given.phone) == digits(player.phone),
        "email": given.email.casefold() == player.email.casefold(),
    }
    return [name for name in DETAILS if getattr(given, name) and not is_same[name]]


@dataclass(frozen=True)
class Difference:
    given: GivenDetails
    # The detail's name, what the roster has, and what was given.
    details: list[tuple[str, str, str]]


def differences_waiting(club_id: int) -> list[Difference]:
    waiting = GivenDetails.objects.filter(player__club_id=club_id, is_waiting=True)
    found = (_difference(each) for each in waiting.select_related("player", "tournament"))
    return [each for each in found if each.details]


def _difference(given: GivenDetails) -> Difference:
    player = given.player
    known = person_of(player)
    return Difference(given, [(name, getattr(known, name), getattr(given, name)) for name in differing(player, given)])
