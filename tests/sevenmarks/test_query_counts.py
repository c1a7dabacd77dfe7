import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.support import routes
from tests.support.club import Club
from tests.support.events import teams_in
from tournaments.models import Member

pytestmark = pytest.mark.long_walk


def queries_for_each_read(club):
    counts = {}
    for method, path in routes.RULES:
        if method in ("", "GET") and not path.endswith("schema/"):
            visitor = club.visitors[routes.TEAM if path.endswith("/phone/") else routes.OWNER]
            with CaptureQueriesContext(connection) as made:
                visitor.get(club.address(path.replace("games/<number>", "games/1")))
            counts[path] = len(made)
    return counts


def queries_through_a_day(director, teams):
    """The team and the player that are looked at win the first table's match, and then the championship."""
    with transaction.atomic():
        club = Club(director, teams)
        event = club.event
        number = teams_in(event.match({"id": club.known["match_id"]}))[0]
        player = Member.objects.get(entry__number=number, position=0).player_id
        club.known |= {"number": number, "pk": player, "player_id": player}
        director.post(f"{event.path}/", {"public": True}, "PATCH")

        def winner(match):
            return "b" if number in match["b"]["entries"] else "a"

        counts = {"in a round": queries_for_each_read(club)}
        for match in event.ready():
            event.play(match, winner(match), losing_score=3)
        event.advance()
        counts["in the brackets"] = queries_for_each_read(club)
        event.finish(winner)
        counts["at the end"] = queries_for_each_read(club)
        transaction.set_rollback(True)
    return {(time, path): count for time, by_path in counts.items() for path, count in by_path.items()}


def test_no_page_or_route_takes_more_queries_for_a_larger_field(director, outsider):
    small, large = (queries_through_a_day(director, teams) for teams in (8, 32))
    assert {read: (small[read], large[read]) for read in small if large[read] > small[read]} == {}
