from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.sides import BySide, Side
from tests.support.events import Event, teams_in
from tournaments.formats import double_elimination
from tournaments.formats.planning import Options, Section, Source
from tournaments.formats.resolver import Node, Presence, resolve

SHARED_PLACES = [1, 2, 3, 4, 5, 5, 7, 7, *[9] * 4, *[13] * 4, *[17] * 8, *[25] * 8, *[33] * 16, *[49] * 16, *[65] * 32]
DOUBLE = [{"key": "main", "format": "double"}]


def plan(teams, **options):
    return double_elimination.plan(range(teams), Options(**options), Random())


def play_out(teams, random, **options):
    """Each match that was really played, with its winner and loser. Team N has seed N."""
    matches = {match.number: match for each in plan(teams, **options) for match in each.matches}
    nodes = {number: Node(number, match.feeds, BySide(None, None)) for number, match in matches.items()}
    played = []
    while True:
        resolved = resolve(nodes.values(), {seed: seed for seed in range(1, teams + 1)}, {})
        due = {
            number: each.occupants.map(lambda occupant: occupant.entries)
            for number, each in resolved.items()
            if not each.is_over and {occupant.presence for occupant in each.occupants} == {Presence.HERE}
        }
        if not due:
            assert all(each.is_over for each in resolved.values())
            return played
        for number, seated in due.items():
            winner = random.choice(list(Side))
            nodes[number] = replace(nodes[number], seated=seated, is_over=True, winner=winner)
            played.append((matches[number], *seated[winner], *seated[winner.other]))


@pytest.mark.parametrize("teams", range(2, 71))
def test_every_field_finishes_with_all_but_the_champion_beaten_twice(teams):
    played = play_out(teams, Random(teams))
    losses = Counter(loser for _, _, loser in played)
    champion = played[-1][1]
    lost_by_champion = losses.pop(champion, 0)
    assert losses == {team: 2 for team in range(1, teams + 1) if team != champion}
    assert lost_by_champion <= 1
    assert len(played) == 2 * teams - 2 + lost_by_champion


@given(st.integers(2, 70), st.integers())
def test_places_are_shared_and_not_dense(teams, seed):
    played = play_out(teams, Random(seed))
    places = {loser: match.loser_place for match, _, loser in played} | {played[-1][1]: 1}
    assert sorted(places.values()) == SHARED_PLACES[:teams]


@given(st.integers(2, 40), st.integers())
def test_without_a_second_final_there_is_never_an_extra_match(teams, seed):
    assert len(play_out(teams, Random(seed), second_final=False)) == 2 * teams - 2


@pytest.mark.parametrize(("size", "first_rematch"), [(8, 3), (16, 4), (32, 5), (64, 7)])
def test_crossed_drops_put_off_the_first_possible_rematch(size, first_rematch):
    """A rematch needs one winners' match from which a team could reach either side."""
    behind, possible = {}, []
    losers_rounds = [each for each in plan(size) if each.section is Section.LOSERS]
    for each in plan(size):
        for match in each.matches:
            sides = [
                {feed.number} if feed.source is Source.LOSER else behind.get(feed.number, set()) for feed in match.feeds
            ]
            if each.section is Section.LOSERS:
                behind[match.number] = sides[0] | sides[1]
                if any(_feeds(size, one, other) or _feeds(size, other, one) for one in sides[0] for other in sides[1]):
                    possible.append(losers_rounds.index(each) + 1)
    assert min(possible) == first_rematch


@cache
def _feeds(size, earlier, later):
    """Whether the winner of one winners' match can go on to another."""
    onward = {
        feed.number: match.number
        for each in plan(size)
        for match in each.matches
        for feed in match.feeds
        if feed.source is Source.WINNER
    }
    while earlier < later:
        earlier = onward[earlier]
    return earlier == later


def test_rounds_are_named_by_their_side_in_playing_order():
    assert [(each.name, each.section, each.matches[0].best_of) for each in plan(8, best_of=(5, 3, 1))] == [
        ("Winners’ round 1", "", 1),
        ("Losers’ round 1", "losers", 1),
        ("Winners’ round 2", "", 1),
        ("Losers’ round 2", "losers", 1),
        ("Losers’ round 3", "losers", 1),
        ("Winners’ final", "", 3),
        ("Losers’ final", "losers", 3),
        ("Final", "final", 5),
        ("Second final", "final", 5),
    ]


def test_the_outline_plays_both_sides_at_once():
    assert [held for held, _ in double_elimination.outline(8, Options(second_final=False))] == [4, 4, 3, 1, 1, 1]


def test_the_second_final_is_void_when_the_unbeaten_team_wins_the_first(director):
    event = Event(director, 9, stages=DOUBLE).finish()
    assert event.matches()[-1]["status"] == "void"
    assert [(row["entry"], row["rank"]) for row in event.standings("main")] == list(
        zip(range(1, 10), [1, 2, 3, 4, 5, 5, 7, 7, 9], strict=True)
    )


def test_nobody_is_champion_until_a_needed_second_final_is_played(director):
    event = Event(director, 2, stages=DOUBLE).advance()
    event.play_ready()
    event.play_ready(lambda match: "b")
    assert [row["rank"] for row in event.standings("main")] == [None, None]
    assert [teams_in(match) for match in event.ready()] == [[1, 2]]
    event.play_ready(lambda match: "b")
    assert [(row["entry"], row["rank"]) for row in event.standings("main")] == [(2, 1), (1, 2)]
    assert event.status == "finished"


def test_nobody_waits_for_an_unbeaten_team_that_leaves(director):
    event = Event(director, 8, stages=DOUBLE).advance()
    event.play_ready()
    event.withdraw(1)
    assert [row["entry"] for row in event.finish().standings("main")[:3]] == [2, 3, 4]


def test_the_preset_is_one_drawn_bracket_with_nello(director):
    (stage,) = director.post("/tournaments/", {"name": "Fest", "preset": "double-elimination"})["stages"]
    assert (stage["format"], stage["second_final"]) == ("double", True)
    assert (stage["rules"]["nello"], stage["rules"]["all_pass"]) == (1, "forced")
