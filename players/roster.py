"""Putting people on a club's roster."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import uuid4

from players.models import Player
from players.names import fold, in_usual_case, sort_key
from players.people import Person

# Under SQLite's limit on the variables in one statement.
NAMES_PER_QUERY = 900
DETAILS = ("name", "hometown", "phone", "email")


def enrol(club_id: int, people: Sequence[Person], *, already_playing: Collection[int] = ()) -> list[Player]:
    """One player for each person: a returning one, with any details that were given, or a new one."""
    players = find_or_add(club_id, people, already_playing=already_playing)
    update_details(players, people)
    return players


def find_or_add(club_id: int, people: Sequence[Person], *, already_playing: Collection[int] = ()) -> list[Player]:
    """Changes nobody who is on the roster."""
    found = zip(people, candidates(club_id, people, already_playing), strict=True)
    players = [fitting[0] if len(fitting) == 1 else _new_player(club_id, person) for person, fitting in found]
    Player.objects.bulk_create([player for player in players if not player.pk])
    return players


def update_details(players: Sequence[Player], people: Sequence[Person]) -> None:
    changed = []
    for player, person in zip(players, people, strict=True):
        before = person_of(player)
        # A name typed in haste, or whose capitals a list's reader guessed, does not replace a careful one.
        is_hasty = person.name.islower() or person.name.isupper()
        is_recased = person.name.casefold() == player.name.casefold() and player.name == in_usual_case(player.name)
        if not (is_hasty or is_recased or person.name == player.name):
            _rename(player, person.name)
        player.hometown = person.hometown or player.hometown
        player.phone = person.phone or player.phone
        player.email = person.email or player.email
        if person_of(player) != before:
            changed.append(player)
    # An upsert, because `bulk_update` takes seconds over a few thousand rows.
    Player.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=DETAILS)


def _new_player(club_id: int, person: Person) -> Player:
    details = {name: getattr(person, name) for name in DETAILS}
    player = Player(club_id=club_id, uuid=person.uuid or uuid4(), **details)
    _rename(player, person.name)
    return player


def candidates(club_id: int, people: Sequence[Person], already_playing: Collection[int]) -> list[list[Player]]:
    """Who on the roster each person could be. A namesake is the same person only if nothing says otherwise."""
    namesakes, taken, found = _namesakes(club_id, people), set(already_playing), []
    for person in people:
        free = [each for each in namesakes[fold(person.name)] if each.pk not in taken and not person.is_new]
        fitting = [each for each in free if each.pk == person.roster_id] or _closest(free, person)
        if len(fitting) == 1:
            taken.add(fitting[0].pk)
        found.append(fitting)
    return found


def person_of(player: Player) -> Person:
    return Person(player.name, player.hometown, player.phone, player.email)


def correct(player: Player, person: Person) -> None:
    _rename(player, person.name)
    player.hometown, player.phone, player.email = person.hometown, person.phone, person.email
    player.save()


def _rename(player: Player, name: str) -> None:
    player.name, player.folded_name, player.sort_key = name, fold(name), sort_key(name)


def _namesakes(club_id: int, people: Sequence[Person]) -> dict[str, list[Player]]:
    names = sorted({fold(person.name) for person in people})
    found = defaultdict(list)
    for start in range(0, len(names), NAMES_PER_QUERY):
        for player in Player.objects.filter(club_id=club_id, folded_name__in=names[start : start + NAMES_PER_QUERY]):
            found[player.folded_name].append(player)
    return found


def _closest(namesakes: Sequence[Player], person: Person) -> list[Player]:
    """Of those whose town and e-mail do not contradict the person's, the ones that agree in most."""
    agreeing: dict[int, list[Player]] = defaultdict(list)
    for player in namesakes:
        details = ((player.hometown, person.hometown), (player.email, person.email))
        agreements = [fold(known) == fold(given) for known, given in details if known and given]
        if all(agreements):
            agreeing[len(agreements)].append(player)
    return agreeing[max(agreeing, default=0)]
