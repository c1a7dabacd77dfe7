"""Steps pressed twice, taken back or corrected, on a club night, in a league and with money."""

from datetime import timedelta
from unittest.mock import patch
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.events import KNOCKOUT, Event, rounds, teams_in
from tests.support.pages import desk_url, words
from tournaments.models import Finish, Round

TERMS = {"added_cents": 19000, "prizes": {"main": [{"cents": cents} for cents in (10000, 6000, 2000, 1000)]}}


def seated(event):
    return {number for match in event.ready() for number in teams_in(match)}


def payouts(event):
    return {each["entry"]: each["cents"] for each in event.api.get(f"{event.path}/money/")["payouts"]}


def mark(event, number, presence):
    event.do(f"entries/{number}/presence", {"presence": presence})


def test_a_team_refunded_in_another_way_stays_on_the_books(director):
    event = Event(director, 2, stages=KNOCKOUT)
    for number, refund in ((1, "cash"), (2, "check")):
        for cents, method in ((4000, "check"), (-4000, refund)):
            event.do(f"entries/{number}/payments", {"id": str(uuid4()), "cents": cents, "method": method})
    assert event.attempt("entries/1", method="DELETE").refusal == (409, "has_paid")
    assert event.attempt("entries/2", method="DELETE").status == 204
    assert director.attempt(f"{event.path}/", method="DELETE").refusal == (409, "has_paid")


def test_an_event_that_has_paid_a_prize_cannot_be_deleted(director):
    event = Event(director, 2, stages=KNOCKOUT).advance()
    event.do("money/terms", TERMS, "PUT")
    event.do("stages/main/split-prizes")
    event.do("stages/main/prizes/1", {"method": "cash"})
    assert director.attempt(f"{event.path}/", method="DELETE").refusal == (409, "has_paid")


def test_whoever_came_or_left_in_a_round_that_is_taken_back_has_done_so_before_it(director):
    event = Event(director, 9, preset="club-night").play_rounds(1)
    mark(event, 1, "resting")
    event.advance()
    mark(event, 1, "here")
    mark(event, 2, "gone")
    event.do("take-back")
    for _ in range(2):
        assert seated(event.advance()) == {1, 3, 4, 5, 6, 7, 8, 9}
        event.play_ready()


@pytest.mark.both_databases
def test_a_name_that_is_refused_does_not_reopen_the_night(director, desk):
    event = Event(director, 4, preset="club-night").finish()
    desk.post(desk_url("tonight", event), {"after": 3, "name": event.entry(1)["name"]})
    assert (event.status, Round.objects.count(), Finish.objects.count()) == ("finished", 3, 4)


def test_another_round_pressed_twice_adds_one(director, desk):
    event = Event(director, 5, preset="club-night").play_rounds(4).advance()
    mark(event, 1, "resting")
    event.play_ready()
    for _ in range(2):
        desk.post(desk_url("tonight", event), {"after": 5, "was-1": "resting", "is-1": "here", "seat": ""})
    event.play_ready()
    assert (Round.objects.count(), event.status) == (6, "finished")


@pytest.mark.parametrize("had_said_so", [False, True])
def test_leaving_in_mid_game_wins_no_bye(director, desk, had_said_so):
    event = Event(director, 5, stages=[{"key": "main", "format": "rotating"}]).advance()
    (match,), (sitter,) = event.ready(), set(range(1, 6)) - seated(event)
    leaver = match["a"]["entries"][0]
    if had_said_so:
        mark(event, leaver, "gone")
    desk.post(desk_url("give-up-seat", event), {"leaver": leaver, "sitter": sitter})
    event.play(match, "b")
    assert (event.record(leaver, "main"), event.record(sitter, "main")) == ((0, 0, 0, 0), (0, 1, 3, 7))


def test_someone_who_went_home_without_playing_has_no_place(director):
    event = Event(director, 5, preset="club-night")
    mark(event, 5, "gone")
    event.play_rounds(3).do("finish")
    assert sorted(Finish.objects.values_list("entry__number", flat=True)) == [1, 2, 3, 4]


def test_a_league_that_is_started_again_is_dated_from_then(director):
    noon = timezone.localtime().replace(hour=12)
    event = Event(director, 4, preset="weekly-league").advance()
    event.do("take-back")
    with patch("django.utils.timezone.now", return_value=noon + timedelta(days=21)):
        assert event.advance().ready()[0]["due_on"] == (noon + timedelta(days=27)).date().isoformat()


def test_a_team_s_card_shows_opponents_nothing_from_the_roster(director):
    una = {"name": "Una Quill", "email": "una@example.test"}
    Event(director, 0, name="Private Night", public=False).do("entries", {"players": [una, {"name": "Vic Rusk"}]})
    event = Event(director, 1, preset="weekly-league")
    event.enter("Una Quill", "Vic Rusk")
    ours, theirs = (f"/t/{entry['key']}/league/" for entry in event.advance().entries())
    Client().post(theirs, {"position": 0, "shares_contact": "on"})
    assert "una@" not in words(Client().get(ours))
    assert "There is nothing to show yet." in words(Client().get(theirs))
    typed = {"position": 0, "shares_contact": "on", "phone": "361-555-0101"}
    assert "Enter a valid email address." in words(Client().post(theirs, typed | {"email": "una@home"}))
    Client().post(theirs, typed)
    page = words(Client().get(ours))
    assert ("Una Quill: 361-555-0101" in page, "una@" in page) == (True, False)


def test_outside_a_league_a_card_shares_nothing(director):
    event = Event(director, 1, stages=KNOCKOUT)
    event.do("entries", {"players": [{"name": "Una Quill", "email": "una@example.test"}, {"name": "Vic Rusk"}]})
    ours, theirs = (f"/t/{entry['key']}/league/" for entry in event.advance().entries())
    Client().post(theirs, {"position": 0, "shares_contact": "on"})
    assert "una@" not in words(Client().get(ours)) + words(Client().get(theirs))


@pytest.mark.both_databases
def test_reminders_can_be_turned_off_wherever_rounds_have_dates(director):
    event = Event(director, 2, stages=[{"key": "main", "format": "round_robin", "days_a_round": 2}]).advance()
    assert "E-mail me two days before" in words(Client().get(f"/t/{event.entry(1)['key']}/league/"))


def test_a_consolation_that_ends_first_names_no_champions(director, desk):
    event = Event(director, 4, stages=rounds(1, cut=2)).play_rounds(1).advance()
    for stage, champions in (("consolation", 0), ("championship", 1)):
        event.play(*event.matches(f"stage={stage}"))
        assert words(desk.get(desk_url("floor", event))).count("Champions ") == champions
        assert words(desk.get(desk_url("share", event))).count("First place went to") == champions


def test_the_box_tells_a_prize_that_is_due_back_from_those_still_to_go_out(director, desk):
    event = Event(director, 2, stages=KNOCKOUT).finish()
    event.do("money/terms", {"added_cents": 16000, "prizes": {"main": TERMS["prizes"]["main"][:2]}}, "PUT")
    desk.post(desk_url("prize", event, "main", 1) + "?cents=10000", {"method": "cash"})
    event.reverse(*event.matches())
    assert "still to hand over $100 Less prizes that are due back $40" in words(desk.get(desk_url("money", event)))
