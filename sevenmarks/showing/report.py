"""An event's results as a paragraph for the local paper."""

from itertools import groupby

from django.db.models import Max
from django.utils import dateformat, timezone

from tournaments.formats.wording import counted
from tournaments.models import Tournament
from tournaments.queries.places import final_places
from tournaments.queries.teams import Team

PLACES_NAMED, LESSER_PLACES_NAMED = 4, 1
PLACES = {1: "First", 2: "Second", 3: "Third", 4: "Fourth"}


def report(tournament: Tournament) -> str:
    """Empty until a part that decides places has been played out."""
    sentences = []
    for table in final_places(tournament):
        is_main = table.stage.is_main
        last, where = (PLACES_NAMED, "") if is_main else (LESSER_PLACES_NAMED, f" in the {table.stage.lower_name}")
        for rank, run in groupby(table.placed_down_to(last), key=lambda row: row.rank or 0):
            names = [_named(row.team) for row in run]
            sentences.append(
                f"{PLACES[rank]} place{where} {'was shared by' if names[1:] else 'went to'} {'; '.join(names)}."
            )
    if not sentences:
        return ""
    ended = timezone.localtime(tournament.matches.aggregate(last=Max("finished_at"))["last"])
    played = tournament.entries.filter(seats__is_vacated=False).distinct().count()
    venue = f" at {tournament.venue}" * bool(tournament.venue)
    when = dateformat.format(ended, "l, F j, Y")
    opening = f"{tournament.name}, a Texas 42 tournament, drew {counted(played, tournament.noun)}{venue} on {when}."
    return " ".join([opening, *sentences])


def _named(team: Team) -> str:
    return " and ".join(team.players) + f" of {team.hometown}" * bool(team.hometown)
