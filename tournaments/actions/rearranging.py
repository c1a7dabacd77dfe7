"""Remembering what a change to the field or the hall replaced, so that undoing it gives the same draw again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Count, Max

from tournaments.actions.acting import Act
from tournaments.actions.putting_back import put_back
from tournaments.models import Rearrangement
from tournaments.queries.placements import Placement, circumstances, placements


@contextmanager
def rearranging(act: Act) -> Iterator[None]:
    """Goes around a change that mends the draw as well as it can.

    If that leads back to earlier circumstances, by whatever path, the draw that went with them is put back.
    """
    tournament = act.tournament
    if not tournament.stages.filter(drawn_at__isnull=False, closed_at=None).exists():
        yield
        return
    before = placements(tournament)
    step = Rearrangement(
        tournament=tournament,
        revision=act.revision,
        at=act.now,
        circumstances=circumstances(tournament),
        rounds=dict(tournament.stages.values_list("key").annotate(Count("rounds"))),
        tables=tournament.tables.aggregate(last=Max("number"))["last"] or 0,
    )
    yield
    after, now = placements(tournament), circumstances(tournament)
    if now == step.circumstances:
        return
    if earlier := tournament.rearrangements.filter(circumstances=now).last():
        wanted = _replaced(before, after)
        for since in tournament.rearrangements.filter(revision__gte=earlier.revision).reverse():
            wanted |= {match: was and Placement(*was) for match, was in since.replaced.items()}
        put_back(act, earlier, wanted, after)
        after = placements(tournament)
    step.replaced = _replaced(before, after)
    step.save()
    act.redrawn += sum(_sides(before.get(match)) != _sides(after.get(match)) for match in step.replaced)


def forget_rearrangements(act: Act) -> None:
    """The draw as it stands is now what the director wants, or what people are playing."""
    act.tournament.rearrangements.all().delete()


def _replaced(before: dict[str, Placement], after: dict[str, Placement]) -> dict[str, Placement | None]:
    return {match: before.get(match) for match in before | after if before.get(match) != after.get(match)}


def _sides(placement: Placement | None) -> object:
    return placement and placement.sides
