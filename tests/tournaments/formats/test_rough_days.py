"""Every format, with a seeded run of the things that go wrong."""

from collections import Counter
from random import Random

import pytest

from tests.support.events import Event, score, sheet, teams_in
from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.queries.places import drawn_stages
from tournaments.queries.standings import standings
from tournaments.queries.standings.shared import shared_standings

PLAYOFF = {"key": "playoff", "format": "single", "from": "main", "ranks": [1, 4]}
PLANS = {
    **{key: [{"format": key, **({"rounds": 3} if "rounds" in form.options else {})}] for key, form in FORMATS.items()},
    "league": [{"format": "round_robin", "any_order": True, "group_size": 4}],
    "groups": [{"format": "round_robin", "group_size": 4}, {**PLAYOFF, "ranks": {"per_group": [1, 2]}}],
    "mixer playoff": [{"format": "rotating", "rounds": 2}, PLAYOFF],
    "swiss then redraw": [{"format": "swiss", "rounds": 2}, {**PLAYOFF, "format": "redraw"}],
}


class RoughDay:
    def __init__(self, api, name, seed):
        first, *later = PLANS[name]
        self.random, self.players = Random(f"{name} {seed}"), 1 if first["format"] == "rotating" else 2
        self.event = Event(api, self.random.randint(5, 8), stages=[{"key": "main", **first}, *later], seed=seed)
        self.entered = len(self.event.entries())

    def attempt(self, path, data=None):
        reply = self.event.api.attempt(f"{self.event.path}/{path}/", data)
        assert reply.status in (200, 201, 400, 409), reply.body
        return reply.status < 300

    def anyone(self):
        return self.random.randint(1, self.entered)

    def play(self):
        ready = self.event.ready()
        for match in self.random.sample(ready, min(len(ready), 3)):
            self.event.play(match, self.random.choice("ab"))
            self.check_shared_standings()
        self.attempt("advance", {"draw_lots": True})

    def correct(self):
        for match in self.some("status=done"):
            later = self.random.choice(["keep", "replay"])
            flipped = score(2, 7) if match["winner"] == "a" else score(7, 2)
            self.event.submit(match, self.event.correction(match, score=flipped, later=later))

    def forfeit(self):
        for match in self.some("status=ready"):
            self.event.submit(match, sheet(forfeit=self.random.choice(["a", "b", "both"])))

    def withdraw(self):
        self.attempt(f"entries/{self.anyone()}/withdraw")

    def reinstate(self):
        for entry in self.event.entries():
            if entry["withdrawn"]:
                self.attempt(f"entries/{entry['number']}/reinstate", {"replay": True})

    def enter(self):
        names = [{"name": f"Late {letter}{self.entered}"} for letter in "AB"]
        self.entered += self.attempt("entries", {"players": names[: self.players]})

    def take_back(self):
        self.attempt("take-back")

    def swap(self):
        for match in self.some("status=ready"):
            entries = [teams_in(match)[0], self.anyone()]
            self.attempt(f"stages/{match['stage']}/rounds/{match['round']}/swap", {"entries": entries})

    def some(self, query):
        matches = self.event.matches(query)
        return self.random.sample(matches, min(len(matches), 1))

    def check(self):
        matches = self.event.matches()
        in_rounds = Counter((each["stage"], each["round"], team) for each in matches for team in teams_in(each))
        at_tables = Counter(
            team for each in matches if each["status"] == "ready" and each["table"] for team in teams_in(each)
        )
        assert {*in_rounds.values(), *at_tables.values()} <= {1}
        self.check_shared_standings()

    def check_shared_standings(self):
        """They are caught up with each result, and must come to the same as when all is read afresh."""
        tournament = Tournament.objects.get()
        for stage in drawn_stages(tournament):
            assert shared_standings(stage, tournament).table == standings(stage)


def run_rough_day(api, name, seed):
    day = RoughDay(api, name, seed)
    day.event.advance()
    mishaps = [day.correct, day.forfeit, day.withdraw, day.reinstate, day.enter, day.take_back, day.swap]
    for mishap in day.random.choices([*mishaps, day.correct], k=8):
        mishap()
        day.check()
        if day.random.random() < 0.7:
            day.play()
    return day.event.finish()


@pytest.mark.parametrize("name", PLANS)
def test_the_event_finishes_with_everyone_ranked_and_nobody_ever_in_two_places(director, name):
    event = run_rough_day(director, name, seed=1)
    assert {match["status"] for match in event.matches()} <= {"done", "bye", "void"}
    assert None not in [row["rank"] for row in event.standings("main")]
