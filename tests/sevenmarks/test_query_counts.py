from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from players.models import User
from tests.support import routes
from tests.support.club import Club
from tests.support.events import teams_in
from tests.support.writes import undone
from tournaments.models import Member

# The first two exist only before there is an account or in the demo, and the last two do not read an event.
NOT_MEASURED = {"desk/first/<secret>/", "desk/demo/<secret>/", "desk/host/backup/", "api/v1/schema/"}
# The first goes with a round's first score, the second is for the laptop itself, and the last holds every page.
NOT_MEASURED |= {"desk/<slug>/games/<key>/<number>/hat/", "desk/standby/", "desk/<slug>/share/site/"}
# Nor can an event with scores be deleted, and this one is no club night.
NOT_MEASURED |= {"desk/<slug>/setup/delete/", "desk/<slug>/tonight/"}
# At any other time, each leads back to the floor.
CUT, RESEEDING = "desk/<slug>/cut/<key>/", "desk/<slug>/cut/<key>/reseed/"
ALL_DAY = [path for method, path in routes.RULES if method in ("", "GET")]
ALL_DAY = [path for path in ALL_DAY if path not in {*NOT_MEASURED, CUT, RESEEDING}]


def queries_for(club, paths):
    """A page that takes only POST is left out. Any other must answer, since a refusal takes few queries."""
    counts = {}
    for path in paths:
        visitor = club.visitors[routes.TEAM if path.endswith("/phone/") else routes.OWNER]
        address = club.address_with_secret(path.replace("games/<number>", "games/1"))
        address += "?q=an" * path.endswith(("search/", "suggestions/"))
        with CaptureQueriesContext(connection) as made:
            status = (Client() if "/join/" in path else visitor).get(address).status_code
        if status != 405:
            assert status == 200, address
            counts[path] = len(made)
    return counts


def queries_through_a_day(director, teams):
    """The team and the player that are looked at win the first table's match, and then the championship."""
    with undone():
        club = Club(director, teams)
        event, first = club.event, {"id": club.known["match_id"]}
        number = teams_in(event.match(first))[0]
        player = Member.objects.get(entry__number=number, position=0).player_id
        club.known |= {"number": number, "pk": player, "player_id": player}
        director.post(f"{event.path}/", {"public": True}, "PATCH")
        director.post(f"/seasons/{club.known['season_id']}/", {"public": True, "events": [event.slug]}, "PATCH")
        User.objects.filter(username="director").update(is_superuser=True)

        def winner(match):
            return "b" if number in match["b"]["entries"] else "a"

        counts = {"in a round": queries_for(club, ALL_DAY)}
        reads = list(counts["in a round"])
        for match in event.ready():
            event.play(match, winner(match), losing_score=3)
        counts["at the cut"] = queries_for(club, [CUT])
        event.advance()
        counts["in the brackets"] = queries_for(club, reads)
        with undone():
            event.reverse(first)
            counts["after a correction"] = queries_for(club, [RESEEDING])
        event.finish(winner)
        counts["at the end"] = queries_for(club, reads)
    return {(time, path): count for time, by_path in counts.items() for path, count in by_path.items()}


def test_no_page_or_route_takes_more_queries_for_a_larger_field(director, outsider):
    small, large = (queries_through_a_day(director, teams) for teams in (8, 32))
    assert {read: (small[read], large[read]) for read in small if large[read] > small[read]} == {}
