"""Whatever a director does, in whatever order, the event stays sound and can be finished."""

import os
from collections import defaultdict
from uuid import uuid4

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support.events import KNOCKOUT, A, B, Event, rounds, score, sheet, teams_in
from tournaments.models import Change, Round, Sheet, Slot

pytestmark = pytest.mark.long_walk

LIVE = ("ready", "playing", "unconfirmed", "disputed")
PLANS = [rounds(2, cut=4), rounds(3), KNOCKOUT, [{"key": "main", "format": "double"}]]
picks = st.integers(0, 1000)
laters = st.sampled_from([None, "keep", "replay"])


def one_of(items, pick):
    return items[pick % len(items)] if items else None


class Day(RuleBasedStateMachine):
    api = None

    @initialize(
        plan=st.sampled_from(PLANS),
        teams=st.integers(3, 9),
        tables=st.sampled_from([None, 2]),
        head_start=st.integers(0, 8),
    )
    def begin(self, plan, teams, tables, head_start):
        self.savepoint, self.record = transaction.savepoint(), set()
        self.event, self.first = Event(self.api, teams, stages=plan, tables=tables).advance(), plan[0]
        self.matches = self.event.matches()
        for pick in range(head_start):
            self.enter_a_score(pick, 3)

    def with_status(self, *statuses):
        return [match for match in self.matches if match["status"] in statuses]

    def send(self, request):
        """Anything may be refused, so long as it says why and changes nothing."""
        reply = request()
        before, self.matches = self.matches, self.event.matches()
        assert reply.status in (200, 201, 400, 409), reply.body
        if reply.status >= 400:
            assert reply.json["detail"]
            assert self.matches == before
        return reply.status < 400

    def desk_sheet(self, match, **content):
        return sheet(match["games"][0]["sheet"] if match["games"] else None, **content)

    def team(self, pick):
        return one_of(self.event.entries(), pick)["number"]

    @rule(pick=picks, losers=st.integers(0, 6))
    def enter_a_score(self, pick, losers):
        if match := one_of(self.with_status(*LIVE), pick // 2):
            typed = score(7, losers) if pick % 2 else score(losers, 7)
            self.send(lambda: self.event.offer(match, self.desk_sheet(match, score=typed)))
        else:
            self.take_the_next_step(anyway=False)

    @rule(anyway=st.booleans())
    def take_the_next_step(self, anyway):
        self.send(lambda: self.event.attempt("advance", {"draw_lots": True, "anyway": anyway}))

    @rule()
    def take_a_step_back(self):
        self.send(lambda: self.event.attempt("take-back"))

    @rule(pick=picks, hands=st.lists(st.sampled_from([A, B]), max_size=9))
    def score_on_a_phone(self, pick, hands):
        if match := one_of(self.with_status(*LIVE, "done"), pick // 2):
            self.send(lambda: self.event.offer(match, sheet(hands=hands), self.event.phones(match)[pick % 2]))

    @rule(
        pick=picks,
        later=laters,
        content=st.sampled_from([{"score": score(7, 0)}, {"score": score(0, 7)}, {"hands": []}, {"forfeit": "both"}]),
    )
    def correct(self, pick, later, content):
        if match := one_of(self.with_status("done", *LIVE), pick):
            self.send(lambda: self.event.offer(match, self.desk_sheet(match, later=later, **content)))

    @rule(pick=picks, later=st.sampled_from(["keep", "replay"]))
    def correct_and_undo(self, pick, later):
        played = [match for match in self.with_status("done") if "score" in match["games"][0]["content"]]
        if (match := one_of(played, pick)) and not self.has_kept_a_team():
            before = self.results()
            assert self.event.reverse(match, later=later).status == 200
            assert self.event.reverse(match, later=later).status == 200
            assert self.results() == before
            self.matches = self.event.matches()

    @rule(pick=picks, disqualify=st.booleans())
    def withdraw(self, pick, disqualify):
        assert self.send(lambda: self.event.attempt(f"entries/{self.team(pick)}/withdraw", {"disqualify": disqualify}))

    @rule(pick=picks, replay=st.booleans())
    def reinstate(self, pick, replay):
        if entry := one_of([each for each in self.event.entries() if each["withdrawn"]], pick):
            self.send(lambda: self.event.attempt(f"entries/{entry['number']}/reinstate", {"replay": replay}))

    @rule()
    def enter_late(self):
        players = [{"name": f"Late {uuid4().hex}"} for _ in range(2)]
        self.send(lambda: self.event.attempt("entries", {"players": players}))

    @rule(pick=picks, other=picks, clear=st.booleans(), later=laters)
    def swap(self, pick, other, clear, later):
        if match := one_of([each for each in self.matches if teams_in(each)], pick):
            wanted = {
                "entries": [teams_in(match)[0], self.team(other)],
                "clear_scores": clear,
                "replay": later is not None,
            }
            self.send(lambda: self.event.attempt(f"stages/{match['stage']}/rounds/{match['round']}/swap", wanted))

    @rule(how=st.sampled_from(["swap", "all", "keep"]))
    def reseed(self, how):
        self.send(lambda: self.event.attempt(f"stages/{self.first['key']}/reseed", {"how": how, "replay": True}))

    @rule(pick=picks, table=st.integers(1, 3), what=st.sampled_from(["fix", "close", "open", "move"]))
    def rearrange(self, pick, table, what):
        if what == "fix":
            self.send(lambda: self.event.attempt(f"entries/{self.team(pick)}/fix-table", {"table": table}))
        elif what != "move":
            self.send(lambda: self.event.attempt(f"tables/{table}", {"closed": what == "close"}, "PATCH"))
        elif match := one_of(self.with_status(*LIVE, "waiting"), pick):
            self.send(lambda: self.api.attempt(f"/matches/{match['id']}/move/", {"table": table}))

    def has_kept_a_team(self):
        """Replaying rightly undoes an earlier "keep" as well, so that is no fair test of undoing one correction."""
        return Slot.objects.filter(is_overridden=True).exists()

    def results(self):
        games = [
            (teams_in(m), m["winner"], [(g["content"], g["counts"]) for g in m["games"]]) for m in self.event.matches()
        ]
        return games, [self.event.standings(key) for key in self.event.rules], self.event.status

    @invariant()
    def no_team_or_table_is_in_two_live_matches(self):
        live = self.with_status(*LIVE)
        teams = {team for match in live for team in teams_in(match)}
        assert (len(teams), len({match["table"] for match in live})) == (2 * len(live), len(live)), live

    @invariant()
    def standings_equal_a_recount(self):
        key = self.first["key"]
        matches = [match for match in self.matches if match["stage"] == key]
        started = set(Round.objects.filter(stage__key=key).exclude(started_at=None).values_list("number", flat=True))
        recount = defaultdict(list)
        for match in matches:
            for side, other in ("ab", "ba"):
                for team in match[side]["entries"]:
                    if match["status"] == "done":
                        final = match["games"][0]["score"]
                        recount[team].append(
                            (match["winner"] == side, match["winner"] != side, final[side], final[other])
                        )
                    elif match["status"] == "void" and match["games"]:
                        recount[team].append((0, 1, 0, 7))
                    elif match["status"] == "bye" and self.first["format"] == "random" and match["round"] in started:
                        is_against_a_leaver = bool(match[other]["players"])
                        recount[team].append((1, 0, 7, 0 if is_against_a_leaver else 4))
        for row in self.event.standings(key):
            if not row["withdrawn"]:
                totals = tuple(map(sum, zip((0, 0, 0, 0), *recount[row["entry"]], strict=True)))
                assert (row["wins"], row["losses"], row["for"], row["against"]) == totals

    @invariant()
    def no_sheet_or_line_of_history_is_changed_or_removed(self):
        now = {(str(row[0]), repr(row)) for model in (Sheet, Change) for row in model.objects.values_list()}
        taken_back = Change.objects.filter(kind="take-back", before__isnull=False).values_list("before", flat=True)
        moved_to_history = {each["id"] for before in taken_back for each in before["sheets"]}
        assert {pk for pk, _ in self.record - now} <= moved_to_history
        self.record = now

    def teardown(self):
        if not hasattr(self, "event"):
            return
        try:
            self.finish()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def finish(self):
        for _ in range(200):
            if self.event.status == "finished":
                return
            if live := self.with_status(*LIVE):
                self.event.submit(live[0], self.desk_sheet(live[0], score=score(7, 1), later="replay"))
            elif (reply := self.event.attempt("advance", {"draw_lots": True})).status != 200:
                assert reply.json["code"] == "too_few_teams"
                return
            self.matches = self.event.matches()
        pytest.fail("The event never finished.")


def test_any_day(director, monkeypatch):
    """A failing day is not shrunk: that takes many minutes, and its steps are printed anyway."""
    monkeypatch.setattr(Day, "api", director)
    run_state_machine_as_test(
        Day,
        settings=settings(
            max_examples=int(os.environ.get("DAYS", "10")), stateful_step_count=20, phases=[Phase.generate]
        ),
    )
