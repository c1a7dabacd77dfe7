"""Changing who is drawn in a stored round, and disturbing as few of its matches as can be."""

from collections.abc import Sequence

from django.db.models import Max, Q, QuerySet

from scoring.sides import BySide
from tournaments.actions.acting import Act
from tournaments.actions.draws import store_matches
from tournaments.formats.planning import Meeting, Sides, Source, number_matches
from tournaments.formats.resolver import Presence
from tournaments.models import Entry, Match, Round

NOBODY: Sides = BySide((), ())


def rewrite_round(act: Act, in_round: Round, movable: Sequence[Meeting], wanted: Sequence[Sides]) -> None:
    """A match that one of the teams was already in is reused, so that at least one card still names its table."""
    stage = in_round.stage
    missing = {_either_way(sides): sides for sides in wanted}
    unwanted = {each.number: each.entries for each in movable if missing.pop(_either_way(each.sides), None) is None}
    stored = in_round.matches.filter(number__in=unwanted).order_by("number")
    spare = {match: set(unwanted[match.number]) for match in stored}
    fresh = []
    for sides in sorted(missing.values(), key=lambda sides: not sides.b):
        if spare:
            teams = set(sides.a + sides.b)
            reused = max(spare, key=lambda match: (match.table_id is not None, len(spare[match] & teams)))
            del spare[reused]
            refill(act, reused, sides)
        else:
            fresh.append(sides)
    if fresh:
        last = stage.matches.aggregate(last=Max("number"))["last"] or 0
        best_of = in_round.matches.values_list("best_of", flat=True).first() or stage.settings.series_length(
            in_round.number, 0
        )
        store_matches(act, [(in_round, match) for match in number_matches(fresh, last + 1, best_of)])
    clear_matches(act, Match.objects.filter(pk__in=[match.pk for match in spare]))


def clear_matches(act: Act, matches: QuerySet[Match]) -> None:
    """Remove matches that have not begun. One that somebody has sent a word about is emptied instead."""
    remembered = list(matches.filter(Q(sheets__isnull=False) | Q(flags__isnull=False)).distinct())
    for match in remembered:
        refill(act, match, NOBODY)
    matches.exclude(pk__in=[match.pk for match in remembered]).delete()


def _either_way(sides: Sides) -> frozenset[frozenset[int]]:
    return frozenset(map(frozenset, sides))


def refill(act: Act, match: Match, sides: Sides) -> None:
    for side, entries in zip("ab", sides, strict=True):
        entry, partner = (*entries, None, None)[:2]
        presence = Presence.HERE if entries else Presence.NOBODY
        match.slots.filter(side=side).update(
            source=Source.DRAW, source_number=0, is_overridden=False, entry=entry, partner=partner, presence=presence
        )
    if Entry.objects.filter(pk__in=sides.a + sides.b).exclude(fixed_table=None).exists():
        match.table = None
    match.sitting += 1
    match.version = act.revision
    match.save(update_fields=["table", "sitting", "version"])
