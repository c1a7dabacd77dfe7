"""From a sign-up, through the hat or the door, to a team."""

from collections import Counter
from random import Random

import pytest

from tests.support.events import Event
from tests.support.pages import desk_url, words
from tests.tournaments.actions.test_sign_ups import ask, opened

PEOPLE = ["Ada Ames", "Bo Best", "Cy Cole", "Di Dunn", "Ed Eck", "Flo Fry"]


def own(event, sign_up):
    return event.api.get(f"/sign-ups/{sign_up}/")


def hat(event):
    return {each["player"]["name"]: each["id"] for each in event.api.listing(f"{event.path}/singles/")}


def playing(event):
    entries = (each for each in event.api.listing(f"{event.path}/entries/") if not each["withdrawn"])
    return {each["number"]: [player["name"] for player in each["players"]] for each in entries}


def paid(event):
    return {each["entry"]: each["paid_cents"] for each in event.api.get(f"{event.path}/money/")["entries"]}


def test_two_approved_singles_who_sign_up_together_keep_their_places_and_are_the_same_people(director):
    event = opened(director, cap=1)
    ask(event, {"name": "Ada Ames", "hometown": "Shiner"})
    ask(event, "Bo Best")
    event.do("sign-ups/approve")
    assert ask(event, "Cy Cole", "Di Dunn").json["waiting"] == 1
    assert ask(event, {"name": "Ada Ames", "hometown": "Shiner, TX"}, "Bo Best").json["waiting"] is None
    assert event.do("sign-ups/approve") == {"approved": 1}
    assert (playing(event), hat(event), len(director.listing("/roster/"))) == ({1: PEOPLE[:2]}, {}, 2)


@pytest.mark.both_databases
def test_an_approved_single_cancels_and_the_partner_goes_back_in_the_hat(director):
    event = opened(director)
    ada, bo = (ask(event, name).json["id"] for name in PEOPLE[:2])
    event.do("sign-ups/approve")
    assert event.do("singles/pair", {"singles": list(hat(event).values())})["checked_in_at"] is None
    assert director.post(f"/sign-ups/{ada}/", method="DELETE")["where"] == "cancelled"
    assert (own(event, bo)["where"], playing(event)) == ("in_the_hat", {})


@pytest.mark.both_databases
def test_a_sign_up_that_comes_to_the_door_is_suggested_and_leaves_the_queue_with_no_link(director, desk):
    event = opened(director, cap=1)
    asked = ask(event, {"name": "Ada Ames", "phone": "555-0100"}, "Bo Best").json["id"]
    assert "1 sign-up has no answer yet" in words(desk.get(desk_url("floor", event)))
    assert director.get(f"{event.path}/door/suggestions/?q=be")["sign_ups"] == [PEOPLE[:2]]
    event.do("door", {"players": [{"name": "bo best"}, {"name": "Ada Ames"}]})
    assert [own(event, asked)[each] for each in ("where", "waiting", "entry", "link")] == ["entered", None, 1, None]
    assert event.entry(1)["players"][1]["phone"] == "555-0100"


@pytest.mark.both_databases
def test_each_player_of_a_split_team_takes_their_share_of_the_fee(director, desk):
    event = Event(director, 0)
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    event.do("door", {"players": [{"name": name} for name in PEOPLE[:2]], "paid_by": "cash"})
    event.attempt("entries/1/split")
    event.enter("Ada Ames", "Cy Cole")
    event.do("entries/2/payments", {"method": "check"})
    assert paid(event) == {1: 2000, 2: 4000}
    event.attempt("entries/2/split")
    assert event.do("door", {"players": [{"name": name} for name in PEOPLE[:2]]})["owed_cents"] == 0
    assert paid(event) == {1: 0, 2: 2000, 3: 4000}
    event.do("entries/3/payments", {"method": "cash", "cents": 500})
    assert "Overpaid $5" in words(desk.get(desk_url("money", event)))


@pytest.mark.parametrize("seed", range(4))
def test_after_any_steps_each_person_is_in_one_place_and_their_page_says_which(director, seed):
    event, random, sign_ups, taken = opened(director, cap=2), Random(seed), {}, 0
    event.do("money/terms", {"fee_cents": 4001}, "PUT")
    for _ in range(22):
        teams, singles = playing(event), hat(event)
        free = [name for name in PEOPLE if not any(name in team for team in teams.values())]
        names = random.sample(free, min(len(free), random.choice([1, 2])))
        one, number = random.choice([*sign_ups] or [None]), random.choice([*teams] or [0])
        match random.choice(
            ["ask", "ask", "approve", "approve", "door", "pair", "cancel", "decline", "split", "leave"]
        ):
            case "ask" if names:
                sign_ups[ask(event, *names).json["id"]] = names[0]
            case "approve":
                event.do("sign-ups/approve")
            case "door" if len(names) == 2:
                entered = event.attempt("door", {"players": [{"name": name} for name in names], "paid_by": "cash"})
                taken = sum(paid(event).values()) if entered.status == 201 else taken
            case "pair" if len(singles) > 1:
                event.do("singles/pair", {"singles": random.sample([*singles.values()], 2)})
            case "cancel" if one:
                assert director.attempt(f"/sign-ups/{one}/", method="DELETE").status in (200, 409)
            case "decline" if one:
                assert event.attempt(f"sign-ups/{one}/decline", method=random.choice(["POST", "DELETE"])).status < 500
            case "split" if number:
                assert event.attempt(f"entries/{number}/split").status == 204
            case "leave" if singles:
                event.attempt(f"singles/{random.choice([*singles.values()])}", method="DELETE")
        teams, singles = playing(event), hat(event)
        assert set(Counter([*singles, *(name for team in teams.values() for name in team)]).values()) <= {1}
        assert sum(paid(event).values()) == taken
        for sign_up, sender in sign_ups.items():
            shown, team = own(event, sign_up), next((n for n, team in teams.items() if sender in team), None)
            if shown["status"] == "approved":
                assert (shown["where"] == "entered", shown["where"] == "in_the_hat") == (bool(team), sender in singles)
                assert not team or shown["entry"] == team
    assert set(Counter(each["name"] for each in director.listing("/roster/")).values()) <= {1}
