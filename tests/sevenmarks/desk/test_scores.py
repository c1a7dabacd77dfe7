import re

import pytest

from tests.support.events import KNOCKOUT, A, B, Event, rounds, score, sheet, teams_in
from tests.support.pages import desk_url, hidden_fields, words


def type_into(desk, event, match, kind, **typed):
    url = desk_url("game", event, match["id"], 1, kind)
    return desk.post(url, {**hidden_fields(desk.get(url)), **typed})


def type_card(desk, event, number, *games):
    url = desk_url("card", event, number)
    keys = re.findall(r'name="ours-([^"]+)"', desk.get(url).content.decode())
    typed = {
        f"{name}-{key}": value
        for key, game in zip(keys, games, strict=False)
        for name, value in zip(("ours", "theirs"), game, strict=True)
    }
    return desk.post(url, typed)


def test_paper_that_agrees_with_a_phone_keeps_the_phones_hands(director, desk):
    event = Event(director).advance()
    match, hands = event.ready()[0], [B, *[A] * 7]
    event.submit(match, sheet(hands=hands), event.phones(match)[0])
    type_into(desk, event, match, "score", a=7, b=1)
    assert (event.match(match)["status"], event.match(match)["games"][0]["hands"]) == ("done", hands)


def test_mending_one_hand_keeps_who_bid_the_others(director, desk):
    event = Event(director).advance()
    match, first = event.ready()[0], {"by": "a", "bid": 31, "took": 35, "trump": "fives", "seat": 2}
    event.submit(match, sheet(hands=[first, B]), event.phones(match)[0])
    type_into(desk, event, match, "hands", lines="1 31 35 fives\n2 30 -")
    assert event.match(match)["games"][0]["hands"] == [first, {**B, "made": False}]


def test_a_stale_form_shows_both_scores_and_can_then_be_sent_again(director, desk):
    event = Event(director).advance()
    match = event.ready()[0]
    url, name = desk_url("game", event, match["id"], 1, "score"), match["a"]["name"]
    opened = hidden_fields(desk.get(url))
    event.submit(match, sheet(score=score(7, 3)))
    stopped = desk.post(url, {**opened, "a": 7, "b": 5})
    assert f"director has entered: {name} won 7–3. You typed: {name} won 7–5." in words(stopped)
    desk.post(url, {**hidden_fields(stopped), "a": 7, "b": 5, "confirmed": "yes"})
    assert event.match(match)["games"][0]["score"] == score(7, 5)


def test_a_form_sent_twice_stores_one_sheet(director, desk):
    event = Event(director).advance()
    match = event.ready()[0]
    url = desk_url("game", event, match["id"], 1, "score")
    typed = {**hidden_fields(desk.get(url)), "a": 7, "b": 2}
    assert [desk.post(url, typed).status_code for _ in range(2)] == [302, 302]
    assert len(director.listing(f"/matches/{match['id']}/sheets/")) == 1


def test_one_card_enters_its_games_and_the_opponents_cards_check_them(director, desk):
    event = Event(director, teams=4, stages=rounds(2)).advance().advance(anyway=True)
    games = [event.match_of(1, f"round={number}") for number in (1, 2)]
    first, second = (next(team for team in teams_in(match) if team != 1) for match in games)
    for _ in range(2):
        assert type_card(desk, event, 1, (7, 2), (4, 7)).status_code == 302
    assert event.record(1) == (1, 1, 11, 9)
    assert [event.match(match)["games"][0]["checked"] for match in games] == [False, False]
    assert type_card(desk, event, first, (2, 7)).status_code == 302
    assert "This card differs." in words(type_card(desk, event, second, ("", ""), (7, 5)))
    assert [event.match(match)["games"][0]["checked"] for match in games] == [True, False]
    assert event.record(1) == (1, 1, 11, 9)


def test_a_held_sheet_is_put_before_the_director_ahead_of_the_cut(director, desk):
    event = Event(director, stages=rounds(1, cut=4)).play_rounds(1)
    match, late = event.matches()[0], sheet(hands=[A, B] * 6 + [A])
    assert event.submit(match, late, event.phones(match)[0])["verdict"] == "held"
    assert "First look at 1 match" in words(desk.get(desk_url("cut", event, "qualifying")))
    desk.post(desk_url("restore", event, match["id"], match["games"][0]["sheet"]))
    assert "First look" not in words(desk.get(desk_url("cut", event, "qualifying")))
    assert event.match(match)["games"][0]["score"] == match["games"][0]["score"]


def test_a_tie_at_the_cut_says_how_many_go_through(director, desk):
    page = words(
        desk.get(desk_url("cut", Event(director, teams=10, stages=rounds(1, cut=4)).play_rounds(1), "qualifying"))
    )
    assert "5 teams are level at the cut, from 1st place" in page
    assert "The championship has room for 4 of them." in page


def test_a_button_pressed_twice_takes_one_step_even_with_no_table_out(director, desk):
    event = Event(director, stages=rounds(3)).advance()
    event.play_ready()
    desk.post(desk_url("step", event), {"step": "start/qualifying/2"})
    event.play_ready()
    page = desk.post(desk_url("step", event), {"step": "start/qualifying/2"}, follow=True)
    assert "That step has already been taken" in words(page)
    assert event.ready() == []


def test_accepting_a_game_that_the_table_has_since_mended_is_stopped(director, desk):
    event = Event(director).advance()
    match, shown = event.ready()[0], sheet(hands=[A, B] * 6 + [A])
    event.submit(match, shown, event.phones(match)[0])
    event.submit(match, sheet(shown["id"], hands=[A, B] * 6 + [B]), event.phones(match)[0])
    page = desk.post(desk_url("restore", event, match["id"], shown["id"]), {"seen": shown["id"]}, follow=True)
    assert ("now stands at 6–7" in words(page), event.match(match)["status"]) == (True, "unconfirmed")


def test_a_card_does_not_overrule_the_opponents_phone(director, desk):
    event = Event(director, teams=2, stages=rounds(1)).advance()
    (match,) = event.ready()
    event.submit(match, sheet(hands=[A] * 5 + [B] * 7), event.phones(match)[1])
    assert "This card differs." in words(type_card(desk, event, teams_in(match)[0], (7, 5)))
    assert type_card(desk, event, teams_in(match)[0], (5, 7)).status_code == 302
    assert event.match(match)["winner"] == "b"


def test_a_slip_for_a_table_that_has_just_finished_by_phone_does_not_land_on_its_next_match(director, desk):
    event = Event(director, teams=4, stages=rounds(1), tables=1).advance()
    (match,) = event.ready()
    event.submit(match, sheet(hands=[A] * 7, confirmed=True), event.phones(match)[0])
    found = desk.get(desk_url("scores-table", event), {"table": 1}).json()
    assert found["error"].startswith(f"Table 1 has just come in by phone: {match['a']['name']} won 7–0.")


def test_seeding_the_championship_alone_twice_leaves_the_consolation_undrawn(director, desk):
    event = Event(director, stages=rounds(1, cut=4)).play_rounds(1)
    for _ in range(2):
        desk.post(desk_url("cut", event, "qualifying") + "?lots", {"only": "championship"})
    assert {match["stage"] for match in event.matches()} == {"qualifying", "championship"}


def type_slip(desk, event, which, a, b):
    found = desk.get(desk_url("scores-table", event), {"table": which}).json()
    return found, desk.post(found["save"], {**found["seen"], "a": a, "b": b}).json()


@pytest.mark.parametrize(("one", "other"), [(2, 4), (4, 2)])
def test_a_league_slip_goes_in_by_its_teams_in_either_order(director, desk, one, other):
    event = Event(director, teams=4, preset="league").advance()
    for _ in range(2):
        found, reply = type_slip(desk, event, f"{one} {other}", 7, 3)
    assert found["names"] == [f"{event.entry(number)['name']} (#{number})" for number in (one, other)]
    assert reply == {"saved": f"{event.entry(one)['name']} won 7–3.", "calls": []}
    assert (event.record(one, "main"), event.record(other, "main")) == ((1, 0, 14, 6), (0, 1, 6, 14))
    again = desk.get(desk_url("scores-table", event), {"table": f"{one}-{other}"}).json()
    assert again["error"].startswith(f"#{one} v #{other} is already in.")


def test_the_pile_names_the_match_that_takes_the_freed_table(director, desk):
    event = Event(director, stages=KNOCKOUT, tables=2).advance()
    calls = type_slip(desk, event, "2", 7, 3)[1]["calls"]
    (called,) = (match for match in event.ready() if match["table"] == "2")
    assert calls == [f"Call to table 2: {called['a']['name']} against {called['b']['name']}."]
    type_into(desk, event, event.match_of(1), "score", a=7, b=3)
    (called,) = (match for match in event.ready() if match["table"] == "1")
    assert f"Call to table 1: {called['a']['name']} against" in words(desk.get(desk_url("scores", event)))


def test_a_check_by_team_numbers_quotes_both_scores_in_the_order_typed(director, desk):
    event = Event(director).advance()
    match = event.ready()[0]
    event.play(match, "a")
    found = desk.get(desk_url("checking-table", event), {"table": "{1} {0}".format(*teams_in(match))}).json()
    reply = desk.post(found["save"], {**found["seen"], "a": 4, "b": 7}).json()
    assert reply["error"] == "The desk has 3–7, and the paper says 4–7."
