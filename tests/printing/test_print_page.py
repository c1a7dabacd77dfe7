import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sevenmarks.jobs.running import run_job
from sevenmarks.printing.outdated import Outdated
from tests.support.events import KNOCKOUT, Event, teams_in
from tests.support.forms import Page
from tests.support.pages import desk_url, words
from tests.support.paper import Pdf, ask, id_of, picture
from tournaments.actions.jobs import finish_job
from tournaments.models import Job, Stationery, Tournament
from tournaments.models.jobs import PDF

PAGE = "/desk/spring-open/print/"


def note_as_printed(event, kind, **options):
    finish_job(Job.objects.get(pk=id_of(ask(event, kind, **options))), b"%PDF", PDF)


def offered(desk):
    return [need.label + " (printed)" * need.is_printed for need, _ in desk.get(PAGE).context["needs"]]


def outdated(desk):
    return desk.get(PAGE).context["outdated"]


def test_the_page_follows_the_day(director, desk):
    event = Event(director, 8)
    assert offered(desk) == ["Team cards", "House rules and the poster for phones"]
    event.advance()
    note_as_printed(event, "score-sheets", round=1)
    assert offered(desk)[0] == "Round 1: score sheets and pairings"
    note_as_printed(event, "pairings", round=1)
    assert offered(desk) == [
        "Round 2: score sheets and pairings",
        "Team cards and the wall list",
        "House rules and the poster for phones",
        "Round 1: score sheets and pairings (printed)",
    ]
    event.play_ready()
    assert offered(desk) == ["Round 2: score sheets and pairings", "Standings"]
    event.play_rounds(4).advance()
    assert offered(desk) == ["Championship: the bracket and score sheets", "Consolation: the bracket and score sheets"]
    note_as_printed(event, "score-sheets")
    event.play_ready()
    assert offered(desk) == [
        "Championship: score sheets for 2 new matches",
        "Championship: the bracket as it stands",
        "Consolation: score sheet for 1 new match",
        "Consolation: the bracket as it stands",
    ]
    event.finish()
    assert offered(desk) == ["Final results and certificates"]


@pytest.mark.pdf
def test_one_click_gives_one_file_and_a_second_click_opens_it_at_once(director, desk):
    Event(director, 4).advance()
    order = {"kind": ["pairings", "score-sheets"], "stage": "qualifying", "round": 2}
    waiting = desk.post(PAGE, order).url
    assert desk.get(waiting, headers={"Accept": "application/json"}).json() == {"status": "queued", "progress": 0}
    assert desk.get(f"{waiting}file/").url == waiting
    run_job(Job.objects.get(title="Pairings and score sheets · Qualifying · Round 2").pk)
    assert desk.post(PAGE, order).url == f"{waiting}file/"
    headings = [lines[1] for lines in Pdf(desk.get(f"{waiting}file/").content).lines]
    assert headings == ["Pairings · Qualifying · Round 2", "Qualifying · Round 2", "Qualifying · Round 2"]


def test_play_alone_outdates_nothing(director, desk):
    event = Event(director, 7).advance()
    for kind in ("team-cards", "score-sheets"):
        note_as_printed(event, kind)
    event.play_ready()
    event.play_rounds(1).advance()
    assert outdated(desk) == Outdated()


def test_a_late_team_outdates_exactly_the_cards_whose_day_changed(director, desk):
    def days():
        matches = event.matches()
        return {n: [(m["table"], {*teams_in(m)}) for m in matches if n in teams_in(m)] for n in range(1, 17)}

    event = Event(director, 15).advance()
    for kind in ("team-cards", "score-sheets"):
        note_as_printed(event, kind)
    before = days()
    event.enter()
    changed = [number for number, day in days().items() if day != before[number]]
    found = outdated(desk)
    assert [int(card.which) for card in found.cards] == changed
    assert (found.cards[-1].name, found.cards[-1].why) == ("Team 16, Late & Tardy", "Has no card yet")
    assert [(sheet.name, sheet.why) for sheet in found.sheets] == [
        ("Round 1, table 8", "New since the round was printed")
    ]
    note_as_printed(event, "team-cards", teams=changed)
    note_as_printed(event, "score-sheets", matches=[sheet.which for sheet in found.sheets])
    assert outdated(desk) == Outdated()


@pytest.mark.both_databases
def test_a_respelled_name_outdates_its_own_card_and_sheet(director, desk):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    for kind in ("team-cards", "score-sheets"):
        note_as_printed(event, kind)
    director.post(f"{event.path}/entries/1/", {"players": [{"name": "Al Ames"}, {"name": "Bo Bell"}]}, "PUT")
    found = outdated(desk)
    assert [(each.name, each.why) for each in (*found.cards, *found.sheets)] == [
        ("Team 1, Ames & Bell", "Changed: the names"),
        ("Semi-finals, table 1", "Changed: the teams"),
    ]


@pytest.mark.both_databases
def test_a_sheet_for_a_match_that_became_a_bye_is_to_be_thrown_away(director, desk):
    event = Event(director, 8).advance()
    note_as_printed(event, "score-sheets", round=2)
    (table,) = (match["table"] for match in event.matches("round=2") if 5 in teams_in(match))
    event.withdraw(5)
    assert outdated(desk).discards == [f"Round 2, table {table}"]


def test_a_new_address_outdates_every_qr_code(director, desk):
    event = Event(director, 2)
    note_as_printed(event, "team-cards")
    note_as_printed(event, "numbered-cards", count=3)
    director.post(f"{event.path}/", {"hall_address": "http://192.168.1.20:8042"}, "PATCH")
    found = outdated(desk)
    assert ([card.why for card in found.cards], found.numbered_cards) == (["Changed: the QR code"] * 2, 3)


@pytest.mark.both_databases
def test_the_page_warns_until_a_phone_has_opened_the_address(director, desk, monkeypatch):
    monkeypatch.setattr("sevenmarks.web.addresses.network_addresses", ["192.168.1.20"].copy)
    Event(director, 2)
    warning = "No phone has opened http://192.168.1.20:8042 yet."
    Tournament.objects.update(hall_address="http://192.168.1.20:8042", proven_address="http://192.168.1.7:8042")
    assert warning in desk.get(PAGE).text
    Tournament.objects.update(proven_address="http://192.168.1.20:8042")
    assert warning not in desk.get(PAGE).text


@pytest.mark.parametrize("form", ["card", "one that has left the page"])
def test_a_refusal_is_shown_once(director, desk, form):
    Event(director, 2)
    reply = desk.post(PAGE, {"form": form, "kind": "team-cards", "teams": "seven"})
    assert (reply.status_code, reply.text.count("Give a team’s number.")) == (400, 1)
    assert ('value="seven"' in reply.text) == (form == "card")


def test_a_refused_form_keeps_its_choices_and_the_other_keeps_the_usual(desk):
    typed = {"count": "1", "format": "double", "third_place": "on", "paper": "a4", "title": "Fall Open"}
    refused = Page(desk, "/desk/blank/").press("Bracket", typed)
    bracket, sheets = (form for form in refused.root.iter("form") if form.get("class") == "order")
    assert [len(form.findall(".//*[@role='alert']")) for form in (bracket, sheets)] == [1, 0]
    assert sheets.find(".//*[@name='paper'][@checked]").get("value") == "letter"
    again = refused.press("Bracket").response.wsgi_request.POST
    assert {name: again[name] for name in typed} == typed


@pytest.mark.both_databases
def test_a_choice_of_paper_keeps_what_someone_else_chose_meanwhile(director, desk):
    Event(director, 0)
    one, other = Page(desk, PAGE), Page(desk, PAGE)
    one.press("Save", {"paper": "a4"})
    other.press("Save", {"per_page": "2"})
    assert list(Stationery.objects.values_list("paper", "per_page")) == [("a4", 2)]


def test_the_logo_is_set_refused_and_removed_on_the_page(director, desk):
    Event(director, 0)
    refused = desk.post(PAGE, {"form": "logo", "logo": SimpleUploadedFile("logo.png", b"words")})
    assert "That file is not a picture we can read. Use a PNG, JPEG, GIF or WebP." in refused.text
    page = desk.post(PAGE, {"form": "logo", "logo": SimpleUploadedFile("logo.jpg", picture(form="JPEG"))}, follow=True)
    assert desk.get(page.context["logo"]).content[:4] == b"\x89PNG"
    desk.post(PAGE, {"form": "logo", "remove": ""})
    assert desk.get(page.context["logo"]).status_code == 404


def test_other_clubs_and_strangers_get_nothing(director, outsiders_desk, client):
    job = f"/desk/documents/{id_of(ask(Event(director, 2), 'team-cards'))}/"
    assert [outsiders_desk.get(path).status_code for path in (PAGE, job, f"{job}file/")] == [404] * 3
    for path in (PAGE, job, f"{job}file/", "/desk/blank/"):
        assert client.get(path).url == f"/desk/sign-in/?next={path}"


def test_printed_shows_only_beside_paper_that_is_still_true(director, desk):
    event = Event(director, 8)
    event.do("draw")
    for kind, options in (("score-sheets", {"round": 1}), ("pairings", {"round": 1}), ("team-cards", {})):
        note_as_printed(event, kind, **options)
    ask(event, "wall-list")
    assert [each for each in offered(desk) if "(printed)" in each] == ["Round 1: score sheets and pairings (printed)"]
    note_as_printed(event, "wall-list")
    before = offered(desk)
    assert "Team cards and the wall list (printed)" in before
    event.withdraw(3)
    assert [each for each in offered(desk) if "(printed)" in each] == []
    assert [wall.name for wall in outdated(desk).walls] == ["the wall list", "the pairings of round 1"]
    assert "the wall list and the pairings of round 1" in words(desk.get(desk_url("floor", event)))
    event.do("entries/3/reinstate")
    assert (offered(desk), outdated(desk)) == (before, Outdated())
