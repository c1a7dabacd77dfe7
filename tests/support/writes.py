"""A valid request for each write of the API that takes JSON or offers a preview, by its id in the schema.

Each is a body that `Club` would accept as it stands, or a function that prepares the club and gives the body.
Such a function can change what the address names, in `club.known`. Where a preview is offered, each changes something.
"""

from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from uuid import uuid4

from django.core.cache import cache
from django.db import transaction

from sevenmarks.web.throttling import limiter
from tests.support.events import KNOCKOUT, A, Event, rounds, score, sheet
from tests.support.seasons import TEAMS, event_of, season_of

SCHEMA = "/schema/?format=json"
PLAYERS = [{"name": "Una Quill"}, {"name": "Vic Rusk"}]


def at(body, **address):
    def prepare(club):
        club.known |= address
        return body

    return prepare


def at_a_table_in_play(body):
    def prepare(club):
        club.known["match_id"] = club.event.ready()[0]["id"]
        return body

    return prepare


def with_the_round_played(body):
    def prepare(club):
        club.event.play_ready()
        return body

    return prepare


def in_a_new_event(body):
    def prepare(club):
        club.known["slug"] = Event(club.event.api, teams=0).slug
        return body

    return prepare


def two_singles(club):
    club.event = Event(club.event.api, teams=0)
    club.known["slug"] = club.event.slug
    for player in PLAYERS:
        club.event.do("singles", player)
    return {"singles": [single["id"] for single in club.event.api.listing(f"{club.event.path}/singles/")]}


def singles_to_draw(club):
    two_singles(club)
    return {}


def two_teams_at_different_tables(club):
    return {"entries": [match["a"]["entries"][0] for match in club.event.ready()[:2]]}


def a_team_yet_to_arrive(club):
    event = Event(club.event.api, teams=1, uses_check_in=True)
    club.known |= {"slug": event.slug, "number": 1}
    return {}


def a_withdrawn_team(club):
    club.known["number"] = 8
    club.event.withdraw(8)
    return {}


def a_tie(club):
    club.event.play_ready()
    return {"order": club.event.order()[1:4][::-1]}


def a_cut_just_made(club):
    club.event.play_ready()
    club.event.advance()
    return {}


def a_correction_after_the_cut(club):
    a_cut_just_made(club)
    club.event.reverse({"id": club.known["match_id"]})
    return {"how": "all", "replay": True}


def a_sheet_since_replaced(club):
    return {"based_on": club.event.reverse({"id": club.known["match_id"]}).json["id"]}


def a_season_played(club):
    played = event_of(club.event.api, TEAMS[:2], stages=KNOCKOUT).finish()
    club.known["season_id"] = season_of(club.event.api, played, name="Summer")["id"]
    return {}


def a_season_with_points(club):
    a_season_played(club)
    club.known["slug"] = event_of(club.event.api, TEAMS[1::-1]).slug
    return {"season": club.known["season_id"]}


def another_player(club):
    return {"other": club.known["other_pk"]}


def a_player_of_another_event(club):
    event_of(club.event.api, TEAMS[:1])
    return {"other": club.event.api.listing("/roster/?q=Ada+Ames")[0]["id"]}


def an_open_sign_up(club):
    event = Event(club.event.api, teams=0)
    event.do("sign-up", {"open": True}, "PATCH")
    club.known["slug"] = event.slug
    return {"players": PLAYERS}


def a_sign_up_waiting(club):
    body = an_open_sign_up(club)
    return {"ids": [club.event.api.post(f"/tournaments/{club.known['slug']}/sign-ups/", body)["id"]]}


def a_bracket_with_prizes(body):
    def prepare(club):
        a_cut_just_made(club)
        club.event.do("money/terms", {"added_cents": 9000, "prizes": {"championship": [{"percent": 100}]}}, "PUT")
        club.known |= {"key": "championship", "number": club.event.order("championship")[0]}
        return body(club) if callable(body) else body

    return prepare


def a_prize_won(club):
    club.event.finish()
    club.known["number"] = club.event.order("championship")[0]
    return {"method": "cash"}


def an_event_just_drawn(body):
    def prepare(club):
        club.known["slug"] = Event(club.event.api, teams=4, stages=rounds(1)).advance().slug
        return body

    return prepare


VALID = {
    "add_paper_event": {"name": "May", "places": [{"place": 1, "names": ["Una Quill"]}]},
    "bring_in_alternate": a_bracket_with_prizes(lambda club: {"out": club.known["number"]}),
    "hand_over_prize": a_bracket_with_prizes(a_prize_won),
    "record_cash_item": {"kind": "raffle", "cents": 500, "method": "cash"},
    "remove_entry": an_event_just_drawn({}),
    "set_presence": {"presence": "resting"},
    "set_own_fee": {"cents": 0},
    "split_prizes": a_bracket_with_prizes({}),
    "type_draw": an_event_just_drawn({"lines": [[4, 3], [2, 1]]}),
    "add_entry": {"players": PLAYERS},
    "add_match_time": at_a_table_in_play({"minutes": 5}),
    "add_round": {},
    "finish_early": {},
    "plan_break": {"name": "Lunch", "starts_at": "2999-01-01T12:00Z", "ends_at": "2999-01-01T13:00Z"},
    "add_single": in_a_new_event(PLAYERS[0]),
    "add_time": {"minutes": 5},
    "advance": with_the_round_played({"draw_lots": True}),
    "announce": {"text": "Lunch"},
    "appraise_hand": {"tiles": ["5-5", "6-5", "5-4", "5-1", "3-3", "4-2", "1-0"]},
    "approve_sign_ups": a_sign_up_waiting,
    "arrive": a_team_yet_to_arrive,
    "change_cut": at({"size": 2}, key="championship"),
    "change_plan": {"stages": rounds(2, cut=4)},
    "change_season": {"name": "Spring"},
    "change_stationery": {"paper": "a4"},
    "change_tournament": {"name": "Fall Open"},
    "check_in": a_team_yet_to_arrive,
    "check_score": score(7, 0),
    "close_table": {"closed": True},
    "copy_tournament": {"name": "Fall Open"},
    "correct_player": PLAYERS[0],
    "create_season": {"name": "Spring", "place_points": [3]},
    "create_tournament": {"name": "Fall Open", "preset": "hallettsville"},
    "draw_partners": singles_to_draw,
    "edit_entry": {"players": PLAYERS},
    "enter_at_door": {"players": PLAYERS},
    "fix_table": {"table": 3},
    "import_entries": b"Una Quill,Vic Rusk",
    "invite": {"role": "volunteer"},
    "judge_auction": {"bids": [30]},
    "judge_renege": {"trump": "fives", "led": "6-2", "played": "1-1", "held": ["6-5"]},
    "judge_trick": {"trump": "fives", "tiles": ["6-2", "6-1", "5-0", "6-6"]},
    "merge_players": a_player_of_another_event,
    "move_match": at_a_table_in_play({"table": 9}),
    "pair_singles": two_singles,
    "pause_calling": {"paused": True},
    "pause_clocks": {"paused": True},
    "print_season": a_season_played,
    "raise_flag": {"id": str(uuid4()), "kind": "judge"},
    "record_payment": {"method": "cash", "cents": 100},
    "reinstate_entry": a_withdrawn_team,
    "request_blank_document": {"kind": "blank-score-sheets"},
    "request_document": {"kind": "standings"},
    "reseed": a_correction_after_the_cut,
    "restore_sheet": a_sheet_since_replaced,
    "rule_on_tie": a_tie,
    "save_preset": {"name": "Theirs"},
    "score_game": {"rules": {"scoring": "marks"}, "hands": [A]},
    "seed_by_season": a_season_with_points,
    "send_sheet": at_a_table_in_play(sheet(hands=[A])),
    "set_leaving": {"entries": [8]},
    "set_terms": {"fee_cents": 4000, "host_share": {"percent": 10}},
    "set_up_sign_up": {"cap": 16},
    "settle_differences": {"ids": [1], "accept": False},
    "show_by_initials": {"by_initials": True},
    "sign_up": an_open_sign_up,
    "substitute": {"position": 0, "player": PLAYERS[0]},
    "swap_entries": two_teams_at_different_tables,
    "take_back": a_cut_just_made,
    "tell_players_apart": another_player,
    "try_plan": {"preset": "hallettsville", "entries": 8},
    "withdraw_entry": {},
}


@dataclass(frozen=True)
class Write:
    method: str
    path: str
    offers_preview: bool
    body_schema: dict | None


def writes_in(schema):
    return {
        operation["operationId"]: Write(
            method.upper(),
            path,
            any(each["name"] == "preview" for each in operation.get("parameters", [])),
            operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema"),
        )
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
        if method != "get"
    }


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    # They would keep matches as they were, and count towards the limits on requests.
    cache.clear()
    limiter.cache_clear()


@contextmanager
def valid_request(club, name, write):
    """Gives an address and a body. Whatever is changed in the block, or to prepare for it, is undone."""
    club = copy(club)
    club.known = {**club.known, "key": "qualifying"}
    with undone():
        body = VALID[name](club) if callable(VALID[name]) else VALID[name]
        yield write.path.format(**club.known), body
