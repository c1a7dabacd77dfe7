"""Keeping the names that entries are shown by apart from each other."""

from collections import defaultdict

from tournaments.actions.acting import Act
from tournaments.actions.rows import update_rows
from tournaments.models import Entry, Member
from tournaments.namesakes import distinctions
from tournaments.queries.matches import slots_holding


def tell_entries_apart(act: Act, *loaded: Entry) -> None:
    """After any change to names or players. The `loaded` entries are brought up to date too."""
    members = Member.objects.filter(entry__tournament=act.tournament).order_by("position")
    players = defaultdict(list)
    for pk, number, name, distinction, player in members.values_list(
        "entry", "entry__number", "entry__name", "entry__distinction", "player__name"
    ):
        players[pk, number, name, distinction].append(player)
    wanted = distinctions({number: (name, own) for (_, number, name, _), own in players.items()})
    changed = [
        Entry(pk=pk, distinction=wanted.get(number, ""))
        for pk, number, _, distinction in players
        if wanted.get(number, "") != distinction
    ]
    update_rows(changed, ["distinction"])
    for entry in loaded:
        entry.distinction = wanted.get(entry.number, "")
    if changed:
        act.tournament.matches.filter(pk__in=slots_holding(changed).values("match")).update(version=act.revision)
