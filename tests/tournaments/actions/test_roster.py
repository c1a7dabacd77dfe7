import pytest
from django.apps import apps
from django.core import serializers
from django.urls import reverse

from tests.support.events import KNOCKOUT, Event
from tests.support.pages import words
from tournaments.models import Change, Seat, Tournament

CONTACT = {"phone": "361-555-0100", "email": "bill@example.org"}


def ids(api):
    return {player["name"]: player["id"] for player in api.listing("/roster/")}


def likely(api):
    return [(pair["one"]["name"], pair["other"]["name"]) for pair in api.listing("/roster/duplicates/")]


@pytest.fixture
def two_years(director):
    """William played one event to the end, and Bill is entered in the next."""
    last, this = Event(director, 0, stages=KNOCKOUT), Event(director, 0, stages=KNOCKOUT)
    last.do("entries", {"players": [{"name": "William Kubena", "hometown": "Shiner"}, {"name": "Ada Novak"}]})
    last.enter()
    this.do("entries", {"players": [{"name": "Bill Kubina", **CONTACT}, {"name": "Ada Novak"}]})
    return last.finish(), this


def test_a_player_outlasts_an_event(director, two_years):
    assert [(each["name"], each["events"]) for each in director.listing("/roster/?q=nov+a")] == [("Ada Novak", 2)]


@pytest.mark.both_databases
def test_a_merge_moves_teams_and_seats_fills_in_details_and_is_history(director, two_years):
    (last, this), known = two_years, ids(director)
    assert likely(director) == [("William Kubena", "Bill Kubina")]
    before = dict(Tournament.objects.values_list("slug", "revision"))
    kept = director.post(f"/roster/{known['Bill Kubina']}/merge/", {"other": known["William Kubena"]})
    assert kept == {
        "id": known["Bill Kubina"],
        "name": "Bill Kubina",
        "hometown": "Shiner",
        **CONTACT,
        "events": 2,
        "by_initials": False,
    }
    assert (last.entry(1)["name"], last.entry(1)["players"][0]["name"]) == ("Kubena & Novak", "Bill Kubina")
    assert Seat.objects.filter(player=kept["id"]).count() == 1
    assert Tournament.objects.get(slug=last.slug).revision == before[last.slug] + 1
    assert Change.objects.latest("pk").summary == "Merged William Kubena into Bill Kubina on the roster"
    assert (likely(director), this.entry(1)["name"]) == ([], "Kubina & Novak")


def test_before_play_a_teams_name_follows_a_merge_or_a_correction(director, two_years):
    this, known = two_years[1], ids(director)
    director.post(f"/roster/{known['William Kubena']}/merge/", {"other": known["Bill Kubina"]})
    director.post(f"/roster/{known['Ada Novak']}/", {"name": "Ada Pohl"}, "PUT")
    assert this.entry(1)["name"] == "Kubena & Pohl"


@pytest.mark.both_databases
def test_two_who_are_told_apart_are_not_asked_about_again_and_can_still_be_merged(director, two_years):
    known = ids(director)
    for name in ("William Kubena", "Bill Kubina"):
        director.attempt(f"/roster/{known[name]}/tell-apart/", {"other": known["Zed Late"]})
    assert (
        director.attempt(f"/roster/{known['Bill Kubina']}/tell-apart/", {"other": known["William Kubena"]}).status
        == 204
    )
    assert likely(director) == []
    assert director.post(f"/roster/{known['Bill Kubina']}/merge/", {"other": known["William Kubena"]})["events"] == 2


def test_two_in_one_event_are_two_people_unless_one_entry_is_withdrawn(director):
    event = Event(director, 0)
    event.enter("Jon Smith", "Ada Novak")
    event.enter("John Smith", "Boyd Pohl")
    known = ids(director)
    merge = (f"/roster/{known['John Smith']}/merge/", {"other": known["Jon Smith"]})
    assert (likely(director), director.attempt(*merge).refusal) == ([], (409, "in_one_event"))
    event.withdraw(1)
    assert director.attempt(merge[0], {"other": known["Boyd Pohl"]}).refusal == (409, "in_one_event")
    assert director.attempt(*merge).status == 200


@pytest.mark.both_databases
def test_erased_details_are_nowhere_in_the_database(director, two_years):
    director.post(f"/roster/{ids(director)['Bill Kubina']}/erase/")
    everything = "".join(serializers.serialize("json", model.objects.all()) for model in apps.get_models())
    assert "Bill Kubina" in everything
    assert not any(detail in everything for detail in CONTACT.values())


def test_a_roster_is_hidden_from_other_clubs_and_from_invited_directors(director, two_years, outsider, outsiders_desk):
    bill, william = ids(director)["Bill Kubina"], ids(director)["William Kubena"]
    outsider.post(f"/invitations/{two_years[1].do('invitations', {'role': 'director'})['key']}/accept/")
    assert (outsider.listing("/roster/"), likely(outsider)) == ([], [])
    assert {outsider.attempt(f"/roster/{bill}/{verb}/", {"other": william}).status for verb in ("erase", "merge")} == {
        404
    }
    pages = [("player", bill), ("erase", bill), ("compare", bill, william)]
    assert {outsiders_desk.post(reverse(f"desk:roster-{name}", args=pks)).status_code for name, *pks in pages} == {404}
    assert "No players" in words(outsiders_desk.get(reverse("desk:roster")))


def test_a_stranger_sees_no_roster(two_years, stranger, client):
    assert stranger.send("GET", "/roster/").status == 401
    assert {client.get(reverse(name)).status_code for name in ("desk:roster", "desk:roster-duplicates")} == {302}


def test_the_desk_queries_a_pair_and_merges_it_only_after_showing_both(director, two_years, desk):
    known = ids(director)
    assert "William Kubena Shiner · 1 event Bill Kubina 1 event" in words(desk.get(reverse("desk:roster-duplicates")))
    both = reverse("desk:roster-compare", args=[known["William Kubena"], known["Bill Kubina"]])
    assert "You can undo it later" in words(desk.get(both))
    page = desk.post(both, {"keep": known["William Kubena"]}, follow=True)
    assert "William Kubena is now on the roster once." in words(page)
    assert "Bill Kubina" not in ids(director)


@pytest.mark.parametrize("with_entries", [True, False])
def test_a_copy_of_a_practice_event_is_a_real_one_only_without_its_invented_players(director, with_entries):
    copy = Event(director, 4, practice=True).do("copy", {"name": "Again", "with_entries": with_entries})
    assert (copy["practice"], director.listing("/roster/")) == (with_entries, [])
