"""Putting a club's roster right. Each event that a change shows in gets a line of history, with names only."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import IntegrityError, transaction
from django.db.models import ForeignKey, Model, Q

from players import roster
from players.models import DifferentPeople, Player
from players.names import team_name
from players.people import Person
from tournaments.actions.acting import Act, acting
from tournaments.actions.naming import tell_entries_apart
from tournaments.actors import Actor
from tournaments.archive.tables import event_tables
from tournaments.models import Applicant, Entry, Job, JobStatus, Member, TournamentStatus
from tournaments.queries.matches import slots_holding
from tournaments.queries.teams import players_in
from tournaments.refusals import BadInput, Conflict
from tournaments.turns import writing


def correct_player(player: Player, person: Person, actor: Actor, *, within: Act | None = None) -> None:
    """`within` is an action under way, which shows the change in its own event and writes its own line there."""
    with writing():
        if (player.name, player.hometown) == (person.name, person.hometown):
            roster.correct(player, person)
            return
        with _acting_in_events_of(player, actor, but=within) as acts:
            summary = f"Corrected {person.name} on the roster" + f", from {player.name}" * (player.name != person.name)
            roster.correct(player, person)
            for act in acts:
                _show_again(act, player)
                act.record("roster", summary)


def erase_contact_details(player: Player) -> None:
    """Also from any sign-up that is waiting with the same phone or address. No e-mail that was queued is sent."""
    with writing():
        applicants = Applicant.objects.filter(sign_up__tournament__club_id=player.club_id)
        same = Q(email__iexact=player.email) & ~Q(email="") | Q(phone=player.phone) & ~Q(phone="")
        applicants.filter(same).update(phone="", email="")
        Job.objects.filter(player=player, status=JobStatus.QUEUED).delete()
        player.phone = player.email = ""
        player.save(update_fields=["phone", "email"])


def tell_apart(one: Player, other: Player) -> None:
    _require_two(one, other)
    with writing():
        DifferentPeople.objects.get_or_create(one_id=min(one.pk, other.pk), other_id=max(one.pk, other.pk))


def merge_players(kept: Player, gone: Player, actor: Actor) -> None:
    """Everything of `gone` becomes `kept`'s, whose own details win where both have them. It cannot be undone."""
    _require_two(kept, gone)
    with writing(), _acting_in_events_of(gone, actor) as acts:
        for act in acts:
            if {kept.pk, gone.pk} <= players_in(act.tournament, with_withdrawn=False):
                raise Conflict(
                    "in_one_event",
                    f"Both are entered in {act.tournament.name}, so they are two people. "
                    "If one of those entries is a mistake, withdraw it first.",
                )
        _drop_repeated_rulings(kept, gone)
        _repoint(kept, gone)
        details = (getattr(kept, name) or getattr(gone, name) for name in ("hometown", "phone", "email"))
        roster.correct(kept, Person(kept.name, *details))
        for act in acts:
            _show_again(act, kept)
            act.record("roster", f"Merged {gone.name} into {kept.name} on the roster")
        gone.delete()


def _require_two(one: Player, other: Player) -> None:
    if one == other or one.club_id != other.club_id:
        raise BadInput("same_player", "Choose two different players from one roster.")


def _drop_repeated_rulings(kept: Player, gone: Player) -> None:
    """Whoever is known to differ from both needs to differ only from the one that is left."""
    rulings = DifferentPeople.objects.filter(Q(one=kept) | Q(other=kept)).values_list("one", "other")
    settled = {kept.pk, *(pk for pair in rulings for pk in pair)}
    DifferentPeople.objects.filter(Q(one=gone, other__in=settled) | Q(other=gone, one__in=settled)).delete()


def _repoint(kept: Player, gone: Player) -> None:
    try:
        with transaction.atomic():
            for key in _keys_to_players():
                key.model._base_manager.filter(**{key.name: gone}).update(**{key.name: kept})
    except IntegrityError:
        raise Conflict("in_one_event", "These two appear side by side in one event, so they are two people.") from None


def _keys_to_players() -> list["ForeignKey[Model, Model]"]:
    """Found by asking Django, so that a model added later is merged too."""
    related = (field.remote_field for field in Player._meta.get_fields(include_hidden=True) if not field.concrete)
    return [key for key in related if isinstance(key, ForeignKey)]


@contextmanager
def _acting_in_events_of(player: Player, actor: Actor, but: Act | None = None) -> Iterator[list[Act]]:
    """Events are locked in order of id, so that two of these cannot deadlock."""
    paths = {table.model: table.path for table in event_tables()}
    events: set[int] = set()
    for key in _keys_to_players():
        if path := paths.get(key.model):
            events.update(key.model._base_manager.filter(**{key.name: player}).values_list(path, flat=True))
    with ExitStack() as stack:
        yield [stack.enter_context(acting(pk, actor)) for pk in sorted(events - {but and but.tournament.pk})]


def _show_again(act: Act, player: Player) -> None:
    """Once play has begun, a team keeps the name that is printed on its card."""
    own = Entry.objects.filter(tournament=act.tournament, members__player=player)
    if act.tournament.status == TournamentStatus.OPEN:
        for entry in own.filter(has_own_name=False):
            entry.name = team_name(Member.objects.filter(entry=entry).values_list("player__name", flat=True))
            entry.save(update_fields=["name"])
    tell_entries_apart(act)
    shown_in = Q(slots__in=slots_holding(own)) | Q(seats__player=player)
    act.tournament.matches.filter(shown_in).update(version=act.revision)
