"""Putting a club's roster right. Each event that a change shows in gets a line of history, with names only."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from django.db.models import ForeignKey, Model, Q

from players import roster
from players.models import DifferentPeople, Player
from players.names import team_name
from players.people import Person
from tournaments.actions.acting import Act, acting
from tournaments.actions.naming import tell_entries_apart
from tournaments.actors import Actor
from tournaments.archive.tables import event_tables
from tournaments.models import Entry, GivenDetails, Member, Tournament, TournamentStatus
from tournaments.queries.details import differing
from tournaments.queries.matches import slots_holding
from tournaments.refusals import BadInput
from tournaments.turns import writing


def correct_player(player: Player, person: Person, actor: Actor, *, within: Act | None = None) -> None:
    """`within` is an action under way, which shows the change in its own event and writes its own line there."""
    with events_locked([player]):
        player.refresh_from_db()
        before, shown_as = roster.person_of(player), player.name
        for name in roster.DETAILS:
            # Events that were told the same wrong thing are put right with it.
            if (was := getattr(before, name)) and was != getattr(person, name):
                player.given_details.filter(**{name: was}).update(**{name: getattr(person, name)})
        roster.correct(player, person)
        if (before.name, before.hometown) != (person.name, person.hometown):
            with acting_in_events_of([player], actor, but=within) as acts:
                for act in acts:
                    show_again(act, player)
                    act.record(
                        "roster",
                        f"Corrected {player.name} on the roster" + f", from {shown_as}" * (player.name != shown_as),
                    )


def settle_differences(club_id: int, ids: Collection[int], actor: Actor, *, accept: bool) -> None:
    """Accepted, what an event was told replaces the roster's. Either way, the event keeps its own."""
    waiting = GivenDetails.objects.filter(pk__in=ids, player__club_id=club_id, is_waiting=True)
    with events_locked([each.player for each in waiting.select_related("player")]):
        for given in waiting.all() if accept else ():
            new = {name: getattr(given, name) for name in differing(given.player, given)}
            correct_player(given.player, replace(roster.person_of(given.player), **new), actor)
        waiting.update(is_waiting=False)


def show_by_initials(player: Player, actor: Actor, *, wanted: bool) -> None:
    """On every page and paper, past events' too. It also takes them off the public careers."""
    with acting_in_events_of([player], actor) as acts:
        player.refresh_from_db()
        roster.show_by_initials(player, wanted=wanted)
        for act in acts:
            show_again(act, player, even_if_printed=True)
            act.record("roster", f"{player.name} is shown {'by initials' if wanted else 'by name'}")


def tell_apart(one: Player, other: Player) -> None:
    require_two(one, other)
    with writing():
        DifferentPeople.objects.get_or_create(one_id=min(one.pk, other.pk), other_id=max(one.pk, other.pk))


def require_two(one: Player, other: Player) -> None:
    if one == other or one.club_id != other.club_id:
        raise BadInput("same_player", "Choose two different players from one roster.")


def keys_to_players() -> list["ForeignKey[Model, Model]"]:
    """Found by asking Django, so that a model added later is merged too."""
    related = (field.remote_field for field in Player._meta.get_fields(include_hidden=True) if not field.concrete)
    return [key for key in related if isinstance(key, ForeignKey)]


def events_of(*players: Player) -> set[int]:
    paths = {table.model: table.path for table in event_tables()}
    events: set[int] = set()
    for key in keys_to_players():
        if path := paths.get(key.model):
            events.update(key.model._base_manager.filter(**{f"{key.name}__in": players}).values_list(path, flat=True))
    return events


@contextmanager
def events_locked(players: Iterable[Player]) -> Iterator[None]:
    """All at once and in order of id, before any one of them is acted in, so that two of these cannot deadlock."""
    with writing():
        list(Tournament.objects.filter(pk__in=events_of(*players)).order_by("pk").select_for_update().values("pk"))
        yield


@contextmanager
def acting_in_events_of(players: Collection[Player], actor: Actor, but: Act | None = None) -> Iterator[list[Act]]:
    """Each must record something, or the whole is rolled back."""
    with events_locked(players), ExitStack() as stack:
        events = sorted(events_of(*players) - {but and but.tournament.pk})
        yield [stack.enter_context(acting(pk, actor)) for pk in events]


def show_again(act: Act, player: Player, *, even_if_printed: bool = False) -> None:
    """Once play has begun, a team keeps the name that is printed on its card."""
    own = Entry.objects.filter(tournament=act.tournament, members__player=player)
    if even_if_printed or act.tournament.status == TournamentStatus.OPEN:
        for entry in own.filter(has_own_name=False):
            entry.name = team_name(Member.objects.filter(entry=entry).values_list("player__name", flat=True))
            entry.save(update_fields=["name"])
    tell_entries_apart(act)
    shown_in = Q(slots__in=slots_holding(own)) | Q(seats__player=player)
    act.tournament.matches.filter(shown_in).update(version=act.revision)
