"""One person who is on the roster twice: making them one, and taking that back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.db.models import Q

from players import roster
from players.models import DifferentPeople, Player
from tournaments.actions.roster import acting_in_events_of, events_locked, keys_to_players, require_two, show_again
from tournaments.actors import Actor
from tournaments.models import Member, Seat
from tournaments.queries.teams import players_in
from tournaments.refusals import Conflict


def merge_players(kept: Player, gone: Player, actor: Actor) -> None:
    """Everything of `gone` becomes `kept`'s, whose own details win where both have them."""
    require_two(kept, gone)
    with events_locked([kept, gone]), acting_in_events_of([gone], actor) as acts:
        if Player.objects.filter(pk__in=[kept.pk, gone.pk]).count() < 2:
            raise Conflict("already_merged", "One of these two has just been merged with someone.")
        for act in acts:
            if {kept.pk, gone.pk} <= players_in(act.tournament, with_withdrawn=False):
                raise Conflict(
                    "in_one_event",
                    f"Both are entered in {act.tournament.name}, so they are two people. "
                    "If one of those entries is a mistake, withdraw it first.",
                )
        _drop_repeated_rulings(kept, gone)
        moved = {}
        with _or_refused("These two appear side by side in one event, so they are two people."):
            for key in keys_to_players():
                rows = key.model._base_manager.filter(**{key.name: gone})
                moved[str(key)] = [str(pk) for pk in rows.values_list("pk", flat=True)]
                rows.update(**{key.name: kept})
        lent = [name for name in roster.DETAILS if getattr(gone, name) and not getattr(kept, name)]
        roster.correct(kept, replace(roster.person_of(kept), **{name: getattr(gone, name) for name in lent}))
        if gone.withheld_name:
            roster.show_by_initials(kept, wanted=True)
        Player.objects.filter(pk=gone.pk).update(merged_into=kept, merge={"moved": moved, "lent": lent})
        for act in acts:
            show_again(act, kept)
            act.record("roster", f"Merged {gone.name} into {kept.name} on the roster")


def undo_merge(gone: Player, actor: Actor) -> None:
    """Their own teams and results go back to them. Events entered since stay with the player who was kept."""
    if not (kept := gone.merged_into):
        return
    with acting_in_events_of([kept], actor) as acts:
        merge = Player.with_merged.filter(pk=gone.pk, merged_into=kept).values_list("merge", flat=True).first()
        if not merge:
            raise Conflict("not_merged", "That merge has been undone already.")
        for key in keys_to_players():
            rows = key.model._base_manager.filter(pk__in=merge["moved"].get(str(key), []), **{key.name: kept})
            rows.update(**{key.name: gone})
        Seat.objects.filter(player=kept, entry__in=Member.objects.filter(player=gone).values("entry")).update(
            player=gone
        )
        lent = {name: "" for name in merge["lent"] if getattr(kept, name) == getattr(gone, name)}
        Player.objects.filter(pk=kept.pk).update(**lent)
        Player.with_merged.filter(pk=gone.pk).update(merged_into=None, merge=None)
        for act in acts:
            show_again(act, gone)
            act.record("roster", f"Undid the merge of {gone.name} into {kept.name} on the roster")


@contextmanager
def _or_refused(why: str) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Conflict("in_one_event", why) from None


def _drop_repeated_rulings(kept: Player, gone: Player) -> None:
    """Whoever is known to differ from both needs to differ only from the one that is left."""
    rulings = DifferentPeople.objects.filter(Q(one=kept) | Q(other=kept)).values_list("one", "other")
    settled = {kept.pk, *(pk for pair in rulings for pk in pair)}
    DifferentPeople.objects.filter(Q(one=gone, other__in=settled) | Q(other=gone, one__in=settled)).delete()
