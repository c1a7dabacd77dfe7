"""A club's players. Only that club's directors see these, apart from names and towns suggested at its door."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain, islice

from django.db.models import Count, Q, QuerySet

from players.duplicates import NameIndex
from players.models import Club, DifferentPeople, Player
from players.names import SPACE_KEY, fold, sort_key
from tournaments.models import Member, Tournament

MOST_SEARCH_WORDS = 6
MOST_PAIRS = 200


@dataclass(frozen=True)
class LikelyPair:
    """`one` has been on the roster longer."""

    one: Player
    other: Player


def roster_behind(tournament: Tournament) -> int:
    """The club in whose roster its names are looked up. A practice event has its own, and 0 until someone enters."""
    if not tournament.is_practice:
        return tournament.club_id
    return Club.objects.filter(practice_for=tournament.club_id).values_list("pk", flat=True).first() or 0


def roster_of(club_id: int, search: str = "") -> QuerySet[Player]:
    """Each with the number of `events` entered."""
    players = named_like(club_id, search).annotate(events=Count("members__entry__tournament", distinct=True))
    return players.order_by("sort_key", "pk")


def named_like(club_id: int, search: str) -> QuerySet[Player]:
    """Each word typed begins a word of the name."""
    players = Player.objects.filter(club_id=club_id)
    for word in fold(search).split()[:MOST_SEARCH_WORDS]:
        key = sort_key(word)
        players = players.filter(Q(sort_key__startswith=key) | Q(sort_key__contains=SPACE_KEY + key))
    return players


def memberships_of(players: Collection[int]) -> QuerySet[Member]:
    """The latest event first."""
    members = Member.objects.filter(player__in=players).select_related("entry__tournament")
    return members.order_by("-entry__tournament__created_at", "entry__number")


def name_index(club_id: int) -> NameIndex:
    return NameIndex(Player.objects.filter(club_id=club_id).order_by("-pk").values_list("pk", "name"))


def likely_duplicates(club_id: int) -> list[LikelyPair]:
    """The newest first. Two who played in one event are two people, as are two whom the director has told apart."""
    told_apart = DifferentPeople.objects.filter(one__club_id=club_id).values_list("one", "other")
    apart = {frozenset(pair) for pair in told_apart}
    events = defaultdict(set)
    members = Member.objects.filter(player__club_id=club_id)
    left_after_play = members.filter(entry__withdrawn_in__isnull=False, entry__seats__match__games_played__gt=0)
    playing = (members.filter(entry__withdrawn_in=None), left_after_play)
    for player, tournament in chain(*(each.values_list("player", "entry__tournament") for each in playing)):
        events[player].add(tournament)
    likely = (
        (one, other)
        for one, other in name_index(club_id).pairs()
        if events[one].isdisjoint(events[other]) and frozenset((one, other)) not in apart
    )
    pairs = list(islice(likely, MOST_PAIRS))
    players = {each.pk: each for each in roster_of(club_id).filter(pk__in={pk for pair in pairs for pk in pair})}
    return [LikelyPair(players[one], players[other]) for one, other in pairs if one in players and other in players]
