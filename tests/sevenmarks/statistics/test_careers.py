from io import BytesIO

import pytest

from players.models import Player, User
from tests.support.events import A, Event, rounds
from tests.support.pages import words
from tests.support.seasons import TEAMS, career_of, event_of, play_by_hand
from tournaments.actions.importing import import_event
from tournaments.models import Finish, Tournament

MIXED = [("Ada Ames", "Cy Cole"), ("Bo Best", "Di Dunn")]


def record(people):
    return [(each["name"], each["games_won"], each["games_lost"]) for each in people]


def places(event):
    finishes = Finish.objects.filter(tournament__slug=event.slug)
    return dict(finishes.values_list("entry__number", "place"))


def test_a_career_gathers_events_places_partners_and_opponents(director, stranger, client):
    event_of(director, name="Fall Open").finish()
    event_of(director, MIXED[::-1], name="Yule Cup").finish()
    career = career_of(stranger, "ada ames")
    assert [
        (each["name"], each["team"], each["place"], each["games_won"], each["games_lost"]) for each in career["events"]
    ] == [
        ("Yule Cup", "Ames & Cole", 2, 0, 1),
        ("Fall Open", "Ames & Best", 1, 2, 0),
    ]
    assert record(career["partners"]) == [("Bo Best", 2, 0), ("Cy Cole", 0, 1)]
    assert record(career["opponents"])[:2] == [("Di Dunn", 1, 1), ("Cy Cole", 1, 0)]
    page = f"/players/{career['player']['id']}/"
    assert "2 tournaments, 1 won · Won 2 games, lost 1" in words(client.get(page))
    assert words(client.get(f"{page}opponents/")).endswith("Hy Hart 1 0 Bo Best 0 1")
    assert "Ada Ames" in words(client.get("/players/?q=AMES"))


@pytest.mark.both_databases
def test_a_players_own_bids_are_those_from_their_seat(director, client):
    event = event_of(director, TEAMS[:2]).advance()
    play_by_hand(event, event.ready()[0], [{**A, "seat": 0}] * 2 + [{**A, "seat": 2}] + [A] * 4)
    ids = [career_of(director, name)["player"]["id"] for name in TEAMS[0]]
    own = [director.get(f"/careers/{pk}/statistics/")["figures"]["own_bids"] for pk in ids]
    assert "Was the bidder 67% 2 of 3 hands" in words(client.get(f"/players/{ids[0]}/statistics/"))
    assert own == [{"times": 2, "of": 3}, {"times": 1, "of": 3}]


@pytest.mark.parametrize("hidden", [{"public": False}, {"practice": True}])
def test_a_private_or_practice_event_leaves_no_trace(director, stranger, client, hidden):
    event_of(director, TEAMS[:2]).finish()
    before = career_of(stranger, "Ada Ames")
    event_of(director, [("Ada Ames", "Ned Nobody"), TEAMS[1]], name="Secret", **hidden).finish()
    assert career_of(director, "Ada Ames") == before
    assert director.get(f"/careers/{before['player']['id']}/statistics/")["figures"]["games"] == 1
    unseen = Player.objects.get(name="Ned Nobody").pk
    assert (stranger.send("GET", f"/careers/{unseen}/").status, client.get(f"/players/{unseen}/").status_code) == (
        404,
        404,
    )
    assert "Nobody of that name" in words(client.get("/players/?q=ned"))
    assert "Secret" not in words(client.get("/"))


@pytest.mark.both_databases
def test_practice_players_stay_off_the_clubs_roster_and_the_event_is_marked(director, client, desk):
    event_of(director, TEAMS[:2])
    practice = event_of(director, practice=True)
    assert Player.objects.filter(club__memberships__user__username="director").count() == 4
    for page in (client.get(f"/e/{practice.slug}/"), desk.get(f"/desk/{practice.slug}/"), desk.get("/desk/")):
        assert "Spring Open Practice" in words(page)


def test_places_follow_a_correction_and_go_while_the_event_is_reopened(director):
    event = event_of(director).finish()
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 4}
    (final,) = (match for match in event.matches() if match["name"] == "Final")
    event.reverse(final)
    assert places(event) == {2: 1, 1: 2, 3: 3, 4: 4}
    event.reverse(event.match_of(1, "round=1"), later="replay")
    assert (event.status, places(event)) == ("playing", {})


def test_a_consolation_is_placed_below_the_championship(director):
    event = Event(director, 8, stages=rounds(1, cut=4)).finish()
    expected = {row["entry"]: row["rank"] for row in event.standings("championship")}
    expected |= {row["entry"]: 4 + row["rank"] for row in event.standings("consolation")}
    assert (places(event), sorted(expected.values())) == (expected, [1, 2, 3, 3, 5, 6, 7, 7])


def test_teams_that_miss_the_cut_are_placed_by_their_qualifying(director):
    event = Event(director, 6, stages=rounds(2, cut=2)[:2]).finish()
    assert [places(event)[number] for number in event.order()[2:]] == [3, 4, 5, 6]


@pytest.mark.both_databases
def test_a_substitute_shares_the_place_and_a_team_that_never_played_has_none(director):
    event = event_of(director).advance()
    event.withdraw(3)
    event.play(event.match_of(1))
    event.do("entries/1/substitute", {"position": 1, "player": {"name": "Sue Sub"}})
    event.finish()
    outings = [career_of(director, name)["events"][0] for name in ("Bo Best", "Sue Sub", "Ada Ames")]
    assert [(each["place"], each["games_won"]) for each in outings] == [(1, 1), (1, 1), (1, 2)]
    assert director.listing("/careers/?q=Ed+Eck") == []


@pytest.mark.both_databases
def test_an_event_opened_from_its_file_has_its_places_again(director):
    event = event_of(director).finish()
    file = director.send("GET", f"{event.path}/export/").body
    import_event(BytesIO(file), Tournament.objects.get().club, User.objects.get(), replacing=print)
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 4}
