"""The page that makes the cut, and corrections that come after it."""

import pytest

from tests.support.events import A, B, Event, rounds, score, sheet, teams_in
from tests.support.forms import Page
from tests.support.pages import desk_url, hall_url, words

SEED = "Close qualifying and seed the brackets"


def cut_page(desk, event):
    return Page(desk, desk_url("cut", event, "qualifying"))


def field_of(event, stage):
    return {team for match in event.matches(f"stage={stage}") for team in teams_in(match)}


def played_apart(director, teams=8, cut=4):
    """One round in which no two teams end level."""
    event = Event(director, teams, stages=rounds(1, cut=cut)).advance()
    for lost, match in enumerate(event.ready()):
        event.play(match, "a", lost)
    return event


def correct(desk, event, match, a, b):
    page = Page(desk, desk_url("game", event, match["id"], 1, "score"))
    return page.enter_in("score-1-a", {"a": a, "b": b})


@pytest.fixture
def all_level(director):
    """Five winners, level for four places."""
    return Event(director, teams=10, stages=rounds(1, cut=4)).play_rounds(1)


def test_a_held_sheet_is_put_before_the_director_ahead_of_the_cut(director, desk):
    event = Event(director, stages=rounds(1, cut=4)).play_rounds(1)
    match, late = event.matches()[0], sheet(hands=[A, B] * 6 + [A])
    assert event.submit(match, late, event.phones(match)[0])["verdict"] == "held"
    assert "First look at 1 match" in cut_page(desk, event).words
    desk.post(desk_url("restore", event, match["id"], match["games"][0]["sheet"]))
    assert "First look" not in cut_page(desk, event).words
    assert event.match(match)["games"][0]["score"] == match["games"][0]["score"]


def test_a_tie_at_the_cut_says_how_many_go_through(all_level, desk):
    page = cut_page(desk, all_level).words
    assert "5 teams are level at the cut, from 1st place" in page
    assert "The championship has room for 4 of them." in page


def test_the_main_button_saves_who_is_going_home_and_the_ruling_typed(all_level, desk):
    page, order = cut_page(desk, all_level), all_level.order()
    boxes = sorted(page.names("place-"), key=lambda name: -int(name.rpartition("-")[2]))
    page.press(SEED, {"staying": order[4:8], **{name: place for place, name in enumerate(boxes, 1)}})
    best_first = sorted(order[:5], reverse=True)
    assert all_level.order()[:5] == best_first
    assert field_of(all_level, "championship") == set(best_first[:4])
    assert field_of(all_level, "consolation") == {best_first[4], *order[5:8]}


def test_enter_saves_and_seeds_nobody(director, desk):
    event = played_apart(director)
    page = cut_page(desk, event).enter_in("id_size-championship", {"size-championship": 6})
    assert "Championship: 6 teams . Consolation: 2 teams" in page.words
    assert {match["stage"] for match in event.matches()} == {"qualifying"}


def test_a_ruling_typed_wrongly_saves_nothing_and_keeps_the_typing(all_level, desk):
    page = cut_page(desk, all_level)
    page = page.press(SEED, dict.fromkeys(page.names("place-")[:2], 1) | {"size-championship": 3})
    assert "with no number used twice" in page.words
    assert (b'value="3"' in page.response.content, field_of(all_level, "championship")) == (True, set())


def test_a_correction_while_the_page_is_open_stops_the_cut(director, desk):
    event = played_apart(director)
    page = cut_page(desk, event)
    event.reverse(event.matches()[0])
    assert "The standings changed while this page was open" in page.press(SEED).words
    assert field_of(event, "championship") == set()


def test_seeding_the_championship_alone_twice_leaves_the_consolation_undrawn(director, desk):
    event = played_apart(director)
    page = cut_page(desk, event)
    for _ in range(2):
        page.press("Seed only the championship for now")
    assert {match["stage"] for match in event.matches()} == {"qualifying", "championship"}


def test_the_form_may_name_every_team_of_a_very_large_field(all_level, desk):
    assert cut_page(desk, all_level).press(SEED, {"staying": [10] * 1500}).response.status_code == 200


def test_a_correction_after_the_cut_asks_keep_or_exchange_in_the_same_step(director, desk):
    event = played_apart(director).advance()
    match, top = event.matches()[0], field_of(event, "championship")
    was, now = teams_in(match)
    asked = correct(desk, event, match, 0, 7)
    assert event.match(match)["winner"] == "a"
    asked.press("Exchange those teams")
    assert (event.match(match)["winner"], field_of(event, "championship")) == ("b", top - {was} | {now})
    assert event.attention() == []


def test_keeping_the_seeding_ranks_pages_by_results_and_the_api_as_closed(director, desk):
    event = played_apart(director).advance()
    match, closed = event.matches()[0], event.order()
    correct(desk, event, match, 0, 7).press("Keep the seeding")
    assert (event.order(), event.attention()) == (closed, [])
    page = words(desk.get(hall_url("standings", event, "qualifying")))
    was, now = match["a"]["name"], match["b"]["name"]
    assert f"1 4 {now} #{teams_in(match)[1]} 1 0 7 0 Seeded in the consolation" in page
    assert f"8 1 {was} #{teams_in(match)[0]} 0 1 0 7 Seeded in the championship" in page


def test_a_correction_that_makes_a_tie_at_the_cut_asks_for_a_ruling(director, desk):
    event = played_apart(director, cut=2).advance()
    closed, third = event.order(), event.matches()[2]
    asked = correct(desk, event, third, 7, 1)
    assert "are level across the cut" in asked.words
    ruling = asked.press("Save it")
    assert (event.order(), ruling.path) == (closed, desk_url("reseed", event, "qualifying"))
    box = next(name for name in ruling.names("place-") if name.endswith(f"-{closed[2]}"))
    ruling.enter_in(box, {box: 1}).press("Exchange those teams")
    assert field_of(event, "championship") == {closed[0], closed[2]}


@pytest.mark.both_databases
def test_the_preview_and_the_exchange_name_the_same_teams_when_one_has_gone_home(director):
    event = played_apart(director)
    order, match = event.order(), event.matches()[0]
    event.do("stages/qualifying/leaving", {"entries": [order[4]]}, "PUT")
    event.advance()
    before, wrong = field_of(event, "championship"), event.correction(match, forfeit="both", seeding="swap")
    shown = director.post(f"/matches/{match['id']}/games/1/sheets/?preview=true", wrong)
    director.post(f"/matches/{match['id']}/games/1/sheets/?seen={shown['seen']}", wrong)
    assert {each["entry"] for each in shown["qualifiers"]} == before ^ field_of(event, "championship")
    assert field_of(event, "championship") == {*order[1:4], order[5]}


def test_a_cleared_score_is_a_missing_game_and_demotes_nobody(director, desk):
    event = played_apart(director).advance()
    match, closed, brackets = event.matches()[0], event.order(), event.pairings("stage=championship")
    event.submit(match, event.correction(match, hands=[]))
    assert [item["concern"] for item in event.floor()["attention"]] == ["missing"]
    assert f"1 1 {match['a']['name']}" in words(desk.get(hall_url("standings", event, "qualifying")))
    event.submit(match, event.correction(match, score=score(7, 0)))
    assert (event.order(), event.pairings("stage=championship"), event.attention()) == (closed, brackets, [])


def test_a_correction_keeps_an_earlier_ruling(director):
    event = Event(director, stages=rounds(1, cut=2)).advance()
    matches = event.ready()
    for lost, match in zip((0, 1, 1, 3), matches, strict=True):
        event.play(match, "a", lost)
    first, second, third, fourth = (teams_in(match)[0] for match in matches)
    event.do("stages/qualifying/ruling", {"order": [third, second]})
    event.advance()
    shown = director.post(
        f"/matches/{matches[3]['id']}/games/1/sheets/?preview=true", event.correction(matches[3], score=score(7, 1))
    )
    assert (shown["qualifiers"], shown["tied_at_cut"]) == ([], [third, second, fourth])
    assert field_of(event, "championship") == {first, third}
