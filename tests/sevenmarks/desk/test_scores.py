import re

from tests.support.events import A, B, Event, rounds, score, sheet, teams_in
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
    page = desk.post(desk_url("restore", event, match["id"], shown["id"]), {"based_on": shown["id"]}, follow=True)
    assert ("now stands at 6–7" in words(page), event.match(match)["status"]) == (True, "unconfirmed")


def test_a_card_does_not_overrule_the_opponents_phone(director, desk):
    event = Event(director, teams=2, stages=rounds(1)).advance()
    (match,) = event.ready()
    event.submit(match, sheet(hands=[A] * 5 + [B] * 7), event.phones(match)[1])
    assert "This card differs." in words(type_card(desk, event, teams_in(match)[0], (7, 5)))
    assert type_card(desk, event, teams_in(match)[0], (5, 7)).status_code == 302
    assert event.match(match)["winner"] == "b"


def test_choosing_a_phone_that_has_played_on_meanwhile_drops_none_of_its_hands(director, desk):
    event = Event(director).advance()
    match = event.ready()[0]
    one, other = event.phones(match)
    event.submit(match, sheet(hands=[A]), one)
    event.submit(match, disputed := sheet(hands=[B]), other)

    def choice():
        page = desk.get(desk_url("match", event, match["id"])).content.decode()
        address, based_on = re.findall(r'formaction="([^"]+)"\s+name="based_on"\s+value="([^"]+)">This one', page)[1]
        return address, {"based_on": based_on}

    opened = choice()
    event.submit(match, sheet(disputed["id"], hands=[B, B, A]), other)
    assert "This game has changed since you opened the page" in words(desk.post(*opened, follow=True))
    desk.post(*choice())
    assert event.match(match)["games"][0]["hands"] == [B, B, A]
