"""The set-up pages: the plan, a new tournament, using one again, and partners."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.events import KNOCKOUT, Event, rounds
from tests.support.pages import desk_url, words
from tournaments.formats.presets import PRESETS
from tournaments.models import Single, Tournament

INTRICATE = [
    {
        "key": "main",
        "format": "round_robin",
        "group_size": 5,
        "meetings": 2,
        "tiebreaks": ["difference", "head_to_head"],
        "capped": True,
        "bye": [7, 0],
        "forfeit": [7, 3],
    },
    {"key": "a", "format": "swiss", "rounds": 2, "from": "main", "ranks": {"per_group": [1, 2]}, "bye": "nothing"},
    {"key": "b", "format": "double", "from": "main", "ranks": {"per_group": [3, None]}, "second_final": False},
    {"key": "c", "format": "single", "from": "a", "ranks": [1, 4], "best_of": [7, 5, 3, 3, 1], "rules": {"target": 9}},
]


def as_filled_in(response):
    """What a browser would send of the page's boxes, ticks and choices."""
    sent = {}
    for tag in re.findall(r"<input [^>]+>", response.content.decode()):
        given = {name: html.unescape(value) for name, value in re.findall(r'(\w+)="([^"]*)"', tag)}
        is_choice = given.get("type") in ("radio", "checkbox")
        if "name" in given and " disabled" not in tag and (" checked" in tag or not is_choice):
            sent.setdefault(given["name"], []).append(given.get("value", "on" if is_choice else ""))
    return sent


def send_plan(desk, event, changes=(), to="plan", page=None):
    return desk.post(desk_url(to, event), as_filled_in(page or desk.get(desk_url("plan", event))) | dict(changes))


def stages(event):
    return event.api.get(f"{event.path}/plan/")["stages"]


@pytest.mark.parametrize("plan", [*({"preset": key} for key in PRESETS), {"stages": INTRICATE}])
@pytest.mark.parametrize("is_drawn", [False, True])
def test_saving_the_form_as_it_came_changes_nothing(director, desk, plan, is_drawn):
    event = Event(director, 5, **plan)
    if is_drawn:
        event.advance()
    revision = Tournament.objects.get().revision
    assert send_plan(desk, event).status_code == 302
    assert Tournament.objects.get().revision == revision


def test_the_plan_is_read_back_for_any_field_without_being_saved(director, desk):
    event = Event(director, 0)
    changes = {"expected": 40, "qualifying-rounds": 4, "championship-who": "ranks"}
    reply = send_plan(desk, event, changes | {"championship-first": 1, "championship-last": 12}, to="plan-read-back")
    assert re.findall(r"\d+ teams play \d rounds|The \w+ \d+|\d+ at least|Tables needed \d+", words(reply)) == [
        "40 teams play 4 rounds",
        "The top 12",
        "The other 28",
        "5 at least",
        "Tables needed 20",
    ]
    assert stages(event)[0]["rounds"] == 5


def test_a_part_is_added_and_removed_and_nothing_changes_until_it_is_saved(director, desk):
    event = Event(director, 0, preset="swiss")
    page = send_plan(desk, event, {"add": ""}, page=send_plan(desk, event, {"add": ""}))
    assert len(stages(event)) == 1
    send_plan(desk, event, page=page)
    assert [(stage["name"], stage.get("ranks")) for stage in stages(event)[1:]] == [
        ("Championship", [1, 8]),
        ("Consolation", [9, None]),
    ]
    send_plan(desk, event, page=send_plan(desk, event, {"remove": "part-3"}))
    assert len(stages(event)) == 2


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"qualifying-rounds": ""}, "Type the number of rounds."),
        ({"qualifying-rank_for": 1}, "use no number twice"),
        ({"qualifying-bye_for": 7}, "Type both scores, or neither."),
        ({"championship-best_of_0": 2}, "Type an odd number"),
        ({"championship-who": "ranks", "championship-first": 4, "championship-last": 4}, "Type 5 or more"),
        ({"championship-who": "groups", "championship-first": 1}, "is not played in groups"),
        ({"qualifying-format": "double"}, "Only a bracket for its losers can follow"),
        ({"consolation-who": "top"}, "overlap those of “Championship”"),
        ({"part": "qualifying", "qualifying-format": "rotating"}, "Teams have been entered"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_with_the_reason_and_the_typing_kept(director, desk, changes, reason):
    event = Event(director, 4)
    reply = send_plan(desk, event, {**changes, "qualifying-name": "Morning"})
    assert reason in words(reply)
    assert (as_filled_in(reply)["qualifying-name"], stages(event)[0]["name"]) == (["Morning"], "Qualifying")
    assert not re.search(r"(?i)\bstage|\bslot", words(reply))


def test_another_preset_fills_the_form_in(director, desk):
    event = Event(director, 4)
    url = f"{desk_url('plan', event)}?preset=league"
    desk.post(url, as_filled_in(desk.get(url)))
    assert [(stage["name"], stage["any_order"]) for stage in stages(event)] == [("League", True)]


def test_a_later_part_takes_rules_of_its_own(director, desk):
    event = Event(director, 4)
    url = desk_url("part-rules", event, "championship")
    desk.post(url, as_filled_in(desk.get(url)) | {"scoring": "points"})
    assert [stage["rules"]["target"] for stage in stages(event)] == [7, 250, 7]


@pytest.mark.parametrize(("chosen", "nello"), [({}, 1), ({"nello": 0}, None)])
@pytest.mark.both_databases
def test_a_new_tournament_has_its_presets_rules_unless_others_are_chosen(desk, chosen, nello):
    desk.post("/desk/new/", {"name": "Fest", "preset": "double-elimination", "scoring": "marks", **chosen})
    assert Tournament.objects.get().stages.get().rules.nello == nello


def test_a_saved_preset_is_offered_until_it_is_removed(director, desk):
    event = Event(director, 0, preset="groups")
    desk.post(desk_url("again", event), {"preset_name": "First Sunday"})
    assert "First Sunday Your club’s own. Group play: all play all; Knockout" in words(desk.get("/desk/new/"))
    desk.post(desk_url("forget-preset", event), {"preset": director.listing("/presets/")[0]["key"]})
    assert len(director.listing("/presets/")) == len(PRESETS)


def test_friday_is_copied_into_saturday_with_its_teams(director, desk):
    reply = desk.post(desk_url("again", Event(director, 6).advance()), {"name": "Saturday", "with_teams": True})
    assert (reply.url, Tournament.objects.get(slug="saturday").entries.count()) == ("/desk/saturday/", 6)


@pytest.mark.both_databases
def test_singles_are_added_paired_drawn_and_split(director, desk):
    event = Event(director, 0)
    desk.post(desk_url("partners", event), {"name": "Ada Novak"})
    listed = SimpleUploadedFile("hat.txt", b"Boyd Pohl\nCora Janak\nDale Ochoa\nEdna Berger")
    desk.post(desk_url("partners-upload", event), {"file": listed})
    assert "5 players are still without a partner" in words(desk.get(desk_url("floor", event)))
    first, second, third, *_ = Single.objects.values_list("pk", flat=True)
    desk.post(desk_url("partners-pair", event), {"single": [first, second]})
    desk.post(desk_url("partners-remove", event), {"single": third})
    desk.post(desk_url("partners-draw", event))
    assert [set(entry["name"].split(" & ")) for entry in event.entries()] == [{"Novak", "Pohl"}, {"Ochoa", "Berger"}]
    desk.post(desk_url("split", event, 1))
    assert "2 players without a partner" in words(desk.get(desk_url("partners", event)))


def test_a_mixer_enters_one_player_at_a_time(director, desk):
    event = Event(director, 0, preset="mixer")
    assert "Ada Novak is player 1." in words(desk.post(desk_url("enter", event), {"name1": "Ada Novak"}, follow=True))


@pytest.mark.parametrize(("answer", "length"), [("yes", 1), ("otherwise", 3)])
def test_a_longer_final_that_has_been_called_already_is_asked_about(director, desk, answer, length):
    event = Event(director, 3, stages=KNOCKOUT).play_rounds(1)
    asked = send_plan(desk, event, {"main-best_of": 3})
    assert re.findall(r"Change only those not called|Change those called, too|One game|Best of 3", words(asked)) == [
        "Change only those not called",
        "Change those called, too",
        "One game",
        "Best of 3",
    ]
    assert desk.post(desk_url("plan", event), as_filled_in(asked) | {"confirmed": answer}).status_code == 302
    assert [match["best_of"] for match in event.matches() if match["status"] != "bye"] == [1, length]


def test_it_is_asked_about_again_when_the_plan_is_next_saved(director, desk):
    event = Event(director, 4, stages=KNOCKOUT).play_rounds(1)
    for answer in ("yes", "otherwise"):
        asked = send_plan(desk, event, {"main-best_of": 3})
        desk.post(desk_url("plan", event), as_filled_in(asked) | {"confirmed": answer})
    assert [match["best_of"] for match in event.matches()] == [1, 1, 3]


def test_a_series_that_has_been_called_can_become_one_level_game(director, desk):
    event = Event(director, 4, stages=[{**rounds(2)[0], "best_of": 3}]).advance()
    asked = send_plan(desk, event, {"qualifying-best_of": 1, "qualifying-level_games": "on"})
    desk.post(desk_url("plan", event), as_filled_in(asked) | {"confirmed": "yes"})
    assert {match["best_of"] for match in event.matches()} == {1}


def test_a_new_length_that_concerns_no_called_match_is_just_saved(director, desk):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    assert send_plan(desk, event, {"main-best_of_0": 3}).status_code == 302
    assert [match["best_of"] for match in event.matches()] == [1, 1, 3]
