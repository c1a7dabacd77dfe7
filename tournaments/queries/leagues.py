"""How a league's players reach each other."""

from collections import defaultdict
from collections.abc import Collection

from players.people import Person
from tournaments.models import Member, Tournament


def shared_contacts(tournament: Tournament, entries: Collection[int]) -> dict[int, list[Person]]:
    """By entry, of those who chose to. What the event was told comes before the roster."""
    found = defaultdict(list)
    sharing = list(Member.objects.filter(entry__in=entries, shares_contact=True).select_related("player"))
    told = {it.player_id: it for it in tournament.given_details.filter(player__in=[it.player_id for it in sharing])}
    for member in sharing:
        player, given = member.player, told.get(member.player_id)
        phone, email = (given and given.phone) or player.phone, (given and given.email) or player.email
        if phone or email:
            found[member.entry_id].append(Person(player.name, phone=phone, email=email))
    return found
