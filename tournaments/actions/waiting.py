"""Putting players in the hat, to wait for a partner."""

from collections.abc import Sequence

from players.models import Player
from players.people import ListedPlayer
from tournaments.actions.acting import Act
from tournaments.actions.enrolling import enrol
from tournaments.actions.overtaking import overtake
from tournaments.limits import MOST_ENTRIES
from tournaments.models import Single
from tournaments.queries.plans import players_in_an_entry
from tournaments.queries.teams import players_in
from tournaments.refusals import BadInput, Conflict


def add_waiting(act: Act, waiting: Sequence[ListedPlayer], players: Sequence[Player] | None = None) -> list[Single]:
    """`players` are their rows on the roster, where those are already known."""
    tournament = act.tournament
    if not waiting:
        return []
    if players_in_an_entry(tournament) == 1:
        raise Conflict("partners_rotate", "Partners rotate here, so nobody needs one. Enter each player alone.")
    if tournament.singles.count() + len(waiting) > 2 * MOST_ENTRIES:
        raise BadInput("too_many_entries", f"A tournament can have {MOST_ENTRIES:,} teams at most.")
    if not players:
        players = enrol(act, [each.person for each in waiting], players_in(tournament, with_withdrawn=False))
        overtake(act, [[player] for player in players])
    return Single.objects.bulk_create(
        Single(tournament=tournament, player=player, pot=each.pot)
        for player, each in zip(players, waiting, strict=True)
    )
