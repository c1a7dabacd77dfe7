"""What a director decides in the middle of an event."""

from datetime import timedelta

import pytest
from django.db.models import F

from tests.support.events import KNOCKOUT, A, Event, rounds, score, sheet, teams_in
from tests.support.pages import desk_url, hall_url, words
from tournaments.models import Change, Match

FINAL_FOUR = [
    {"key": "qualifying", "format": "random", "rounds": 1},
    {"key": "championship", "format": "single", "from": "qualifying", "ranks": [1, 4]},
]
PRIZES = [{"cents": 9001}, {"cents": 5000}, {"cents": 2000}, {"cents": 1000}]
LATE = {"penalty": "director", "against": "a", "amount": 2, "reason": "10 minutes late"}


def lineup(event, query="status=ready"):
    return [teams_in(match) for match in event.matches(query)]


def payouts(event):
    return {each["entry"]: each["cents"] for each in event.api.get(f"{event.path}/money/")["payouts"] if each["entry"]}


@pytest.mark.parametrize("has_withdrawn", [False, True])
def test_an_alternate_comes_in_after_the_other_semi_final(director, has_withdrawn):
    event = Event(director, stages=FINAL_FOUR).play_rounds(1).advance()
    first, second, _, fourth, fifth, *_ = event.order()
    event.play(other := event.match_of(second), "a")
    if has_withdrawn:
        event.withdraw(fourth)
    event.do("stages/championship/alternate", {"out": fourth})
    assert (lineup(event), event.match(other)["status"]) == ([[first, fifth]], "done")
    assert event.attempt("stages/championship/alternate", {"out": second}).refusal == (409, "has_played")
    assert fourth not in event.finish().order("championship")


def test_an_alternate_from_the_consolation_changes_places_and_can_change_back(director):
    event = Event(director, stages=rounds(1, cut=4)).play_rounds(1).advance()
    before, (_, _, _, fourth, fifth, *_) = lineup(event), event.order()
    event.do("stages/championship/alternate", {"out": fourth})
    assert lineup(event) == [[{fourth: fifth, fifth: fourth}.get(it, it) for it in each] for each in before]
    event.do("stages/championship/alternate", {"out": fifth, "in": fourth})
    assert lineup(event) == before


def test_finalists_split_the_money_and_play_on(director):
    event = Event(director, 4, stages=[{**KNOCKOUT[0], "third_place": True}]).advance()
    event.do("money/terms", {"added_cents": 17_001, "prizes": {"main": PRIZES}}, "PUT")
    event.play_ready()
    event.do("stages/main/split-prizes")
    assert payouts(event) == {1: 7001, 2: 7000}
    event.finish(lambda match: "b")
    assert (event.order("main")[:2], payouts(event)) == ([2, 1], {1: 7001, 2: 7000, 3: 2000, 4: 1000})
    event.do("stages/main/split-prizes", {"split": False})
    assert payouts(event) == {2: 9001, 1: 5000, 3: 2000, 4: 1000}


def test_games_to_five_leave_played_games_and_byes_as_they_were(director):
    event = Event(director, 5, stages=rounds(3)).play_rounds(1).advance()
    begun, just_called = event.ready()
    event.submit(begun, sheet(hands=[A]), event.phones(begun)[0])
    before = event.standings()
    event.api.post(f"{event.path}/", {"rules": {"target": 5}}, "PATCH")
    assert event.standings() == before

    def target(match):
        return next(
            it["rules"]["target"] for it in event.phones(match)[0].get("/phone/")["matches"] if it["id"] == match["id"]
        )

    assert (target(begun), target(just_called)) == (7, 5)
    assert event.offer(begun, event.correction(begun, score=score(5, 1))).refusal == (400, "impossible")
    event.submit(just_called, sheet(score=score(5, 1)))
    assert event.reverse(event.matches("status=done&round=1")[0]).status == 200
    refused = event.api.attempt(f"{event.path}/", {"rules": {"scoring": "points"}}, "PATCH")
    assert refused.refusal == (409, "play_begun")


def test_a_paper_table_that_sat_down_long_ago_keeps_its_rules(director):
    event = Event(director, 4, stages=rounds(2)).advance()
    done, out = event.ready()
    event.play(done)
    Match.objects.update(called_at=F("called_at") - timedelta(minutes=10))
    event.api.post(f"{event.path}/", {"rules": {"target": 5}}, "PATCH")
    assert event.offer(out, sheet(score=score(7, 6))).status == 200


@pytest.mark.parametrize(("format", "option", "matches"), [("single", "third_place", 4), ("double", "second_final", 7)])
@pytest.mark.both_databases
def test_the_last_match_can_go_and_come_back(director, format, option, matches):
    def plan(is_played):
        return [{"key": "main", "format": format, option: is_played}]

    event = Event(director, 4, stages=plan(True)).play_rounds(1)
    for is_played in (False, True, False):
        event.do("plan", {"stages": plan(is_played)}, "PUT")
        assert len(event.matches()) == matches - 1 + is_played
    event.finish(lambda match: "b")
    assert [row["rank"] for row in event.standings("main")] == ([1, 2, 3, 3] if format == "single" else [1, 2, 3, 4])


def test_the_directors_penalty_is_scored_and_no_phone_can_lift_it(director):
    event = Event(director, 2, stages=KNOCKOUT).advance()
    (match,) = event.ready()
    phone, given = event.phones(match)[0], event.submit(match, sheet(hands=[LATE]))["id"]
    played = event.submit(match, sheet(given, hands=[LATE, A]), phone)
    assert (played["verdict"], played["match"]["games"][0]["score"]) == ("accepted", score(1, 2))
    assert event.submit(match, sheet(played["id"], hands=[A]), phone)["verdict"] == "held"
    assert event.offer(match, event.correction(match, hands=[{**LATE, "amount": 8}])).refusal == (400, "impossible")


def test_one_game_of_a_series_is_forfeited(director):
    event = Event(director, 2, stages=[{**KNOCKOUT[0], "best_of": 3}]).advance()
    (match,) = event.ready()
    assert event.submit(match, sheet(forfeit="a", this_game_only=True))["match"]["status"] == "playing"
    for game in (2, 3):
        event.submit(match, sheet(score=score(7, 2)), game=game)
    assert (event.match(match)["winner"], event.record(1, "main")) == ("a", (1, 0, 14, 11))


@pytest.mark.parametrize(
    ("stage", "lines"),
    [
        ({"format": "random", "rounds": 3}, [[5, 1], [2, 4], [3]]),
        ({"format": "swiss", "rounds": 3}, [[5, 1], [2, 4], [3]]),
        ({"format": "round_robin", "group_size": 4}, [[8, 1], [2, 7], [3, 6], [5, 4]]),
        ({"format": "rotating", "rounds": 3}, [[5, 1, 2, 4], [3]]),
        ({"format": "redraw"}, [[5, 1], [2, 4], [3]]),
        ({"format": "double"}, [[6], [1, 2], [5], [3, 4]]),
    ],
)
def test_a_draw_from_a_hat_is_played_as_typed(director, stage, lines):
    event = Event(director, sum(map(len, lines)), stages=[{"key": "main", **stage}]).advance()
    event.do("stages/main/rounds/1/draw", {"lines": lines}, "PUT")
    assert sorted(lineup(event, "round=1")) == sorted(lines)
    if stage["format"] in ("random", "round_robin"):
        met = [frozenset(each) for each in lineup(event, "")]
        assert len(set(met)) == len(met)
    event.play(event.ready()[0])
    assert event.attempt("stages/main/rounds/1/draw", {"lines": lines}, "PUT").refusal == (409, "cannot_be_typed")


def test_a_typed_draw_names_who_is_missed_or_drawn_twice(director):
    event = Event(director, 6).advance()
    refused = event.attempt("stages/qualifying/rounds/1/draw", {"lines": [[1, 2], [2, 9], [5, 6]]}, "PUT")
    assert refused.json["detail"] == "Not in round 1: team 9. Drawn twice: team 2. Missed: teams 3 and 4."


@pytest.mark.parametrize("format", ["random", "round_robin", "single", "double", "redraw"])
def test_a_team_entered_by_mistake_leaves_no_trace_in_the_draw(director, desk, format):
    options = {"rounds": 2} if format == "random" else {}
    event = Event(director, 5, stages=[{"key": "main", "format": format, **options}]).advance()
    assert event.attempt("entries/5", method="DELETE").status == 204
    assert desk.get(hall_url("standings", event, "main")).status_code == 200
    assert sorted(event.finish().order("main")) == [1, 2, 3, 4]
    assert event.attempt("entries/1", method="DELETE").refusal == (409, "has_played")


@pytest.mark.both_databases
def test_a_removed_team_is_entered_again_from_the_history_once(director, desk):
    event = Event(director, 4)
    was = event.entry(2)
    event.attempt("entries/2", method="DELETE")
    for _ in range(2):
        desk.post(desk_url("enter-again", event, Change.objects.get(kind="remove-entry").revision))
    assert (len(event.entries()), event.entry(2)["players"]) == (4, was["players"])


@pytest.mark.both_databases
def test_an_unplayed_event_is_deleted_and_a_played_one_put_away(director, desk, settings):
    unplayed, played = Event(director).advance(), Event(director, 2, stages=KNOCKOUT, name="Fall Open").finish()
    unplayed.do("entries/1/payments", {"cents": 100, "method": "cash"})
    assert director.attempt(f"{unplayed.path}/", method="DELETE").refusal == (409, "has_paid")
    unplayed.do("entries/1/payments", {"cents": -100, "method": "cash"})
    assert director.attempt(f"{unplayed.path}/", method="DELETE").status == 204
    assert director.attempt(f"{played.path}/", method="DELETE").refusal == (409, "has_played")
    for is_away in (True, False):
        director.post(f"{played.path}/", {"put_away": is_away}, "PATCH")
        assert (len(director.listing("/tournaments/")), "Fall Open" in words(desk.get("/"))) == (not is_away,) * 2
    kept = max((settings.DATA_FOLDER / "backups").glob("deleted-spring-open-*"), key=lambda it: it.stat().st_mtime)
    assert director.upload("/tournaments/import/", kept.read_bytes()).status == 201
    assert len(unplayed.entries()) == 8


def test_a_team_that_left_is_not_called_again_once_a_brackets_start_is_taken_back(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    event.withdraw(4)
    event.do("take-back")
    assert lineup(event.advance()) == [[2, 3]]
