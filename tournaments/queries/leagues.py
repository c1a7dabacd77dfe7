"""How a league's players reach each other."""

from collections.abc import Collection

from players.people import Person
from tournaments.models import Member, Tournament


def shared_contacts(tournament: Tournament, entries: Collection[int]) -> dict[Member, Person]:
    """Of those who chose to. Never the roster's, since whoever hands out a team's card could choose for it."""
    given = {each.player_id: each for each in tournament.given_details.exclude(phone="", email="")}
    sharing = Member.objects.filter(entry__in=entries, shares_contact=True).select_related("player")
    return {
        member: Person(member.player.name, phone=told.phone, email=told.email)
        for member in sharing
        if (told := given.get(member.player_id))
    }
