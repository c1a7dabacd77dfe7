import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from players.models import Player
from tests.support.events import Event, teams_in
from tests.support.pages import desk_url, hall_url, hidden_fields, words
from tests.support.paper import printed
from tournaments.models import Member

SMITHS = {"name1": "John Smith", "name2": "Jo Smith"}


def test_the_same_two_names_are_entered_twice_only_after_a_question(director, desk):
    event = Event(director, teams=0)
    desk.post(desk_url("enter", event), SMITHS)
    assert "These names are already entered, as team 1." in words(desk.post(desk_url("enter", event), SMITHS))
    assert len(event.entries()) == 1
    desk.post(desk_url("enter", event), {**SMITHS, "namesakes": "on"})
    assert len(event.entries()) == 2


def test_a_late_team_is_entered_once_its_consequences_have_been_seen(director, desk):
    event = Event(director, teams=7).advance()
    question = desk.post(desk_url("enter", event), SMITHS)
    assert "The cards of teams" in words(question)
    assert len(event.entries()) == 7
    desk.post(desk_url("enter", event), {**hidden_fields(question), "confirmed": "yes"})
    assert event.entry(8)["name"] == "Smith & Smith"


def test_a_file_that_is_no_list_enters_nobody_and_says_why(director, desk):
    event = Event(director, teams=0)
    page = desk.post(desk_url("upload", event), {"file": SimpleUploadedFile("teams.csv", b"")})
    assert "Nobody was entered." in words(page)
    assert event.entries() == []


def test_search_finds_a_team_by_either_name_or_its_number_and_says_where_it_is(director, desk):
    event = Event(director, teams=7)
    event.enter("Zed Łate", "Zoë Tardy")
    table = event.advance().match_of(8)["table"]
    for typed in ("8", "zoe", "ZED"):
        page = words(desk.get(desk_url("search", event), {"q": typed}))
        assert f"1 team for “{typed}” 8 Łate & Tardy Zed Łate and Zoë Tardy Table {table} Round 1, against" in page


def test_a_name_stays_text_on_every_page(director, desk):
    event = Event(director, teams=7, name="<b>Open</b>")
    event.enter("<b>x</b>", name="<b>x</b>")
    event.do("announce", {"text": "<b>Lunch</b>"})
    match = event.advance().match_of(8)["id"]
    pages = [desk_url(name, event) for name in ("floor", "teams", "scores", "standings", "calls", "games", "history")]
    pages += [hall_url(name, event) for name in ("tables", "standings", "games", "projector")]
    pages += [url(name, event, key) for url in (desk_url, hall_url) for name, key in (("team", 8), ("match", match))]
    for page in (desk.get(url).content.decode() for url in pages):
        assert "&lt;b&gt;x&lt;/b&gt;" in page
        assert not any(text in page for text in ("<b>x", "<b>Open", "<b>Lunch"))


def test_a_formula_stays_text_in_the_spreadsheet(director, desk):
    event = Event(director, teams=1)
    event.enter(name="=1+1")
    assert ",2,'=1+1," in desk.get(desk_url("spreadsheet", event.advance(), "qualifying")).content.decode()


def test_a_volunteer_is_not_shown_a_teams_key(director, outsider, outsiders_desk):
    event = Event(director)
    outsider.post(f"/invitations/{event.do('invitations', {'role': 'volunteer'})['key']}/accept/")
    page = outsiders_desk.get(desk_url("team", event, 1))
    assert (page.status_code, event.entry(1)["key"] in page.content.decode()) == (200, False)


PAID_LIST = """Player 1,Player 2,Paid?
Ada Novak,Boyd Kubena,yes
Cora Pohl,Dale Pohl,owes
Lonnie Solo,?,yes
Edna Vasek,Hank Janak,$20
Ida Garza,Joe Garza,1042
Kay Dietz,Leon Dietz,Check #88
Mae Wendt,Ned Wendt,not paid
,,$160"""


@pytest.mark.both_databases
def test_a_list_goes_in_without_its_bad_row_and_with_the_fees_paid_ahead(director, desk):
    event = Event(director, 0)
    event.do("money/terms", {"fee_cents": 5000}, "PUT")
    preview, typed = desk_url("upload-preview", event), {"pasted": PAID_LIST, "answers": '{"4": ""}'}
    assert "1 player will wait for a partner." in words(desk.post(preview, {"pasted": PAID_LIST}))
    assert "The list marks 4 teams as paid, $170 in all." in words(desk.post(preview, typed))
    for _ in range(2):
        desk.post(desk_url("upload", event), {**typed, "paid_by": "check"})
    payments = director.listing(f"{event.path}/payments/")
    assert len(event.entries()) == 6
    assert sorted((each["entry"], each["cents"], each["method"]) for each in payments) == [
        (1, 5000, "check"),
        (3, 2000, "check"),
        (4, 5000, "check"),
        (5, 5000, "check"),
    ]


def test_a_list_that_went_in_before_the_fee_was_set_can_be_given_again_for_its_fees(director, desk):
    event, typed = Event(director, 0), {"pasted": PAID_LIST, "answers": '{"4": ""}'}
    desk.post(desk_url("upload", event), typed)
    event.do("money/terms", {"fee_cents": 5000}, "PUT")
    event.do("entries/4/payments", {"cents": 5000, "method": "cash"})
    assert "Record 3 fees" in words(desk.post(desk_url("upload-preview", event), typed))
    said = [words(desk.post(desk_url("upload", event), {**typed, "paid_by": "check"}, follow=True)) for _ in range(2)]
    assert ["Recorded 3 fees as paid ahead." in each for each in said] == [True, False]
    payments = sorted(
        (each["entry"], each["cents"], each["method"]) for each in director.listing(f"{event.path}/payments/")
    )
    assert payments == [(1, 5000, "check"), (3, 2000, "check"), (4, 5000, "cash"), (5, 5000, "check")]


def test_a_teams_page_gives_each_result_from_its_own_side(director, desk):
    event = Event(director).advance()
    match = event.ready()[0]
    event.play(match, "a")
    winners, losers = (words(desk.get(desk_url("team", event, number))) for number in teams_in(match))
    assert f"Round 1 1 {match['b']['name']} Won 7–3" in winners
    assert f"Round 1 1 {match['a']['name']} Lost 3–7" in losers


def test_a_change_to_the_draw_points_to_the_cards_that_it_outdates(director, desk):
    event = Event(director, teams=7)
    event.do("draw")
    printed(event, "team-cards")
    asked = words(desk.post(desk_url("withdraw", event, 1)))
    listed = re.search(r"The cards of teams ([0-9, ]+)", asked)[1].split(",")
    done = words(desk.post(desk_url("withdraw", event, 1), {"confirmed": "yes"}, follow=True))
    assert f"Reprint {len(listed)} team cards" in done


def test_in_a_mixer_the_desk_speaks_of_players(director, desk):
    event = Event(director, teams=6, preset="mixer").advance()
    event.do("money/terms", {"fee_cents": 500}, "PUT")
    match = event.ready()[0]
    pages = [
        desk.get(desk_url(name, event)) for name in ("floor", "calls", "scores", "teams", "door", "money", "setup")
    ]
    pages += [desk.get(desk_url(name, event, 1)) for name in ("team", "account", "card", "history")]
    pages += [desk.get(desk_url("match", event, match["id"])), desk.post(desk_url("withdraw", event, 1))]
    pages += [desk.post(desk_url("withdraw", event, 1), {"confirmed": "yes"}, follow=True)]
    assert [found for page in pages for found in re.findall(r".{0,30}\bteam.{0,30}", words(page), re.I)] == []
    assert "Sitting out:" in words(pages[1])


def test_a_sign_up_cannot_close_at_the_end_of_the_calendar(director, desk):
    page = desk.post(desk_url("sign-ups", Event(director, 0)), {"is_open": "True", "closes_at": "9999-12-31T23:59"})
    assert "Give a year from 2000 to 2999." in page.text


def test_someone_who_is_here_already_joins_the_hat_or_a_team_only_as_a_different_person(director, desk):
    event = Event(director, 2)
    name, leaver = event.entry(1)["players"][0]["name"], Member.objects.get(entry__number=2, position=0).player_id
    for url, typed in ((desk_url("substitute", event, 2), {"leaver": leaver}), (desk_url("partners", event), {})):
        before = Player.objects.count()
        assert f"{name} is already in team 1." in words(desk.post(url, {"name": name, **typed}))
        assert Player.objects.count() == before
        desk.post(url, {"name": name, "confirmed": "yes", **typed})
        assert Player.objects.count() == before + 1
