"""Using a club's ratings. Someone with too few games counts as average."""

from collections import Counter

from players.models import Club
from scoring.ratings import AVERAGE
from scoring.seasons import shared_ranks
from tournaments.actions.acting import acting
from tournaments.actors import Actor
from tournaments.models import Entry, Member, Single, Tournament
from tournaments.queries.ratings import ratings
from tournaments.queries.teams import is_drawn
from tournaments.refusals import Conflict
from tournaments.turns import writing


def _points(tournament: Tournament) -> dict[int, int]:
    found = {pk: each.points for pk, each in ratings(tournament.club_id, in_public=False).items() if each.is_shown}
    if not found:
        raise Conflict("no_ratings", "Nobody has played enough games for a rating yet.")
    return found


def seed_by_rating(tournament: Tournament, actor: Actor) -> None:
    """By the partners' ratings together. Level teams share a seed, and the draw parts them by lot."""
    points = _points(tournament)
    with acting(tournament.pk, actor) as act:
        if is_drawn(act.tournament):
            raise Conflict("already_drawn", "The draw has been made. Take it back before changing the seeds.")
        totals = Counter[int]()
        for team, player in Member.objects.filter(entry__tournament=tournament).values_list("entry", "player"):
            totals[team] += points.get(player, AVERAGE)
        entries = sorted(tournament.entries.all(), key=lambda entry: -totals[entry.pk])
        before = {entry.number: entry.seed for entry in entries if entry.seed}
        for entry, seed in zip(entries, shared_ranks(totals[entry.pk] for entry in entries), strict=True):
            entry.seed = seed
        Entry.objects.bulk_update(entries, ["seed"])
        act.record("seed", "Seeded by rating", before=before, after={entry.number: entry.seed for entry in entries})


def fill_pots_by_rating(tournament: Tournament, actor: Actor) -> None:
    """The stronger half of those without a partner go in the first pot."""
    points = _points(tournament)
    with acting(tournament.pk, actor) as act:
        singles = sorted(tournament.singles.all(), key=lambda single: -points.get(single.player_id, AVERAGE))
        for position, single in enumerate(singles):
            single.pot = 1 if position < len(singles) // 2 else 2
        Single.objects.bulk_update(singles, ["pot"])
        act.record("pots", "Filled the two pots by rating")


def set_up_club(club: Club, name: str, shows_ratings: bool) -> None:
    with writing():
        Club.objects.filter(pk=club.pk).update(name=name, shows_ratings=shows_ratings)
