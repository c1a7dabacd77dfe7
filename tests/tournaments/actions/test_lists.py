import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.events import KNOCKOUT, Event
from tests.support.pages import desk_url, words
from tournaments.models import Payment

SMITHS = b"Name,Partner,Town\nJohn Smith,Ada Novak,Shiner\nJohn Smith,Boyd Pohl,Cuero\nAda Novak,John Smith,Shiner"


def send(event, content, route="import", **fields):
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("teams.csv", content), **fields})
    return event.api.send("POST", f"{event.path}/entries/{route}/", body, MULTIPART_CONTENT).json


@pytest.mark.both_databases
def test_two_john_smiths_are_both_kept_after_a_question_and_the_same_list_twice_enters_nobody_twice(director, desk):
    event = Event(director, 0)
    page = words(desk.post(desk_url("upload-preview", event), {"pasted": SMITHS.decode()}))
    assert "Row 3, Smith & Pohl. John Smith is also in row 2, and is taken for a different person." in page
    assert "Row 4, Novak & Smith. The same names as row 2, so it is skipped. They are different people" in page
    assert event.entries() == []
    for said in ("Entered 2 teams. Skipped 1 ", "Entered 0 teams. Skipped 3 "):
        assert said in words(desk.post(desk_url("upload", event), {"pasted": SMITHS.decode()}, follow=True))
    smiths = director.listing("/roster/?q=john+smith")
    assert ([each["hometown"] for each in smiths], len(event.entries())) == (["Shiner", "Cuero"], 2)


def test_a_repeated_row_is_entered_once_the_director_says_it_is_other_people_and_then_only_once(director):
    event = Event(director, 0)
    assert [send(event, SMITHS, different_rows=[4])["created"] for _ in range(2)] == [3, 0]


def test_a_list_with_a_town_corrected_enters_nobody_again(director):
    event = Event(director, 0)
    assert [send(event, each)["created"] for each in (SMITHS, SMITHS.replace(b"Shiner", b"Moulton"))] == [2, 0]


def test_returning_players_are_recognised_and_like_names_are_queried(director):
    send(Event(director, 0), SMITHS)
    again = b"Name,Partner,Town\nJOHN SMITH,Boyd Pohll,Cuero"
    assert send(Event(director, 0), again)["queries"] == [
        "Row 2: Boyd Pohll is added as someone new, but may be Boyd Pohl of Cuero on the roster."
    ]
    smiths = [(each["name"], each["hometown"], each["events"]) for each in director.listing("/roster/?q=smith")]
    assert smiths == [("John Smith", "Shiner", 1), ("John Smith", "Cuero", 2)]


def test_a_preview_stores_nothing_and_follows_the_directors_columns(director):
    event, content = Event(director, 0), b"La Grange,Ada Novak,Boyd Kubena"
    assert send(event, content, "import/preview")["problem"].startswith("Row 1: it is not clear")
    shown = send(event, content, "import/preview", columns=["hometown", "player1", "player2"])
    assert (shown["columns"], shown["problem"]) == (["hometown", "player1", "player2"], "")
    assert [(line["name"], line["players"][1]["hometown"]) for line in shown["lines"]] == [
        ("Novak & Kubena", "La Grange")
    ]
    assert event.entries() == []


@pytest.mark.both_databases
def test_an_import_is_all_or_nothing(director):
    event = Event(director, 3, stages=KNOCKOUT).advance()
    before = director.listing("/roster/")
    assert event.upload(b"Zed Late & Zoe Tardy\nYul Slow & Yva Last").refusal == (409, "entries_closed")
    assert (len(event.entries()), director.listing("/roster/")) == (3, before)


def test_a_player_who_was_waiting_for_a_partner_waits_no_more_once_in_a_team(director):
    event = Event(director, 0)
    event.do("singles", {"name": "Ada Novak"})
    event.upload(b"Ada Novak & Boyd Kubena")
    assert (director.listing(f"{event.path}/singles/"), len(director.listing("/roster/"))) == ([], 2)


def test_a_list_in_capitals_is_tidied_and_keeps_the_rosters_own_spelling(director):
    Event(director, 0).enter("Ada DeWitt", "Boyd Kubena")
    event = Event(director, 0)
    event.upload(b"Player 1,Player 2\nADA DEWITT,CORA POHL\n")
    assert [player["name"] for player in event.entry(1)["players"]] == ["Ada DeWitt", "Cora Pohl"]


@pytest.mark.parametrize(
    ("cells", "cents", "queries"),
    [
        (["Check #104", ""], 4000, []),
        (["", "Yes"], 4000, []),
        (["Yes", "no"], 2000, []),
        (["$15", "Paid $20"], 3500, []),
        (["50", ""], 4000, ["Row 2: $50 is more than the fee, so only $40 is taken as paid."]),
        (["Cash at the door", ""], 0, ["Row 2: “Cash at the door” is not taken as paid."]),
    ],
)
def test_the_paid_column_records_only_what_it_plainly_says(director, cells, cents, queries):
    event = Event(director, 0)
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    rows = "Team,Name,Paid\nAces,Ada Novak,{}\nAces,Boyd Kubena,{}".format(*cells)
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("list.csv", rows.encode()), "paid_by": "check"})
    assert director.send("POST", f"{event.path}/entries/import/", body, MULTIPART_CONTENT).json["queries"] == queries
    assert director.get(f"{event.path}/money/")["total"]["net_cents"] == cents


def test_a_row_that_says_how_it_was_paid_keeps_that(director):
    event = Event(director, 0)
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    rows = "Player 1,Player 2,Paid\nAl Ames,Bo Best,Check 104\nCy Cole,Di Dunn,Venmo\nEd Eng,Flo Fry,Yes"
    body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("list.csv", rows.encode()), "paid_by": "cash"})
    director.send("POST", f"{event.path}/entries/import/", body, MULTIPART_CONTENT)
    assert list(Payment.objects.order_by("entry__number").values_list("method", flat=True)) == ["check", "card", "cash"]


def test_both_rows_of_a_team_that_is_already_in_are_passed_over(director):
    event = Event(director, 0)
    event.enter("Ada Ames", "Bo Best")
    listed = b"Team,Name,Town\n1,Ada Ames\n1,Bo Best\n2,Cy Cole\n2,Di Dunn\n3,Cy Cole,Cuero\n3,Di Dunn"
    rows = director.upload(f"{event.path}/entries/import/preview/", listed).json["rows"]
    assert [each["fate"] for each in rows] == ["heading", *["passed_over"] * 2, *["entry"] * 2, *["passed_over"] * 2]
    assert rows[2] == {"row": 3, "text": "1 | Bo Best", "fate": "passed_over", "why": "Already entered, as team 1."}


def test_a_single_player_who_has_paid_is_pointed_out_each_time(director):
    event = Event(director, 0)
    event.do("money/terms", {"fee_cents": 4000}, "PUT")
    for _ in range(2):
        reply = event.upload(b"Player 1,Player 2,Pd?\nAda Novak,Bo Bell,x\nCy Dunn,TBD,yes\n")
        assert reply.json["queries"][0] == "Row 3: “yes” is not taken as paid."
