"""What the door suggests as a name is typed. Volunteers see it, so it holds no contact details."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Count, Q

from players.names import fold
from tournaments.models import Applicant, Member, SignUpStatus, Tournament
from tournaments.queries.roster import memberships_of, named_like, roster_behind
from tournaments.queries.teams import members_playing, teams

MOST_SUGGESTED = 6
FEWEST_LETTERS = 2


@dataclass(frozen=True)
class Returning:
    id: int
    name: str
    hometown: str
    last_event: str = ""
    last_partner: "Returning | None" = None


@dataclass(frozen=True)
class Entered:
    number: int
    name: str
    players: tuple[str, ...]
    is_here: bool


@dataclass(frozen=True)
class Suggestions:
    entries: list[Entered]
    players: list[Returning]
    # The names on each sign-up that has had no answer.
    sign_ups: list[list[str]] = field(default_factory=list)


@dataclass(frozen=True)
class DoorCounts:
    entered: int
    here: int
    next_card: int | None
    is_drawn: bool


def door_counts(tournament: Tournament) -> DoorCounts:
    return DoorCounts(
        **tournament.entries.filter(withdrawn_in=None).aggregate(entered=Count("pk"), here=Count("checked_in_at")),
        next_card=tournament.numbered_cards.values_list("number", flat=True).first(),
        is_drawn=tournament.stages.exclude(drawn_at=None).exists(),
    )


def still_to_come(tournament: Tournament) -> list[tuple[int, str]]:
    """The number and name of each entry that has not checked in."""
    absent = tournament.entries.filter(withdrawn_in=None, checked_in_at=None)
    return [(entry.number, entry.shown_name) for entry in absent.order_by("number")]


def suggestions(tournament: Tournament, typed: str) -> Suggestions:
    """Teams already entered, by number or by name, and players on the roster who are in no team here."""
    words = fold(typed)
    if words.isdecimal():
        return Suggestions(_entered(tournament, Q(number=int(words[:9]))), [])
    if len(words) < FEWEST_LETTERS:
        return Suggestions([], [])
    named = named_like(roster_behind(tournament), typed)
    free = named.exclude(pk__in=members_playing(tournament).values("player"))
    regulars = free.annotate(events=Count("members")).order_by("-events", "sort_key", "pk")
    found = [(each.pk, each.full_name, each.hometown) for each in regulars[:MOST_SUGGESTED]]
    latest: dict[int, Member] = {}
    for member in memberships_of([pk for pk, *_ in found]):
        latest.setdefault(member.player_id, member)
    together = list(Member.objects.filter(entry__in=[each.entry for each in latest.values()]).select_related("player"))

    def returning(pk: int, name: str, hometown: str) -> Returning:
        if pk not in latest:
            return Returning(pk, name, hometown)
        entry = latest[pk].entry
        others = (each.player for each in together if each.entry_id == entry.pk and each.player_id != pk)
        partner = next((Returning(other.pk, other.full_name, other.hometown) for other in others), None)
        return Returning(pk, name, hometown, entry.tournament.name, partner)

    wanted = Q(pk__in=members_playing(tournament).filter(player__in=named).values("entry")) | Q(name__icontains=typed)
    return Suggestions(_entered(tournament, wanted), [returning(*row) for row in found], _signed_up(tournament, words))


def _signed_up(tournament: Tournament, typed: str) -> list[list[str]]:
    pending = Applicant.objects.filter(sign_up__tournament=tournament, sign_up__status=SignUpStatus.PENDING)
    names = defaultdict(list)
    for sign_up, name in pending.order_by("sign_up__revision", "position").values_list("sign_up", "name"):
        names[sign_up].append(name)

    def fits(name: str) -> bool:
        return all(f" {word}" in f" {fold(name)}" for word in typed.split())

    return [own for own in names.values() if any(map(fits, own))][:MOST_SUGGESTED]


def _entered(tournament: Tournament, wanted: Q) -> list[Entered]:
    entries = tournament.entries.filter(wanted, withdrawn_in=None).order_by("number")
    arrivals = dict(entries.values_list("pk", "checked_in_at")[:MOST_SUGGESTED])
    found = teams(tournament.pk, only=list(arrivals)).values()
    return [Entered(team.number, team.name, team.players, bool(arrivals[team.id])) for team in found]
