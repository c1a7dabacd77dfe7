"""Finding the people whom an event enters on the roster. Entering someone never changes who they are."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from players import roster
from players.models import Player
from players.names import fold
from players.people import Person
from tournaments.actions.acting import Act
from tournaments.actions.practice import roster_for
from tournaments.models import GivenDetails
from tournaments.queries.access import keeps_roster
from tournaments.queries.details import differing


def enrol(
    act: Act, people: Sequence[Person], already_playing: Collection[int], *, is_from_the_public: bool = False
) -> list[Player]:
    """A name that is waiting for a partner here is that player. Only the club's own directors fill in its blanks."""
    waiting = dict(act.tournament.singles.values_list("player__folded_name", "player"))
    meant = [replace(each, roster_id=each.roster_id or waiting.get(fold(each.name))) for each in people]
    players = roster.find_or_add(roster_for(act.tournament), meant, already_playing=already_playing)
    if not is_from_the_public and keeps_roster(act.actor.user, act.tournament):
        roster.fill_blanks(players, people)
    note_given(act, players, people)
    return players


def note_given(act: Act, players: Sequence[Player], people: Sequence[Person]) -> None:
    """A detail that is left blank stays as the event was last told it."""
    earlier = {each.player_id: each for each in act.tournament.given_details.all()}
    rows = []
    for player, person in zip(players, people, strict=True):
        given = earlier.get(player.pk) or GivenDetails(tournament=act.tournament, player=player)
        for name in roster.DETAILS:
            setattr(given, name, getattr(person, name) or getattr(given, name))
        given.given_at, given.is_waiting = act.now, bool(differing(player, given))
        # Most are only a name, as the roster has it.
        rows += [given] * bool(given.pk or given.is_waiting or given.phone or given.email)
    GivenDetails.objects.bulk_create(
        [each for each in rows if each.pk],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*roster.DETAILS, "given_at", "is_waiting"],
    )
    GivenDetails.objects.bulk_create(each for each in rows if not each.pk)
