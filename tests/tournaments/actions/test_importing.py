import gzip
import json
from importlib import import_module
from itertools import compress
from uuid import uuid4

import pytest
from django.apps import apps

from players.models import Player, User
from tests.support.archives import export, open_file
from tests.support.events import KNOCKOUT, A, B, Event, rounds, sheet, teams_in
from tournaments import limits
from tournaments.archive.tables import event_tables
from tournaments.models import Entry, Game, Match, Stage, Tournament


@pytest.fixture
def event(director):
    """After the cut, with a game in progress, a dispute and a correction."""
    event = Event(director, teams=9, stages=rounds(2, cut=4)).play_rounds(2)
    event.reverse(event.matches("status=done")[0], reason="Backwards")
    playing, disputed, *_ = event.advance().ready()
    event.submit(playing, sheet(hands=[A, B, A]), event.phones(playing)[0])
    for phone, hand in zip(event.phones(disputed), (A, B), strict=True):
        event.submit(disputed, sheet(hands=[hand]), phone)
    return event


def forget_everything():
    for table in reversed(event_tables()):
        table.model.objects.all().delete()


def everything(event):
    matches = [{**match, "version": None} for match in event.matches()]
    history = [line for line in event.api.listing(f"{event.path}/history/?phones=true") if line["kind"] != "open"]
    return matches, event.entries(), [event.standings(key) for key in event.rules], history


def edited(content, change):
    lines = [json.loads(line) for line in gzip.decompress(content).splitlines()]
    change(lines)
    return gzip.compress(b"".join(json.dumps(line).encode() + b"\n" for line in lines))


def set_first(table, column, value):
    def change(lines):
        batch = next(line for line in lines if line.get("table") == table)
        batch["rows"][0][batch["columns"].index(column)] = value

    return change


def test_an_event_resumes_elsewhere_with_the_same_standings_keys_codes_and_history(event, outsider):
    before, content = everything(event), export(event)
    forget_everything()
    assert open_file(outsider, content).status == 201
    event.api = outsider
    assert everything(event) == before
    playing = event.matches("status=playing")[0]
    assert (
        event.submit(playing, event.correction(playing, hands=[A, B, A, A]), event.phones(playing)[0])["verdict"]
        == "accepted"
    )
    assert not User.objects.get(username="director (elsewhere)").is_active


def test_scores_set_aside_by_a_replay_still_come_back_after_a_move(director):
    event = Event(director, teams=4, stages=KNOCKOUT).finish()
    first = event.matches()[0]
    event.reverse(first, later="replay")
    content = export(event)
    forget_everything()
    open_file(director, content)
    event.reverse(first, later="replay")
    assert (event.status, teams_in(event.matches()[-1])) == ("finished", [1, 2])


@pytest.mark.both_databases
def test_an_event_that_is_here_is_replaced_only_on_its_own_directors_request(director, event, outsider):
    before, content, players = everything(event), export(event), Player.objects.count()
    key = event.do("entries/1/replace-key")["key"]
    assert open_file(director, content).refusal == (409, "already_here")
    assert open_file(outsider, content, replace=True).refusal == (409, "already_here")
    assert event.entry(1)["key"] == key
    revision = Tournament.objects.get().revision
    assert open_file(director, content, replace=True).json["revision"] == revision + 1
    assert (everything(event), Player.objects.count()) == (before, players)


@pytest.mark.both_databases
def test_replacing_an_event_leaves_its_namesakes_corrections_and_erasures_as_the_roster_has_them(director):
    event = Event(director, 0)
    event.do("entries", {"players": [{"name": "John Smith", "phone": "555-0101"}, {"name": "Bo Bestt"}]})
    event.enter("John Smith", "Di Dunn")
    content = export(event)
    director.post(f"/roster/{Player.objects.get(phone='555-0101').pk}/erase/")
    director.post(f"/roster/{Player.objects.get(name='Bo Bestt').pk}/", {"name": "Bo Best"}, "PUT")
    before = director.listing("/roster/")
    assert open_file(director, content, replace=True).status == 201
    assert director.listing("/roster/") == before


def from_the_future(lines):
    lines[0]["release"] = [99, 0, 0]


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda content: b"", "not_an_event"),
        (lambda content: b"Player 1,Player 2\n", "not_an_event"),
        (lambda content: content[:-30], "damaged_file"),
        (lambda content: content[:-8] + bytes(4) + content[-4:], "damaged_file"),
        (lambda content: edited(content, list.pop), "damaged_file"),
        (lambda content: edited(content, lambda lines: lines[0].update(version=3)), "newer_file"),
        (lambda content: edited(content, lambda lines: lines[-2].update(table="hologram")), "newer_file"),
        (lambda content: edited(content, set_first("slot", "entry", 10**6)), "damaged_file"),
        (lambda content: edited(content, set_first("stage", "format", "lottery")), "damaged_file"),
        (
            lambda content: edited(edited(content, from_the_future), set_first("stage", "format", "lottery")),
            "newer_file",
        ),
        (lambda content: edited(content, set_first("match", "best_of", 2)), "damaged_file"),
        (lambda content: edited(content, set_first("match", "progress", "lost")), "damaged_file"),
        (lambda content: edited(content, set_first("entry", "number", "one")), "damaged_file"),
        (lambda content: edited(content, set_first("tournament", "time_zone", "Texas")), "damaged_file"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_whole(director, event, spoil, code):
    before = everything(event)
    assert open_file(director, spoil(export(event)), replace=True).refusal == (400, code)
    assert everything(event) == before


def test_a_file_that_unpacks_too_far_is_refused(director, event, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UNPACKED", 1000)
    assert open_file(director, export(event)).refusal == (400, "too_large")


def test_a_short_code_that_is_in_use_here_is_changed_and_history_says_so(director, event):
    content, before = export(event), event.entry(1)
    forget_everything()
    Event(director, teams=1, name="Other")
    Entry.objects.update(code=before["code"])
    open_file(director, content)
    assert (event.entry(1)["key"], event.entry(1)["code"] == before["code"]) == (before["key"], False)
    assert director.listing(f"{event.path}/history/")[0]["summary"].endswith("so changed: 1")


def test_only_what_belongs_to_the_server_or_the_club_stays_behind():
    behind = set(apps.get_app_config("tournaments").get_models()) - {table.model for table in event_tables()}
    assert {model.__name__ for model in behind} == {
        "ClubPreset",
        "Finish",
        "Invitation",
        "Job",
        "Membership",
        "PaperEvent",
        "PaperPlace",
        "PrintedPiece",
        "Prospects",
        "Season",
    }


@pytest.mark.both_databases
def test_whatever_was_stored_comes_back_even_if_a_form_would_refuse_it(director):
    event = Event(director, teams=1)
    Player.objects.update(email="al@gmail")
    before = event.entries()
    assert open_file(director, export(event), replace=True).status == 201
    assert event.entries() == before


@pytest.mark.both_databases
def test_a_player_known_here_only_by_name_keeps_this_rosters_details(director):
    event = Event(director, 0)
    event.do("entries", {"players": [{"name": "Ada Novak", "phone": "555-0101"}, {"name": "Bo Best"}]})
    content = export(event)
    Player.objects.filter(name="Ada Novak").update(uuid=uuid4(), phone="")
    open_file(director, content, replace=True)
    assert list(Player.objects.filter(name="Ada Novak").values_list("phone", flat=True)) == [""]


def as_version_1(lines):
    lines[0]["version"] = 1
    for batch in (line for line in lines if "columns" in line):
        added = ("counts", "distinction", "keeps_first_ranking", "location", "games_played")
        kept, renamed = (
            [name not in added for name in batch["columns"]],
            {"accepted_by": "counted", "progress": "status"},
        )
        batch["columns"] = [renamed.get(name, name) for name in compress(batch["columns"], kept)]
        batch["rows"] = [list(compress(row, kept)) for row in batch["rows"]]


def through_a_file(event):
    content = edited(export(event), as_version_1)
    forget_everything()
    assert open_file(event.api, content).status == 201


def through_the_migration(event):
    Game.objects.update(counts=False)
    Entry.objects.update(distinction="")
    for step in import_module("tournaments.migrations.0003_fill_counts_and_names").Migration.operations:
        step.code(apps, None)


@pytest.mark.parametrize("upgrade", [through_a_file, through_the_migration])
@pytest.mark.both_databases
def test_what_version_1_did_not_store_is_worked_out(director, upgrade):
    event = Event(director, 0, stages=[{**KNOCKOUT[0], "best_of": 3}])
    event.enter("Ann Peña", "Joe Novak")
    event.enter("Novak, Bea", "Lou Pena")
    (match,) = event.advance().ready()
    for game, hand in enumerate((B, A, B), 1):
        event.submit(match, sheet(hands=[hand] * 7), game=game)
    event.reverse(match)
    upgrade(event)
    assert list(Game.objects.order_by("number").values_list("counts", flat=True)) == [True, True, False]
    assert Match.objects.values_list("location", "progress", "games_played").get() == ("left", "done", 2)
    assert list(Entry.objects.order_by("number").values_list("distinction", flat=True)) == [
        "#1 Ann & Joe",
        "#2 Bea & Lou",
    ]
    assert Stage.objects.get().keeps_first_ranking
