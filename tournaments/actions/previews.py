"""Showing what an action would do, by doing it and rolling it back."""

from collections.abc import Callable

from django.db import transaction

from tournaments.models import Tournament
from tournaments.queries.consequences import Consequences, compare, snapshot
from tournaments.turns import writing


def preview(tournament: Tournament, action: Callable[[], object]) -> Consequences:
    """A refusal is raised just as the action would raise it."""
    with writing():
        revision = Tournament.objects.select_for_update().get(pk=tournament.pk).revision
        existing = set(tournament.matches.values_list("pk", flat=True))
        with transaction.atomic():
            action()
            removed = existing - set(tournament.matches.values_list("pk", flat=True))
            after = snapshot(tournament, tournament.matches.filter(version__gt=revision))
            transaction.set_rollback(True)
        before = snapshot(tournament, tournament.matches.filter(pk__in=removed | set(after.matches)))
    return compare(before, after)
