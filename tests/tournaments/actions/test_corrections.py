import pytest

from tests.support.events import KNOCKOUT, A, B, Event, rounds, score, sheet, teams_in


@pytest.fixture
def semis(director):
    """Eight teams, with 1 v 4 and 2 v 3 called to their semi-finals."""
    event = Event(director, stages=KNOCKOUT).advance()
    event.play_ready()
    return event


def quarter_final_of(event, number):
    return event.match_of(number, "round=1")


def results(event):
    return [(teams_in(m), m["winner"], [game["content"] for game in m["games"]]) for m in event.matches()]


def test_the_second_of_two_volunteers_is_stopped_and_told_the_first_score(director):
    event = Event(director).advance()
    match = event.ready()[0]
    event.submit(match, sheet(score=score(7, 3)))
    reply = event.offer(match, sheet(score=score(7, 5)))
    assert reply.refusal == (409, "stale")
    assert "7–3" in reply.json["detail"]
    assert event.match(match)["games"][0]["score"] == score(7, 3)


@pytest.mark.parametrize("typed", [score(7, 7), score(5, 3), score(70, 4)])
def test_a_score_that_cannot_be_stores_nothing(director, typed):
    event = Event(director).advance()
    match = event.ready()[0]
    assert event.offer(match, sheet(score=typed)).refusal == (400, "impossible")
    assert event.match(match) == match
    assert director.listing(f"/matches/{match['id']}/sheets/") == []


def test_correcting_round_1_during_round_3_changes_standings_and_no_pairing(director):
    event = Event(director).play_rounds(2).advance()
    pairings = event.pairings()
    assert event.record(1) == (2, 0, 14, 6)
    assert event.reverse(event.match_of(1, "round=1")).status == 200
    assert event.record(1) == (1, 1, 10, 10)
    assert event.pairings() == pairings


def test_a_backwards_quarter_final_names_the_semi_final_that_it_touches(semis):
    before, reply = results(semis), semis.reverse(quarter_final_of(semis, 1))
    assert reply.refusal == (409, "affects_later_play")
    assert reply.json["matches"] == [semis.match_of(1)["id"]]
    assert results(semis) == before


def test_keep_leaves_the_semi_final_and_its_hands(semis):
    semis.submit(semis.match_of(1), sheet(hands=[A, B]), semis.phone(1))
    later = semis.matches("round=2")
    assert semis.reverse(quarter_final_of(semis, 1), later="keep").status == 200
    assert [(teams_in(m), m["games"]) for m in semis.matches("round=2")] == [(teams_in(m), m["games"]) for m in later]
    semis.submit(later[0], semis.correction(later[0], score=score(7, 1)))
    assert semis.finish().order("main")[0] == 1


def test_replay_seats_the_right_team_and_leaves_the_other_half_untouched(semis):
    semis.submit(semis.match_of(1), sheet(hands=[A, B]), semis.phone(1))
    other_half = semis.match_of(2)
    assert semis.reverse(quarter_final_of(semis, 1), later="replay").status == 200
    replayed = semis.match_of(8)
    assert (teams_in(replayed), replayed["games"]) == ([8, 4], [])
    assert semis.match(other_half) == other_half


def test_undoing_a_replay_brings_back_every_later_score(semis):
    semis.finish()
    before, places = results(semis), semis.standings("main")
    semis.reverse(quarter_final_of(semis, 1), later="replay")
    assert semis.status == "playing"
    semis.reverse(quarter_final_of(semis, 1), later="replay")
    assert (results(semis), semis.standings("main"), semis.status) == (before, places, "finished")


def test_a_game_in_progress_comes_back_and_its_phone_carries_on(semis):
    semi = semis.match_of(1)
    semis.submit(semi, sheet(hands=[A, B]), semis.phone(1))
    for _ in range(2):
        semis.reverse(quarter_final_of(semis, 1), later="replay")
    assert semis.match(semi)["status"] == "playing"
    assert semis.submit(semi, semis.correction(semi, hands=[A, B, A]), semis.phone(1))["verdict"] == "accepted"


def test_a_team_that_was_kept_is_not_in_two_rounds_when_an_earlier_one_is_replayed(semis):
    semis.play_ready()
    semis.reverse(semis.match_of(1, "round=2"), later="keep")
    semis.reverse(quarter_final_of(semis, 4), later="replay")
    assert [teams_in(match) for match in semis.ready()] == [[1, 5]]
    assert teams_in(semis.matches("round=3")[0]) == [2]


def test_a_preview_gives_the_ranks_and_matches_that_would_change_and_changes_nothing(director, semis):
    match, before = quarter_final_of(semis, 1), director.get(f"{semis.path}/")["revision"]
    correction = semis.correction(match, score=score(3, 7), later="replay")
    seen = director.post(f"/matches/{match['id']}/games/1/sheets/?preview=true", correction)
    assert {(each["entry"], each["before"], each["after"]) for each in seen["ranks"]} == {(1, None, 5), (8, 5, None)}
    assert [(teams_in(each["before"]), teams_in(each["after"])) for each in seen["matches"]] == [
        ([1, 8], [1, 8]),
        ([1, 4], [8, 4]),
    ]
    assert director.get(f"{semis.path}/")["revision"] == before
    assert semis.match(match) == match


def test_history_says_who_changed_what_from_what_and_why(director):
    event = Event(director, stages=rounds(1)).play_rounds(1)
    match = event.matches()[0]
    was = match["games"][0]["score"]
    event.reverse(match, reason="Sheet was upside down")
    line = director.listing(f"{event.path}/history/")[0]
    assert (line["who"], line["reason"], line["match"]) == ("director", "Sheet was upside down", match["id"])
    assert (line["before"]["score"], line["after"]["score"]) == (was, score(was["b"], was["a"]))


@pytest.mark.both_databases
def test_any_earlier_sheet_can_be_restored_and_none_is_ever_removed(director):
    event = Event(director).advance()
    match, from_phone = event.ready()[0], sheet(hands=[A] * 7, confirmed=True)
    event.submit(match, from_phone, event.phones(match)[0])
    event.submit(match, event.correction(match, score=score(2, 7)))
    restored = director.post(f"/matches/{match['id']}/sheets/{from_phone['id']}/restore/")
    assert (restored["winner"], restored["games"][0]["hands"]) == ("a", [A] * 7)
    stored = [each["content"] for each in director.listing(f"/matches/{match['id']}/sheets/")]
    assert stored == [{"hands": [A] * 7}, {"score": score(2, 7)}, {"hands": [A] * 7}]


def test_a_typed_score_is_checked_against_its_paper_until_it_changes(director):
    event = Event(director).advance()
    match = event.ready()[0]
    event.submit(match, sheet(score=score(7, 3)))
    check = f"/matches/{match['id']}/games/1/check/"
    assert director.attempt(check, score(7, 5)).json["detail"] == "The desk has 7–3, and the paper says 7–5."
    assert director.post(check, score(7, 3))["games"][0]["checked"] is True
    assert event.reverse(match).json["match"]["games"][0]["checked"] is False


def test_a_score_from_other_teams_cannot_be_restored(director, semis):
    semi = semis.match_of(1)
    semis.play(semi)
    theirs = semis.match(semi)["games"][0]["sheet"]
    semis.reverse(quarter_final_of(semis, 1), later="replay")
    assert director.attempt(f"/matches/{semi['id']}/sheets/{theirs}/restore/").refusal == (409, "other_teams")


@pytest.mark.both_databases
def test_a_matchs_version_moves_when_it_is_checked_and_when_a_sheet_is_held_before_it_is_called(director):
    event = Event(director, 4, stages=KNOCKOUT).advance()
    first, second = event.play_ready()
    (final,) = event.ready()
    phone, checked = event.phones(final)[1], event.match(second)
    assert (
        director.post(f"/matches/{second['id']}/games/1/check/", checked["games"][0]["score"])["version"]
        > checked["version"]
    )
    event.submit(first, event.correction(first, hands=[], later="replay"))
    before, reply = event.match(final), event.submit(final, sheet(hands=[A], sitting=1), phone)
    assert (reply["verdict"], reply["match"]["version"] > before["version"]) == ("held", True)
