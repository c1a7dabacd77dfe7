"""Putting people on a club's roster."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from uuid import uuid4

from players.models import Player
from players.names import fold, fold_town, initials, sort_key
from players.people import LONGEST_NAME, Person

# Under SQLite's limit on the variables in one statement.
NAMES_PER_QUERY = 900
DETAILS = ("name", "hometown", "phone", "email")


def find_or_add(club_id: int, people: Sequence[Person], *, already_playing: Collection[int] = ()) -> list[Player]:
    """Changes nobody who is on the roster."""
    found = zip(people, candidates(club_id, people, already_playing), strict=True)
    players = [fitting[0] if len(fitting) == 1 else _new_player(club_id, person) for person, fitting in found]
    Player.objects.bulk_create([player for player in players if not player.pk])
    return players


def fill_blanks(players: Sequence[Player], people: Sequence[Person]) -> None:
    """Whatever the roster already says of them stands."""
    given = {player.pk: person for player, person in zip(players, people, strict=True) if _fill(player, person)}
    ids = sorted(given)
    for start in range(0, len(ids), NAMES_PER_QUERY):
        # Read again under a lock, or a correction made meanwhile would be undone. In order, so as not to deadlock.
        locked = Player.objects.filter(pk__in=ids[start : start + NAMES_PER_QUERY]).order_by("pk").select_for_update()
        changed = [player for player in locked if _fill(player, given[player.pk])]
        # An upsert, because `bulk_update` takes seconds over a few thousand rows.
        Player.objects.bulk_create(changed, update_conflicts=True, unique_fields=["id"], update_fields=DETAILS[1:])


def _fill(player: Player, person: Person) -> bool:
    blanks = [name for name in DETAILS if getattr(person, name) and not getattr(player, name)]
    for name in blanks:
        setattr(player, name, getattr(person, name))
    return bool(blanks)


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
    return Person(player.full_name, player.hometown, player.phone, player.email)


def show_by_initials(player: Player, *, wanted: bool) -> None:
    name = player.full_name
    player.withheld_name = name * wanted
    _rename(player, name)
    player.save()


def correct(player: Player, person: Person) -> None:
    _rename(player, person.name)
    player.hometown, player.phone, player.email = person.hometown, person.phone, person.email
    player.save()


def _rename(player: Player, name: str) -> None:
    player.name, player.folded_name, player.sort_key = name, fold(name), sort_key(name)
    if player.withheld_name:
        player.name, player.withheld_name = initials(name)[:LONGEST_NAME] or "?", name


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
        details = ((fold_town(player.hometown), fold_town(person.hometown)), (fold(player.email), fold(person.email)))
        agreements = [known == given for known, given in details if known and given]
        if all(agreements):
            agreeing[len(agreements)].append(player)
    return agreeing[max(agreeing, default=0)]
