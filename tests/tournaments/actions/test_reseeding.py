import pytest

from tests.support.events import Event, rounds, score, teams_in


@pytest.fixture
def corrected(director):
    """Eight teams all play all, ranking 1 to 8. After a cut of four, team 3's five wins become one."""
    event = Event(director, stages=rounds(7, cut=4)).play_rounds(7).advance()
    assert event.order() == list(range(1, 9))
    for match in event.matches("stage=qualifying"):
        if sorted(teams_in(match)) in ([3, 4], [3, 5], [3, 6], [3, 7]):
            assert event.reverse(match).status == 200
    return event


def seeding(event, stage):
    return [row["entry"] for row in sorted(event.standings(stage), key=lambda row: row["seed"])]


def reseed(event, how, **options):
    return event.attempt("stages/qualifying/reseed", {"how": how, **options})


def test_nothing_is_reseeded_unasked_and_the_director_is_told(corrected):
    assert (corrected.order(), seeding(corrected, "championship")) == (list(range(1, 9)), [1, 2, 3, 4])
    assert corrected.attention() == ["A correction after the cut changes who goes through"]


def test_the_old_fifth_is_offered_the_place_with_a_preview(director, corrected):
    assert reseed(corrected, "swap").refusal == (409, "affects_later_play")
    seen = director.post(f"{corrected.path}/stages/qualifying/reseed/?preview=true", {"how": "swap", "replay": True})
    assert [(teams_in(each["before"]), teams_in(each["after"])) for each in seen["matches"]] == [
        ([2, 3], [2, 5]),
        ([5, 8], [3, 8]),
    ]
    assert seeding(corrected, "championship") == [1, 2, 3, 4]


def test_a_swap_moves_only_the_two_teams_that_cross_the_cut(corrected):
    untouched = corrected.match_of(1)
    assert reseed(corrected, "swap", replay=True).status == 200
    assert (seeding(corrected, "championship"), seeding(corrected, "consolation")) == ([1, 2, 5, 4], [3, 6, 7, 8])
    assert (corrected.match(untouched), corrected.attention()) == (untouched, [])
    assert corrected.finish().order("consolation")[0] == 3


def test_seeding_again_follows_the_corrected_standings(corrected):
    assert reseed(corrected, "all", replay=True).status == 200
    assert corrected.order() == [1, 2, 4, 5, 6, 7, 3, 8]
    assert seeding(corrected, "championship") + seeding(corrected, "consolation") == corrected.order()
    assert reseed(corrected, "all").refusal == (409, "no_drift")


def test_a_seeding_that_is_let_stand_is_raised_again_only_by_another_change(corrected):
    assert reseed(corrected, "keep").status == 200
    assert corrected.attention() == []
    (match,) = (each for each in corrected.matches("stage=qualifying") if sorted(teams_in(each)) == [1, 2])
    corrected.reverse(match)
    assert corrected.attention() == ["A correction after the cut changes who goes through"]


def test_a_correction_previews_who_would_go_through(director):
    event = Event(director, stages=rounds(7, cut=4)).play_rounds(7)
    (match,) = (each for each in event.matches() if sorted(teams_in(each)) == [4, 5])
    now = match["games"][0]["score"]
    correction = event.correction(match, score=score(now["b"], now["a"]))
    seen = director.post(f"/matches/{match['id']}/games/1/sheets/?preview=true", correction)
    assert seen["qualifiers"] == [
        {"entry": 5, "before": "consolation", "after": "championship"},
        {"entry": 4, "before": "championship", "after": "consolation"},
    ]


def test_a_withdrawal_after_the_cut_reseeds_nobody(director):
    event = Event(director, stages=rounds(7, cut=4)).play_rounds(7).advance()
    event.withdraw(2)
    assert (event.order(), event.attention()) == (list(range(1, 9)), [])


def test_undoing_the_correction_and_the_reseeding_brings_back_the_semi_final(director):
    event = Event(director, teams=6, stages=rounds(5, cut=4)).play_rounds(5).advance()
    semi = event.match_of(1)
    event.play(semi)
    (match,) = (each for each in event.matches("stage=qualifying") if sorted(teams_in(each)) == [4, 5])
    for expected in (([1, 5], "ready"), ([1, 4], "done")):
        event.reverse(match)
        reseed(event, "all", replay=True)
        assert (teams_in(event.match(semi)), event.match(semi)["status"]) == expected


def test_new_seeds_for_the_same_teams_clear_nothing_in_an_all_play_all(director):
    final_four = {"key": "final", "format": "round_robin", "from": "qualifying", "ranks": [1, 4]}
    event = Event(director, teams=6, stages=[*rounds(5), final_four]).finish()
    played = [match["games"] for match in event.matches("stage=final")]
    event.reverse(next(each for each in event.matches("stage=qualifying") if sorted(teams_in(each)) == [1, 2]))
    assert reseed(event, "all").status == 200
    assert (event.order()[:2], [match["games"] for match in event.matches("stage=final")]) == ([2, 1], played)


def after_groups(director):
    groups = {"key": "qualifying", "format": "round_robin", "group_size": 4}
    bracket = {"key": "championship", "format": "single", "from": "qualifying", "ranks": [1, 4]}
    return Event(director, stages=[groups, bracket]).play_rounds(3).advance()


@pytest.mark.parametrize("place", [0, 3, 5])
def test_a_withdrawal_after_groups_reseeds_nobody(director, place):
    event = after_groups(director)
    event.withdraw(event.order()[place])
    assert event.attention() == []


def test_seeding_again_still_keeps_groups_apart(director):
    event = after_groups(director)
    group = {row["entry"]: row["group"] for row in event.standings()}
    runner = event.order()[1]
    match = next(each for each in event.matches("stage=qualifying") if runner in teams_in(each))
    event.submit(match, event.correction(match, score=score(8, 0) if match["winner"] == "a" else score(0, 8)))
    assert reseed(event, "all", replay=True).status == 200
    assert (event.order()[0], [len({group[team] for team in teams_in(each)}) for each in event.ready()]) == (
        runner,
        [2, 2],
    )
