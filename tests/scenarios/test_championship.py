from collections import Counter
from random import Random

import pytest

from tests.support.events import Event, teams_in


@pytest.mark.parametrize(
    ("teams", "top", "scoring"),
    [pytest.param(147, 64, "marks", marks=pytest.mark.long_run), (13, 4, "points"), (3, 2, "marks")],
)
def test_a_hallettsville_day_is_played_to_the_end(director, teams, top, scoring):
    random = Random(teams)
    event = Event(director, teams, rules={"scoring": scoring}).finish(pick=lambda _: random.choice("ab"))
    matches, rounds = event.matches(), min(5, teams)
    played = Counter(match["stage"] for match in matches if match["status"] == "done")
    assert played == +Counter(
        qualifying=rounds * (teams // 2), championship=top - 1 + (top >= 4), consolation=teams - top - 1
    )
    meetings = Counter(frozenset(teams_in(match)) for match in matches if match["stage"] == "qualifying")
    assert set(meetings.values()) == {1}
    qualifying = event.standings()
    assert {row["wins"] + row["losses"] for row in qualifying} == {rounds}
    records = [(-row["wins"], -row["for"], row["against"]) for row in qualifying]
    assert records == sorted(records)
    championship = event.standings("championship")
    assert [row["entry"] for row in sorted(championship, key=lambda row: row["seed"])] == event.order()[:top]
    assert [row["rank"] for row in championship][:5] == [1, 2, 3, 4, 5][:top]
    assert (championship[0]["losses"], event.standings("consolation")[0]["rank"]) == (0, 1)
