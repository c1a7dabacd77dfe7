"""Reading a plan back, refusing one that cannot work, changing it, and using it again."""

import pytest

from tests.support.events import KNOCKOUT, Event, teams_in
from tournaments.formats.presets import PRESETS
from tournaments.models import Member

RANDOM = {"key": "main", "format": "random", "rounds": 3}
MIXER = {"key": "main", "format": "rotating", "rounds": 3}
GROUPS = {"key": "main", "format": "round_robin", "group_size": 3}


def after(ranks, key="next", **more):
    return {"key": key, "format": "single", "from": "main", "ranks": ranks, **more}


def attempt_change(event, position=0, **changes):
    stages = event.api.get(f"{event.path}/plan/")["stages"]
    stages[position] |= changes
    return event.api.attempt(f"{event.path}/plan/", {"stages": stages}, "PUT")


def ranks(event):
    return [stage.get("ranks") for stage in event.api.get(f"{event.path}/")["stages"]]


@pytest.mark.parametrize(
    ("preset", "entries", "sentences", "figures"),
    [
        (
            "hallettsville",
            147,
            [
                "147 teams play 5 rounds, drawn at random with no rematch.",
                "The top 64 play a single-elimination bracket, best of 3 from the semi-finals, "
                "with a match for third place.",
                "The other 83 play a single-elimination bracket.",
            ],
            (5, 73, 578),
        ),
        (
            "groups",
            14,
            [
                "14 teams all play each other within 4 groups of 3 or 4.",
                "The top 2 in each group, 8 in all, play a single-elimination bracket.",
            ],
            (2, 6, 240),
        ),
        (
            "mixer",
            9,
            [
                "9 players play 9 rounds with a new partner each round, partnering everyone once "
                "and opposing everyone twice, with 1 sitting out in turn."
            ],
            (8, 2, 405),
        ),
        ("league", 6, ["6 teams all play each other, best of 3, in any order and at their own time."], (5, 0, None)),
        ("swiss", 1, ["Swiss rounds needs 2 teams, and has 1."], (0, 0, 0)),
    ],
)
def test_a_plan_is_read_back_with_what_it_takes(director, preset, entries, sentences, figures):
    plan = director.post("/plans/try/", {"preset": preset, "entries": entries})
    assert plan["sentences"] == sentences
    assert (plan["guaranteed"], plan["tables_needed"], plan["minutes"]) == figures


def test_too_few_tables_lengthen_the_day(director):
    plan = {"stages": [{**RANDOM, "clock": 30}], "entries": 16}
    assert [director.post("/plans/try/", {**plan, "tables": tables})["minutes"] for tables in (8, 4)] == [120, 240]


@pytest.mark.parametrize(
    ("stages", "reason"),
    [
        ([{**RANDOM, "rounds": None}], "needs “rounds”"),
        ([{**RANDOM, "third_place": True}], "has no “third_place”"),
        ([{**RANDOM, "best_of": 2}], "odd number"),
        ([{**RANDOM, "tiebreaks": ["wins", "height"]}], "chosen from"),
        ([{**RANDOM, "tiebreaks": ["wins", "wins"]}], "only once"),
        ([{**RANDOM, "tiebreaks": ["lot"]}], "on their results"),
        ([{**RANDOM, "tiebreaks": ["wins", "lot", "for"]}], "come last"),
        ([{**RANDOM, "bye": [4, 7]}], "winner’s first"),
        ([{**GROUPS, "any_order": True, "clock": 30}], "no clock"),
        ([{**KNOCKOUT[0], "capped": True}], "has no “capped”"),
        ([{"key": "main", "format": "redraw"}, after([1, 2])], "Only a bracket for its losers can follow"),
        ([RANDOM, after([1, 8]), after([8, None], "other")], "overlap"),
        ([RANDOM, after({"per_group": [1, 2]})], "not played in groups"),
        ([GROUPS, after({"per_group": [1, 4]})], "Groups of 3 have no place 4"),
        ([RANDOM, after([1, 8], format="rotating")], "fixed teams"),
        ([MIXER, after([1, 7])], "7 players cannot pair off"),
        ([MIXER, after([1, 2])], "four players"),
        ([MIXER, after([1, 8], format="redraw")], "pair off for a bracket"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_the_reason(director, stages, reason):
    reply = director.attempt("/tournaments/", {"name": "Open", "stages": stages})
    assert (reply.refusal, reason in reply.json["detail"]) == ((400, "impossible"), True), reply.json


def test_a_draw_too_large_to_play_is_refused(director):
    event = Event(director, 202, preset="league")
    assert director.attempt(f"{event.path}/advance/").json["detail"].startswith("League would take 20,301 matches")


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_plays_through_to_a_winner(director, preset):
    event = Event(director, 4, preset=preset).finish()
    last = director.get(f"{event.path}/")["stages"][:2][-1]["key"]
    assert event.standings(last)[0]["rank"] == 1


def test_qualifying_feeds_flights_each_with_its_own_format_rules_and_clock(director):
    flights = [
        after([1, 4], "a", format="double", rules={"scoring": "points"}, clock=45),
        after([5, 7], "b", format="round_robin"),
        after([8, None], "c"),
    ]
    event = Event(director, 9, stages=[{**RANDOM, "format": "swiss"}, *flights]).finish()
    qualified = [row["entry"] for row in event.standings("main")]
    assert [{row["entry"] for row in event.standings(key)} for key in "abc"] == [
        set(qualified[:4]),
        set(qualified[4:7]),
        set(qualified[7:]),
    ]
    assert {max(match["games"][0]["score"].values()) for match in event.matches("stage=a&status=done")} == {250}


def test_new_house_rules_leave_a_stage_what_was_its_own(director):
    event = Event(director, 0, stages=[RANDOM, after([1, 4], rules={"scoring": "points"})])
    stages = director.post(f"{event.path}/", {"rules": {"nello": 1, "target": 11}}, "PATCH")["stages"]
    assert [(stage["rules"]["target"], stage["rules"]["nello"]) for stage in stages] == [(11, 1), (250, 1)]


def test_a_draw_keeps_towns_apart_if_asked(director):
    event = Event(director, 24, stages=[{**RANDOM, "rounds": 5, "towns_apart": True}]).advance()
    town = {entry["number"]: entry["players"][0]["hometown"] for entry in event.entries()}
    assert {len({town[team] for team in teams_in(match)}) for match in event.matches()} == {2}


def test_the_cut_can_change_until_it_is_made(director):
    event = Event(director, 10).play_rounds(5)
    director.post(f"{event.path}/stages/championship/cut-size/", {"size": 6})
    assert ranks(event) == [None, [1, 6], [7, None]]
    assert [len(event.advance().standings("championship")), len(event.standings("consolation"))] == [6, 4]
    refused = director.attempt(f"{event.path}/stages/championship/cut-size/", {"size": 4})
    assert refused.refusal == (409, "already_drawn")


@pytest.mark.both_databases
def test_lower_flights_move_along_with_the_cut_and_keep_their_sizes(director):
    event = Event(director, 20, stages=[RANDOM, after([1, 4], "a"), after([5, 8], "b"), after([9, None], "c")])
    director.post(f"{event.path}/stages/a/cut-size/", {"size": 8})
    assert ranks(event) == [None, [1, 8], [9, 12], [13, None]]


def test_before_the_draw_the_whole_plan_can_be_replaced_but_not_by_one_for_single_players(director):
    event = Event(director, 4)
    assert director.attempt(f"{event.path}/plan/", {"stages": [MIXER]}, "PUT").refusal == (409, "wrong_players")
    director.post(f"{event.path}/plan/", {"stages": KNOCKOUT}, "PUT")
    assert [match["stage"] for match in event.advance().ready()] == ["main"] * 2


def test_a_drawn_stage_keeps_its_format(director):
    event = Event(director, 4, stages=[RANDOM]).advance()
    assert attempt_change(event, format="swiss").refusal == (409, "already_drawn")
    assert attempt_change(event, name="Morning", clock=25, tiebreaks=["for"]).status == 200


def test_marks_can_become_points_until_their_stage_has_a_score(director):
    event = Event(director, 4, stages=[RANDOM, after([1, 2])]).play_rounds(1)
    assert attempt_change(event, 0, rules={"scoring": "points", "target": 250}).refusal == (409, "play_begun")
    assert attempt_change(event, 1, rules={"target": 5}).json["stages"][1]["rules"]["target"] == 5


@pytest.mark.parametrize("form", ["random", "swiss", "rotating"])
def test_rounds_can_be_dropped_or_added_during_play(director, form):
    event = Event(director, 8, stages=[{**RANDOM, "format": form}]).play_rounds(2)
    assert attempt_change(event, rounds=1).refusal == (409, "play_begun")
    attempt_change(event, rounds=2)
    assert event.status == "finished"
    attempt_change(event, rounds=4)
    assert {row["wins"] + row["losses"] for row in event.finish().standings("main")} == {4}
    assert len({(*sorted(match["a"]["entries"]), *sorted(teams_in(match))) for match in event.matches()}) == len(
        event.matches()
    )


def test_a_shorter_series_applies_to_matches_that_have_not_begun(director):
    event = Event(director, 8, stages=[{**KNOCKOUT[0], "best_of": 3}]).advance()
    attempt_change(event, best_of=[3, 1])
    assert [match["best_of"] for match in event.matches()] == [3, 3, 3, 3, 1, 1, 3]


def test_a_playoff_can_be_added_after_the_last_round(director):
    event = Event(director, 4, stages=[RANDOM]).finish()
    director.post(f"{event.path}/plan/", {"stages": [RANDOM, after([1, 2])]}, "PUT")
    assert [sorted(teams_in(match)) for match in event.advance().ready()] == [[1, 2]]


def test_a_late_team_takes_a_bye_in_a_bracket_until_its_holder_is_playing(director):
    event = Event(director, 6, stages=KNOCKOUT).advance()
    event.enter()
    assert [2, 7] in map(teams_in, event.ready())
    event.play_ready()
    late = {"players": [{"name": "Ann Later"}, {"name": "Abe Later"}]}
    assert director.attempt(f"{event.path}/entries/", late).refusal == (409, "entries_closed")


@pytest.mark.parametrize("teams", [True, False])
def test_a_copy_has_the_plan_and_the_same_players_with_new_cards_and_no_play(director, teams):
    event = Event(director, 5, preset="groups", tables=9, rules={"nello": 2}).play_rounds(1)
    event.withdraw(5)
    copy = director.post(f"{event.path}/copy/", {"name": "Saturday", "with_entries": teams})
    path = f"/tournaments/{copy['slug']}"
    assert (copy["status"], copy["tables"]) == ("open", 9)
    assert director.get(f"{path}/plan/")["stages"] == director.get(f"{event.path}/plan/")["stages"]
    entries, originals = director.listing(f"{path}/entries/"), event.entries()[: 4 * teams]
    assert [entry["name"] for entry in entries] == [entry["name"] for entry in originals]
    assert {entry["key"] for entry in entries}.isdisjoint(entry["key"] for entry in originals)
    assert Member.objects.values("player").distinct().count() == 10


def test_a_clubs_preset_is_its_own_and_takes_rules_laid_over_it(director, outsider):
    event = Event(director, 0, stages=[RANDOM, after("top", rules={"target": 11})], rules={"nello": 1})
    key = director.post(f"{event.path}/save-preset/", {"name": "First Sunday"})["key"]
    assert [preset["key"] for preset in director.listing("/presets/")] == [key, *PRESETS]
    stages = director.post("/tournaments/", {"name": "May", "preset": key, "rules": {"splash": 2}})["stages"]
    assert [[stage["rules"][name] for name in ("target", "nello", "splash")] for stage in stages] == [
        [7, 1, 2],
        [11, 1, 2],
    ]
    assert outsider.attempt("/tournaments/", {"name": "May", "preset": key}).status == 400
    assert [api.send("DELETE", f"/presets/{key}/").status for api in (outsider, director, director)] == [404, 204, 404]


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("PUT", "plan"),
        ("POST", "copy"),
        ("POST", "save-preset"),
        ("POST", "stages/championship/cut-size"),
        ("GET", "singles"),
        ("POST", "singles"),
        ("POST", "singles/draw"),
        ("POST", "singles/pair"),
        ("DELETE", "singles/1"),
        ("POST", "entries/1/split"),
    ],
)
def test_only_a_director_sets_an_event_up(director, outsider, stranger, method, path):
    event = Event(director, 2)
    assert [api.attempt(f"{event.path}/{path}/", method=method).status for api in (outsider, stranger)] == [403, 401]
