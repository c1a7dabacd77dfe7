from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.events import Event
from tests.support.pages import desk_url, hidden_fields, words
from tests.support.paper import ask
from tests.support.server import Server
from tournaments.models import NumberedCard


def team(first="Ada Novak", second="Boyd Kubena", **fields):
    return {"players": [each if isinstance(each, dict) else {"name": each} for each in (first, second)], **fields}


@pytest.fixture
def event(director):
    event = Event(director, 0, uses_check_in=True)
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    return event


@pytest.fixture
def volunteer(event, outsider):
    outsider.post(f"/invitations/{event.do('invitations', {'role': 'volunteer'})['key']}/accept/")
    return outsider


def test_one_action_enters_a_team_takes_its_fee_and_checks_it_in(event, volunteer):
    slip = volunteer.post(f"{event.path}/door/", team(paid_by="check"))
    assert (slip["number"], slip["paid_cents"], slip["owed_cents"]) == (1, 4000, 0)
    assert (slip["link"], bool(event.entry(1)["checked_in_at"])) == (event.entry(1)["link"], True)
    line = event.api.listing(f"{event.path}/history/")[0]
    assert (line["who"], line["summary"]) == ("outsider", "Entered team 1, Novak & Kubena, who paid $40 by check")


def test_a_team_entered_ahead_pays_once_and_only_those_who_arrive_are_drawn(event, volunteer):
    event.upload(b"Ada Novak & Boyd Kubena\nCora Pohl & Dale Pohl\nEdna Vasek & Hank Janak")
    for number in (1, 3, 3):
        assert volunteer.post(f"{event.path}/door/{number}/", {"paid_by": "cash"})["paid_cents"] == 4000
    assert sorted(event.advance().order()) == [1, 3]


def test_after_the_draw_only_a_director_enters_a_team(director, outsider):
    event = Event(director, 7).advance()
    outsider.post(f"/invitations/{event.do('invitations', {'role': 'volunteer'})['key']}/accept/")
    assert outsider.attempt(f"{event.path}/door/", team("Zed Late", "Zoe Tardy")).refusal == (403, "already_drawn")
    assert event.do("door", team("Zed Late", "Zoe Tardy"))["number"] == 8


def test_the_desk_shows_a_late_teams_consequences_before_taking_its_money(director, desk):
    event = Event(director, 7).advance()
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    question = desk.post(desk_url("door", event), {"name1": "Zed Late", "name2": "Zoe Tardy", "paid": "card"})
    assert ("Paper to reprint" in words(question), len(event.entries())) == (True, 7)
    page = desk.post(desk_url("door", event), {**hidden_fields(question), "confirmed": "yes"}, follow=True)
    assert "Team 8 Late & Tardy Zed Late and Zoe Tardy Checked in Paid $40 by card or app" in words(page)


def test_two_john_smiths_are_both_kept_after_a_question(event):
    event.do("door", team("John Smith"))
    assert event.attempt("door", team("Boyd Kubena", "john smith")).refusal == (409, "already_entered")
    assert event.attempt("door", team("John Smith", "Cora Pohl")).refusal == (409, "namesake")
    event.do("door", team("John Smith", "Cora Pohl", are_different=True))
    assert len(event.api.listing("/roster/?q=john")) == 2


@pytest.mark.both_databases
def test_next_year_the_door_asks_which_john_smith_and_suggests_his_partner(event, director):
    event.do("door", team({"name": "John Smith", "hometown": "Shiner", "phone": "555-0100"}))
    event.do("door", team({"name": "John Smith", "new": True}, "Cora Pohl"))
    later = Event(director, 0)
    assert later.attempt("door", team("John Smith")).refusal == (409, "which_player")
    first, second = director.get(f"{later.path}/door/suggestions/?q=smi+jo")["players"]
    assert (first["hometown"], first["last_event"], second["last_partner"]["name"]) == (
        "Shiner",
        "Spring Open",
        "Cora Pohl",
    )
    later.do("door", team({"name": "John Smith", "roster_id": second["id"]}))
    assert [each["events"] for each in director.listing("/roster/?q=john")] == [1, 2]
    assert director.get(f"{later.path}/door/suggestions/?q=john") == {
        "entries": [
            {"number": 1, "name": "Smith & Kubena", "players": ["John Smith", "Boyd Kubena"], "checked_in": True}
        ],
        "players": [first],
        "sign_ups": [],
    }


def test_another_clubs_player_cannot_be_chosen_or_suggested(event, director, outsider):
    Event(outsider, 0).do("door", team({"name": "Ada Novak", "phone": "555-0100"}))
    assert director.get(f"{event.path}/door/suggestions/?q=ada") == {"entries": [], "players": [], "sign_ups": []}
    event.do("door", team({"name": "Ada Novak", "roster_id": outsider.listing("/roster/")[0]["id"]}))
    assert event.entry(1)["players"][0]["phone"] == ""


@pytest.mark.both_databases
def test_a_practice_event_and_a_real_one_do_not_suggest_each_others_players(event, director):
    event.do("door", team("Ada Novak"))
    practice = Event(director, 0, practice=True)
    assert director.get(f"{practice.path}/door/suggestions/?q=ada") == {"entries": [], "players": [], "sign_ups": []}
    practice.do("door", team("Ada Vasek", "Cora Pohl"))
    for each, name in ((practice, "Ada Vasek"), (event, "Ada Novak")):
        found = director.get(f"{each.path}/door/suggestions/?q=ada")
        assert ([entry["players"][0] for entry in found["entries"]], found["players"]) == ([name], [])


@pytest.mark.both_databases
def test_each_pile_of_printed_cards_can_be_handed_out_by_itself(event):
    ask(event, "numbered-cards", count=4)
    keys = dict(NumberedCard.objects.values_list("number", "key"))
    assert event.do("door", team(card=3))["link"].endswith(f"/{keys[3]}/")
    assert event.attempt("door", team("Al Ames", "Bo Bell", card=3)).refusal == (409, "card_taken")
    assert event.attempt("door", team("Al Ames", "Bo Bell", card=9)).refusal == (400, "no_such_card")
    numbers = [event.do("door", team(f"Al {letter}", f"Bo {letter}"))["number"] for letter in "WXYZ"]
    assert (numbers, [event.entry(number)["key"] for number in keys]) == ([1, 2, 4, 5], list(keys.values()))


@pytest.mark.both_databases
def test_a_volunteer_is_shown_the_code_of_the_team_in_front_of_them_and_no_contact_details(
    event, volunteer, outsiders_desk
):
    event.upload(b"Name,Partner,Phone\nCora Pohl,Dale Pohl,555-0100")
    pages = [outsiders_desk.get(url) for url in (desk_url("door", event), desk_url("door-team", event, 1))]
    pages += [outsiders_desk.get(desk_url("door-suggestions", event), {"q": "pohl"})]
    code = event.entry(1)["code"]
    assert not any(secret in words(page) for page in pages for secret in ("555-0100", f"{code[:3]} {code[3:]}"))
    slip = words(outsiders_desk.post(desk_url("door-team", event, 1), {"paid": ""}, follow=True))
    assert f"Checked in Owes $40 To score on a phone, scan this or type number 1 and {code[:3]} {code[3:]}" in slip


def test_several_volunteers_at_once_never_give_out_one_number_twice(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(6) as volunteers:
        event = Event(server.organiser(), 0)
        event.do("money/terms", {"fee_cents": 100}, "PUT")
        teams = [team(f"Al {n}", f"Bo {n}", paid_by="cash") for n in range(24) for _ in range(2)]
        replies = list(volunteers.map(lambda each: event.attempt("door", each), teams))
        assert sorted(reply.json["number"] for reply in replies if reply.status == 201) == list(range(1, 25))
        assert event.api.get(f"{event.path}/money/")["total"]["net_cents"] == 2400


@pytest.mark.parametrize(
    ("names", "code"), [(("Ada Novak", "ada novak"), "same_name"), (("Ada Novak", "12"), "not_a_name")]
)
def test_the_door_asks_about_a_slip_of_the_fingers(event, names, code):
    assert event.attempt("door", team(*names)).refusal == (409, code)
    assert event.do("door", {**team(*names), "are_different": True})["number"] == 1


def test_a_third_town_does_not_make_a_shared_name_someone_new_without_a_question(event, director):
    for town in ("Shiner", "Cuero"):
        Event(director, 0).do("door", team({"name": "John Smith", "hometown": town, "new": True}))
    assert event.attempt("door", team({"name": "John Smith", "hometown": "Yoakum"})).refusal == (409, "which_player")
