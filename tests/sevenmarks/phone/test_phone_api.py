import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.events import KNOCKOUT, A, Event, sheet, teams_in
from tournaments.models import Match

THREE_ROUNDS_THEN_A_FINAL = [
    {"key": "qualifying", "format": "random", "rounds": 3},
    {"key": "championship", "format": "single", "from": "qualifying", "ranks": [1, 2]},
]


def poll(phone, tag=None):
    return phone.send("GET", "/phone/", headers={"If-None-Match": tag} if tag else None)


def summaries(event):
    return [event.phone(entry["number"]).get("/phone/")["standing"]["summary"] for entry in event.entries()]


@pytest.fixture
def event(director):
    return Event(director, teams=8).advance()


def test_a_team_is_given_its_own_matches_and_no_key(event):
    entry = event.entry(3)
    reply = poll(event.phone(3))
    day = reply.json

    assert day["team"] == {"number": 3, "name": entry["name"]}
    assert [match["id"] for match in day["matches"]] == [each["id"] for each in event.matches() if 3 in teams_in(each)]
    assert {tuple(match[match["side"]]["entries"]) for match in day["matches"]} == {(3,)}
    assert [bool(match["clock"]) for match in day["matches"]] == [True, False, False, False, False]
    secrets = [each["key"] for each in event.entries()] + list(Match.objects.values_list("key", flat=True))
    assert [secret for secret in secrets if secret.encode() in reply.body] == []


def test_a_score_sheets_key_is_given_that_match_alone(event, stranger):
    match = Match.objects.first()
    day = stranger.using(f"Match {match.key}").get("/phone/")
    assert (day["team"], day["standing"]) == (None, None)
    assert [(each["id"], each["side"]) for each in day["matches"]] == [(str(match.pk), None)]


def test_only_a_phones_key_is_answered(director, stranger):
    assert poll(stranger).refusal == poll(director).refusal == (401, "not_authenticated")
    assert poll(stranger.using("Team nosuchkey")).refusal == (401, "unknown_key")


def test_a_hand_at_another_table_changes_nothing_but_its_result_does(event, django_assert_num_queries):
    ours, theirs = event.ready()[:2]
    phone = event.phones(ours)[0]
    tag = poll(phone).headers["etag"]

    event.submit(theirs, sheet(hands=[A]), event.phones(theirs)[0])
    with django_assert_num_queries(2):
        assert poll(phone, tag).status == 304

    changes = [
        lambda: event.submit(ours, sheet(hands=[A]), event.phones(ours)[1]),
        lambda: event.submit(theirs, event.correction(theirs, hands=[A] * 7)),
        lambda: event.api.post(f"{event.path}/announce/", {"text": "Lunch"}),
        lambda: event.api.post(f"{event.path}/clock/", {"paused": True}),
    ]
    for change in changes:
        change()
        reply = poll(phone, tag)
        assert reply.status == 200
        tag = reply.headers["etag"]
    assert reply.json["announcement"] == "Lunch"


def test_heard_counts_the_sheets_of_the_asking_device(event):
    match = event.ready()[0]
    phone = event.phones(match)[0]
    for device in ("one", "one", "two"):
        event.submit(match, sheet(hands=[A], device=device), phone)
    heard = [phone.get(f"/phone/?device={device}")["matches"][0]["heard"] for device in ("one", "two", "three", "")]
    assert heard == [2, 1, 0, 0]


def test_the_standings_are_worked_out_once_for_the_whole_hall(director):
    def queries(phone):
        with CaptureQueriesContext(connection) as captured:
            poll(phone)
        return len(captured)

    small, large = (Event(director, teams=teams).play_rounds(1) for teams in (8, 24))
    first, second = ([queries(event.phone(number)) for event in (small, large)] for number in (1, 2))
    assert first[0] == first[1] > second[0] == second[1]


def test_each_team_is_told_where_it_stands_against_the_cut(director):
    event = Event(director, teams=4, stages=THREE_ROUNDS_THEN_A_FINAL)
    assert event.phone(1).get("/phone/")["standing"] is None
    event.advance()
    goes_on = "The top 2 go on to the Championship."
    assert summaries(event) == [goes_on] * 4

    event.play_ready()
    assert sorted(set(summaries(event))) == [
        f"Tied for 1st of 4 so far, above the cut. {goes_on}",
        f"Tied for 3rd of 4 so far, 1 place below the cut. {goes_on}",
    ]
    event.play_rounds(2)
    assert summaries(event) == [
        "1st of 4, and sure of a place in the Championship.",
        "2nd of 4, and sure of a place in the Championship.",
        f"3rd of 4, 1 place below the cut. {goes_on}",
        f"4th of 4, 2 places below the cut. {goes_on}",
    ]
    event.advance()
    assert summaries(event)[1] == "Still in the Championship, seeded 2."


def test_a_tie_across_the_cut_is_right_at_it(director):
    event = Event(director, teams=6, stages=THREE_ROUNDS_THEN_A_FINAL).play_rounds(1)
    assert summaries(event)[0] == "Tied for 1st of 6 so far, right at the cut. The top 2 go on to the Championship."


def test_places_in_a_bracket_and_withdrawals_are_told(director):
    event = Event(director, teams=4, stages=KNOCKOUT).advance()
    event.withdraw(4)
    event.finish()
    assert summaries(event) == [
        "Finished 1st in the bracket.",
        "Finished 2nd in the bracket.",
        "Finished 3rd in the bracket.",
        "Withdrawn. Ask at the desk if that is wrong.",
    ]


@pytest.mark.parametrize(("teams", "seconds"), [(8, 2.0), (12, 3.0), (20, 4.0)])
def test_phones_are_asked_to_poll_less_often_as_the_field_grows(director, monkeypatch, teams, seconds):
    monkeypatch.setattr("sevenmarks.showing.phone_tags.TEAMS_FOR_A_SECOND_OF_POLL", 4)
    assert Event(director, teams).advance().phone(1).get("/phone/")["poll_seconds"] == seconds
