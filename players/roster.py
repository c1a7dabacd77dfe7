"""Putting people on a club's roster."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from players.models import Player
from players.names import fold
from players.people import Person

# Under SQLite's limit on the variables in one statement.
NAMES_PER_QUERY = 900


def enrol(club_id: int, people: Sequence[Person], *, already_playing: Collection[int] = ()) -> list[Player]:
    """One player for each person. A namesake is taken to be the same person only if nothing says otherwise."""
    namesakes = _namesakes(club_id, people)
    taken = set(already_playing)
    players = []
    for person in people:
        fitting = [each for each in namesakes[fold(person.name)] if each.pk not in taken and _could_be(each, person)]
        player = fitting[0] if len(fitting) == 1 else Player(club_id=club_id)
        taken.add(player.pk)
        player.name, player.folded_name = person.name, fold(person.name)
        player.hometown = person.hometown or player.hometown
        player.phone = person.phone or player.phone
        player.email = person.email or player.email
        players.append(player)
    Player.objects.bulk_update([player for player in players if player.pk], ["name", "hometown", "phone", "email"])
    Player.objects.bulk_create([player for player in players if not player.pk])
    return players


def person_of(player: Player) -> Person:
    return Person(player.name, player.hometown, player.phone, player.email)


def correct(player: Player, person: Person) -> None:
    player.name, player.folded_name = person.name, fold(person.name)
    player.hometown, player.phone, player.email = person.hometown, person.phone, person.email
    player.save()


def _namesakes(club_id: int, people: Sequence[Person]) -> dict[str, list[Player]]:
    names = sorted({fold(person.name) for person in people})
    found = defaultdict(list)
    for start in range(0, len(names), NAMES_PER_QUERY):
        for player in Player.objects.filter(club_id=club_id, folded_name__in=names[start : start + NAMES_PER_QUERY]):
            found[player.folded_name].append(player)
    return found


def _could_be(player: Player, person: Person) -> bool:
    details = ((player.hometown, person.hometown), (player.email, person.email))
    return all(not known or not given or fold(known) == fold(given) for known, given in details)
