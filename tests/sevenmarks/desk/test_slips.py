import pytest

from tests.support.events import KNOCKOUT, A, Event, rounds, score, sheet, teams_in
from tests.support.forms import Page
from tests.support.pages import desk_url
from tests.support.slips import let_minutes_pass, type_slip


def finals(event):
    return [[game["score"] for game in match["games"]] for match in event.matches() if match["games"]]


@pytest.fixture
def one_table(director):
    return Event(director, teams=4, stages=KNOCKOUT, tables=1).advance()


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ((2, 4, 1), "A game cannot end 4–1: one side must reach 7"),
        ((2, 7, 7), "A game cannot end 7–7"),
        ((2, 7, ""), "Type"),
        ((2, 7, "x"), "A score is a whole number."),
        ((61, 7, 0), "There is no match in play there."),
        (("x", 7, 0), "That is neither a table’s number"),
        ((1, 7, 3), "Already in. Round 1: "),
        ((1, 7, 5), "Already in, with another score. Round 1: "),
        ((1, 3, 7), "Already in, with the other team winning. Round 1: "),
    ],
)
def test_a_bad_slip_is_set_aside_with_its_cause(director, desk, slip, cause):
    event = Event(director).advance()
    type_slip(desk, event, 1, 7, 3)
    assert cause in type_slip(desk, event, *slip)["aside"]
    assert finals(event) == [[score(7, 3)]]


def test_a_slip_typed_twice_does_not_decide_the_tables_next_match(one_table, desk):
    name = one_table.ready()[0]["a"]["name"]
    assert type_slip(desk, one_table, 1, 7, 3)["saved"] == f"{name} won 7–3."
    for minutes in (0, 11):
        let_minutes_pass(minutes)
        again = type_slip(desk, one_table, 1, 7, 3)
        assert (again["aside"], again["isRepeat"]) == (f"Already in. Semi-finals: {name} won 7–3.", True)
    assert finals(one_table) == [[score(7, 3)]]
    type_slip(desk, one_table, 1, 7, 3, **again["remedies"][0]["fields"])
    assert finals(one_table) == [[score(7, 3)]] * 2


@pytest.mark.parametrize("by_phone", [False, True])
def test_a_table_number_scores_no_match_that_cannot_have_been_played(one_table, desk, by_phone):
    first = one_table.match_of(1)
    one_table.submit(first, sheet(hands=[A] * 7, confirmed=True), one_table.phones(first)[0] if by_phone else None)
    assert type_slip(desk, one_table, 1, 7, 0)["isRepeat"]
    assert type_slip(desk, one_table, 1, 2, 7)["aside"].endswith(
        f"were called just now, and cannot have finished yet. The match before is in: {first['a']['name']} won 7–0."
    )
    assert finals(one_table) == [[score(7, 0)]]
    let_minutes_pass(6)
    type_slip(desk, one_table, 1, 2, 7)
    assert finals(one_table) == [[score(7, 0)], [score(2, 7)]]


def test_two_matches_running_may_end_alike(one_table, desk):
    type_slip(desk, one_table, 1, 7, 3)
    let_minutes_pass(25)
    type_slip(desk, one_table, 1, 7, 3)
    assert finals(one_table) == [[score(7, 3)]] * 2


@pytest.mark.both_databases
def test_a_slip_that_names_its_teams_is_never_too_soon(one_table, desk):
    type_slip(desk, one_table, 1, 7, 3)
    assert type_slip(desk, one_table, "3 2", 7, 3)["saved"] == f"{one_table.entry(3)['name']} won 7–3."


def test_a_slip_typed_twice_is_not_the_next_game_of_a_series(director, desk):
    event = Event(director, teams=2, stages=[{**KNOCKOUT[0], "best_of": 3}]).advance()
    replies = [type_slip(desk, event, 1, *each) for each in ((7, 3), (7, 3), (5, 7), (7, 3), (7, 6))]
    assert [each.get("isRepeat", False) for each in replies] == [False, True, False, True, False]
    assert finals(event) == [[score(7, 3), score(5, 7), score(7, 6)]]


def test_last_rounds_slip_stays_out_of_the_round_just_called(director, desk):
    event = Event(director, teams=4, stages=rounds(2)).advance()
    type_slip(desk, event, 1, 7, 3)
    event.advance(anyway=True)
    before = finals(event)
    assert "aside" in type_slip(desk, event, 1, 7, 3)
    assert "aside" in type_slip(desk, event, 1, 7, 4)
    assert finals(event) == before


def test_a_request_sent_twice_stores_one_sheet(one_table, desk):
    url = desk_url("slip", one_table)
    sent = {"table": 1, "a": 7, "b": 3, **desk.get(url, {"table": 1}).json()["shown"]}
    assert len({desk.post(url, sent).json()["saved"] for _ in range(2)}) == 1
    assert finals(one_table) == [[score(7, 3)]]


@pytest.mark.parametrize(("one", "other"), [(2, 4), (4, 2)])
@pytest.mark.both_databases
def test_a_league_slip_goes_in_by_its_teams_in_either_order(director, desk, one, other):
    event = Event(director, teams=4, preset="league").advance()
    found = desk.get(desk_url("slip", event), {"table": f"{one}-{other}"}).json()
    assert found["names"] == [f"{event.entry(number)['name']} (#{number})" for number in (one, other)]
    assert "This is best of 3: type each game’s own score." in type_slip(desk, event, f"{one} {other}", 2, 1)["aside"]
    name, replies = event.entry(one)["name"], [type_slip(desk, event, f"{one} {other}", 7, lost) for lost in (3, 4)]
    assert [(reply["saved"], reply["calls"]) for reply in replies] == [
        (f"Game 1: {name} won 7–3. Game 2 is still to type.", []),
        (f"Game 2: {name} won 7–4. {name} won the match.", []),
    ]
    assert (event.record(one, "main"), event.record(other, "main")) == ((1, 0, 14, 7), (0, 1, 7, 14))
    assert type_slip(desk, event, f"{other} {one}", 4, 7)["isRepeat"]


def test_the_pile_names_the_match_that_takes_the_freed_table(director, desk):
    event = Event(director, stages=KNOCKOUT, tables=2).advance()
    calls = type_slip(desk, event, 2, 7, 3)["calls"]
    (called,) = (match for match in event.ready() if match["table"] == "2")
    assert calls == [f"Call to table 2: {called['a']['name']} against {called['b']['name']}."]
    page = Page(desk, desk_url("game", event, event.match_of(1)["id"], 1, "score"))
    page = page.enter_in("score-1-a", {"a": 7, "b": 3})
    (called,) = (match for match in event.ready() if match["table"] == "1")
    assert f"Call to table 1: {called['a']['name']} against" in page.words


def test_a_check_by_team_numbers_quotes_both_scores_in_the_order_typed(director, desk):
    event = Event(director).advance()
    match = event.ready()[0]
    event.play(match, "a")
    reply = type_slip(desk, event, "{1} {0}".format(*teams_in(match)), 4, 7, route="checking-slip")
    assert reply["aside"] == "The desk has 3–7, and the paper says 4–7."
