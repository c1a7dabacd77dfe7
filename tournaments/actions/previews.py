"""Showing what an action would do, by doing it and rolling it back."""

from collections.abc import Callable
from typing import TypeVar

from django.db import transaction

from tournaments.models import Tournament
from tournaments.queries.consequences import Consequences, compare, snapshot
from tournaments.refusals import Conflict
from tournaments.turns import writing

Outcome = TypeVar("Outcome")


class StalePreview(Conflict):
    def __init__(self) -> None:
        super().__init__("stale_preview", "That would no longer do what was shown, so nothing was done. Look again.")


def as_seen(tournament: Tournament, action: Callable[[], Outcome], seen: str) -> Outcome:
    """Carry it out only if its consequences are still those of a preview. The event stays locked in between.

    One that would do nothing, as when it is sent a second time, is answered as usual.
    """
    with writing():
        consequences, does_anything = _rehearse(tournament, action)
        if does_anything and consequences.seen != seen:
            raise StalePreview
        return action()


def preview(tournament: Tournament, action: Callable[[], object]) -> Consequences:
    """A refusal is raised just as the action would raise it."""
    return _rehearse(tournament, action)[0]


def _rehearse(tournament: Tournament, action: Callable[[], object]) -> tuple[Consequences, bool]:
    with writing():
        revision = Tournament.objects.select_for_update().get(pk=tournament.pk).revision
        existing = set(tournament.matches.values_list("pk", flat=True))
        with transaction.atomic():
            action()
            does_anything = tournament.changes.filter(revision__gt=revision).exists()
            removed = existing - set(tournament.matches.values_list("pk", flat=True))
            after = snapshot(tournament, tournament.matches.filter(version__gt=revision))
            transaction.set_rollback(True)
        before = snapshot(tournament, tournament.matches.filter(pk__in=removed | set(after.matches)))
    return compare(before, after), does_anything
