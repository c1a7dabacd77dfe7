"""A page is opened, someone else changes something, and then the page is saved."""

import pytest

from players.models import Player
from tests.support.events import KNOCKOUT, A, Event, rounds, sheet, teams_in
from tests.support.forms import Page
from tests.support.pages import desk_url


def settings_of(event):
    return event.api.get(f"{event.path}/")


def test_a_teams_page_does_not_overwrite_a_substitute(director, desk):
    event = Event(director, 2)
    page = Page(desk, desk_url("team", event, 1))
    event.do("entries/1/substitute", {"position": 0, "player": {"name": "Sue Stand", "phone": "555-0100"}})
    substituted = event.entry(1)
    page.enter_in("id_seed", {"seed": 9})
    assert event.entry(1) == {**substituted, "seed": 9}


def test_what_was_typed_for_a_player_who_has_left_is_not_given_to_the_substitute(director, desk):
    event = Event(director, 2)
    page = Page(desk, desk_url("team", event, 1))
    event.do("entries/1/substitute", {"position": 0, "player": {"name": "Sue Stand"}})
    assert "Someone else has taken this player’s place" in page.enter_in("id_seed", {"phone1": "555-0199"}).words
    assert not Player.objects.exclude(phone="").exists()


@pytest.mark.both_databases
def test_the_same_player_is_not_substituted_twice(director, desk):
    event, leaver = Event(director, 2), Player.objects.earliest("pk").pk
    for name in ("Sue Stand", "Tom Twice"):
        desk.post(desk_url("substitute", event, 1), {"leaver": leaver, "name": name})
    assert event.entry(1)["players"][0]["name"] == "Sue Stand"


@pytest.mark.parametrize("on_the_roster", [False, True])
def test_an_erased_phone_number_stays_erased(director, desk, on_the_roster):
    event = Event(director, 0)
    event.do("entries", {"players": [{"name": "Una Quill", "phone": "555-0100"}, {"name": "Vic Rusk"}]})
    player = Player.objects.get(name="Una Quill")
    page = Page(desk, f"/desk/club/roster/{player.pk}/" if on_the_roster else desk_url("team", event, 1))
    director.post(f"/roster/{player.pk}/", {"name": "Una Quill", "phone": ""}, "PUT")
    box = "hometown" if on_the_roster else "hometown1"
    page.enter_in(f"id_{box}", {box: "Shiner"})
    assert Player.objects.values_list("phone", "hometown").get(pk=player.pk) == ("", "Shiner")


def test_a_private_event_stays_private(director, desk):
    event = Event(director, 2)
    page = Page(desk, desk_url("setup", event))
    director.post(f"{event.path}/", {"public": False}, "PATCH")
    page.enter_in("id_name", {"name": "Fall Open"})
    assert (settings_of(event)["name"], settings_of(event)["public"]) == ("Fall Open", False)


def test_a_field_that_both_changed_is_asked_about_and_can_then_be_saved(director, desk):
    event = Event(director, 2)
    page = Page(desk, desk_url("setup", event))
    director.post(f"{event.path}/", {"name": "Winter Open"}, "PATCH")
    asked = page.enter_in("id_name", {"name": "Fall Open"})
    assert "Someone else has changed this to “Winter Open”." in asked.words
    assert settings_of(event)["name"] == "Winter Open"
    asked.enter_in("id_name")
    assert settings_of(event)["name"] == "Fall Open"


def test_the_terms_keep_prizes_set_elsewhere(director, desk):
    event = Event(director, 2, stages=KNOCKOUT)
    page = Page(desk, desk_url("terms", event))
    event.do("money/terms", {"added_cents": 5000, "prizes": {"main": [{"percent": 100}]}}, "PUT")
    page.enter_in("id_fee", {"fee": "20"})
    terms = director.get(f"{event.path}/money/terms/")
    assert (terms["fee_cents"], terms["added_cents"], terms["prizes"]["main"]) == (2000, 5000, [{"percent": 100}])


def test_the_plan_keeps_a_cut_resized_elsewhere(director, desk):
    event = Event(director, stages=rounds(3, cut=4))
    page = Page(desk, desk_url("plan", event))
    event.do("stages/championship/cut-size", {"size": 6})
    page.press("Save the plan", {"qualifying-rounds": 4})
    stages = settings_of(event)["stages"]
    assert (stages[0]["rounds"], stages[1]["ranks"], stages[2]["ranks"]) == (4, [1, 6], [7, None])


@pytest.fixture
def owing(director):
    event = Event(director, 2)
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    return event


def amounts(event):
    return sorted(each["cents"] for each in event.api.listing(f"{event.path}/payments/"))


def test_enter_in_the_refund_form_refunds(owing, desk):
    owing.do("entries/1/payments", {"method": "cash"})
    page = Page(desk, desk_url("account", owing, 1))
    for _ in range(2):
        page.enter_in("refund-amount", {"amount": "15", "method": "cash"})
    assert amounts(owing) == [-1500, 4000]


def test_a_fee_taken_at_the_door_meanwhile_is_not_taken_again(owing, desk):
    page = Page(desk, desk_url("account", owing, 1))
    owing.do("entries/1/payments", {"method": "cash"})
    assert "someone else has recorded money" in page.enter_in("id_amount", {"method": "cash"}).words
    assert amounts(owing) == [4000]


def asked_to_withdraw(desk, event, number):
    return Page(desk, response=desk.post(desk_url("withdraw", event, number)))


def test_a_confirming_page_shows_the_new_consequences_when_they_differ(director, desk):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    page = asked_to_withdraw(desk, event, 1)
    event.play(event.match_of(1))
    again = page.press("Withdraw", {"reason": "Unwell"})
    assert ("Things changed while you were looking" in again.words, event.entry(1)["withdrawn"]) == (True, False)
    again.press("Withdraw")
    assert (event.entry(1)["withdrawn"], director.listing(f"{event.path}/history/")[0]["reason"]) == (True, "Unwell")


def test_other_tables_play_does_not_stop_a_confirming_page(director, desk):
    event = Event(director, 12, stages=rounds(3)).advance()
    page = asked_to_withdraw(desk, event, 1)
    playing, finished, *_ = (match for match in event.ready() if 1 not in teams_in(match))
    event.submit(playing, sheet(hands=[A]), event.phones(playing)[0])
    event.play(finished)
    page.press("Withdraw")
    assert event.entry(1)["withdrawn"]


def test_enter_confirms_nothing(director, desk):
    event = Event(director, 4).advance()
    asked_to_withdraw(desk, event, 1).enter_in("reason", {"reason": "Unwell"})
    assert not event.entry(1)["withdrawn"]
