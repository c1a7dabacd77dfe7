import pytest
from django.test import Client
from django.urls import reverse

from players.models import Player
from scoring.seasons import PointsTable
from sevenmarks.showing.seasons import describe_points
from tests.support.events import KNOCKOUT
from tests.support.pages import words
from tests.support.paper import collect
from tests.support.seasons import TEAMS, career_of, event_of, points_in, season_of
from tournaments.actions.merging import merge_players
from tournaments.actors import Actor
from tournaments.models import Season

FORM = {"name": "Winter", "place_points": "5, 3 1", "attendance_points": "2", "is_public": "True"}


@pytest.fixture
def fall(director):
    return event_of(director, name="Fall Open").finish()


def test_points_add_up_over_finished_events_and_level_players_share_a_rank(director, stranger, fall):
    yule = event_of(director, [TEAMS[1], ("Ada Ames", "Ed Eck")]).finish()
    season = season_of(director, fall, yule, event_of(director).play_rounds(1))
    rows = stranger.listing(f"/seasons/{season['id']}/standings/")
    assert [(row["rank"], row["name"], row["points"], row["events"], row["best_place"]) for row in rows[:5]] == [
        (1, "Ada Ames", 18, 2, 1),
        (1, "Cy Cole", 18, 2, 1),
        (1, "Di Dunn", 18, 2, 1),
        (4, "Bo Best", 11, 1, 1),
        (4, "Ed Eck", 11, 2, 2),
    ]
    director.post(f"/seasons/{season['id']}/", {"best_events": 1}, "PATCH")
    assert list(points_in(stranger, season).values()) == [11, 11, 11, 11, 7, 4, 1, 1]


def test_standings_follow_a_correction(director, fall):
    season = season_of(director, fall)
    fall.reverse(next(match for match in fall.matches() if match["name"] == "Final"))
    assert (points_in(director, season)["Ada Ames"], points_in(director, season)["Cy Cole"]) == (7, 11)


@pytest.mark.both_databases
def test_a_public_season_leaves_out_a_private_event_and_a_private_season_is_the_clubs_alone(
    director, stranger, outsider, client, fall
):
    secret = event_of(director, name="Secret", public=False).finish()
    season = season_of(director, fall, secret)
    path, page = f"/seasons/{season['id']}/", reverse("hall:season", args=[season["id"]])
    assert (points_in(stranger, season)["Ada Ames"], stranger.get(path)["events"]) == (11, [fall.slug])
    assert "1 Ada Ames 1 1st 11" in words(client.get(page))
    assert "Secret" not in words(client.get(page))
    assert outsider.attempt(path, {"name": "Mine"}, "PATCH").status == 403
    director.post(path, {"public": False}, "PATCH")
    assert points_in(director, season)["Ada Ames"] == 22
    assert {outsider.send("GET", path).status, stranger.send("GET", f"{path}standings/").status} == {404}
    assert (client.get(page).status_code, stranger.listing("/seasons/")) == (404, [])


@pytest.mark.both_databases
def test_a_season_holds_only_the_clubs_own_real_events_under_a_name_of_its_own(director, outsider):
    for event in (event_of(outsider, []), event_of(director, [], practice=True)):
        refused = director.attempt("/seasons/", {"name": "W", "place_points": [1], "events": [event.slug]})
        assert refused.refusal == (400, "no_such_event")
    assert director.attempt("/seasons/", {"name": "W", "place_points": [-1]}).refusal == (400, "invalid")
    assert director.listing("/seasons/") == []
    season = season_of(director)
    assert director.attempt("/seasons/", {"name": "Winter", "place_points": []}).refusal == (409, "name_taken")
    assert director.send("DELETE", f"/seasons/{season['id']}/").status == 204


def test_standings_seed_a_bracket_until_it_is_drawn(director, fall):
    chosen = {"season": season_of(director, fall)["id"]}
    teams = [("New Comer", "Also New"), TEAMS[2], ("Ada Ames", "Gus Gray"), TEAMS[1]]
    finale = event_of(director, teams)
    seeds = director.post(f"{finale.path}/seed-by-season/?preview=true", chosen)["seeds"]
    assert [(each["seed"], each["entry"], each["points"]) for each in seeds] == [
        (1, 4, 14),
        (2, 3, 12),
        (3, 2, 8),
        (None, 1, 0),
    ]
    assert [entry["seed"] for entry in finale.entries()] == [1, 2, 3, 4]
    finale.do("seed-by-season", chosen)
    assert [teams for _, teams in finale.advance().pairings("round=1")] == [[4, 1], [3, 2]]
    assert finale.attempt("seed-by-season", chosen).refusal == (409, "already_drawn")
    assert event_of(director, teams[:1]).attempt("seed-by-season", chosen).refusal == (409, "no_points")


@pytest.mark.pdf
def test_standings_print(director, fall):
    (page,) = collect(director, director.post(f"/seasons/{season_of(director, fall)['id']}/documents/")).lines
    assert page[:2] == ["Winter", "Season standings · After 1 event"]
    assert "3 Cy Cole 1 2nd 7" in page


@pytest.mark.both_databases
def test_the_desk_makes_seeds_by_and_removes_a_season(director, desk, fall):
    refused = desk.post(reverse("desk:seasons:new"), {**FORM, "place_points": "5, lots"})
    assert "Type whole numbers" in words(refused)
    page = desk.post(reverse("desk:seasons:new"), {**FORM, "events": [fall.slug]}, follow=True)
    assert "Points: 5 for 1st, 3 for 2nd, 1 for 3rd, plus 2 for coming. Every event counts." in words(page)
    assert "1 Ada Ames 1 1st 7" in words(page)
    season, finale = Season.objects.get().pk, event_of(director, TEAMS[::-1])
    assert 'value="5, 3, 1"' in desk.get(reverse("desk:seasons:change", args=[season])).content.decode()
    assert "1 Ames & Best Ada Ames and Bo Best 14" in words(
        desk.get(reverse("desk:seasons:seed", args=[season, finale.slug]))
    )
    desk.post(reverse("desk:seasons:seed", args=[season, finale.slug]))
    assert [entry["seed"] for entry in finale.entries()] == [4, 3, 2, 1]
    assert "Removed Winter" in words(desk.post(reverse("desk:seasons:remove", args=[season]), follow=True))


def test_no_desk_page_of_a_season_opens_to_anyone_else(director, outsiders_desk):
    season, event = season_of(director)["id"], event_of(director, [])
    pages = [reverse(f"desk:seasons:{name}", args=[season]) for name in ("desk", "change", "remove", "print")]
    pages.append(reverse("desk:seasons:seed", args=[season, event.slug]))
    assert {outsiders_desk.post(page).status_code for page in pages} == {404}
    assert {Client().post(page).url.split("?")[0] for page in pages} == {"/desk/sign-in/"}


def test_points_are_read_back_in_runs():
    assert describe_points(PointsTable([9, 4, 4, 4, 0], best=3)) == (
        "Points: 9 for 1st, 4 for 2nd to 4th. Each player’s best 3 events count."
    )


def test_a_season_and_a_career_follow_a_merge(director, fall):
    season = season_of(director, fall, event_of(director, [("Addie Ames", "Bo Best"), TEAMS[1]]).finish())
    merge_players(*(Player.objects.get(name=name) for name in ("Ada Ames", "Addie Ames")), Actor())
    assert (points_in(director, season)["Ada Ames"], len(points_in(director, season))) == (22, 8)
    partners = career_of(director, "Bo Best")["partners"]
    assert [(each["name"], each["games_won"]) for each in partners] == [("Ada Ames", 3)]


@pytest.mark.both_databases
def test_points_follow_the_size_of_the_field_and_paper_events_count(director):
    played = event_of(director, TEAMS[:2], stages=KNOCKOUT).finish()
    season = director.post(
        "/seasons/", {"name": "Fall", "place_points": [10, 5], "full_field": 4, "events": [played.slug]}
    )
    path, winner = f"/seasons/{season['id']}", played.entry(1)["players"][0]["name"]
    places = [{"place": 1, "names": ["Una Quill"]}, {"place": 2, "names": [winner.upper()]}]
    on_paper = director.post(f"{path}/paper-events/", {"name": "May", "teams": 8, "places": places})

    def points():
        return [(row["points"], row["events"]) for row in director.listing(f"{path}/standings/")]

    assert points() == [(20, 1), (15, 2), (5, 1), (3, 1), (3, 1)]
    director.attempt(f"{path}/paper-events/{on_paper['id']}/", method="DELETE")
    assert points() == [(5, 1), (5, 1), (3, 1), (3, 1)]
    assert (
        director.get(f"{path}/")["events"] + [played.do("copy", {"name": "June"})["slug"]]
        == director.get(f"{path}/")["events"]
    )
