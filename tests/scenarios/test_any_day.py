"""Whatever a director does, in whatever order, the event stays sound, agrees with a ledger, and can be finished."""

import csv
import os
import re
from collections import Counter
from random import Random
from unittest.mock import patch

import pytest
from django.db import transaction

from sevenmarks.printing.documents import KINDS
from sevenmarks.printing.orders import Order
from tests.support.events import KNOCKOUT, A, B, Event, rounds, score, sheet, teams_in
from tests.support.ledger import Ledger
from tests.support.pages import hall_url
from tournaments.models import Change, Finish, Match, Round, Sheet, Slot, Stage, Tournament
from tournaments.queries.hat_draws import lines_of

DAYS, STEPS = int(os.environ.get("DAYS", "1")), 24
FIRST_DAY = int(os.environ.get("FIRST_DAY", "0"))
LIVE = ("ready", "playing", "unconfirmed", "disputed")
KNOCKOUTS = ("single", "double", "redraw")
FINAL = {"key": "final", "format": "single", "from": "main"}
PLANS = {
    "cut": rounds(2, cut=4),
    "random": [{"key": "main", "format": "random", "rounds": 3, "best_of": [3, 1]}],
    "single": [{**KNOCKOUT[0], "best_of": 3, "third_place": True}],
    "double": [{"key": "main", "format": "double"}],
    "redraw": [{"key": "main", "format": "redraw", "best_of": [3, 1]}],
    "swiss": [{"key": "main", "format": "swiss", "rounds": 3, "tiebreaks": ["wins", "opponents_wins", "ruling"]}],
    "groups": [{"key": "main", "format": "round_robin", "group_size": 4}, {**FINAL, "ranks": {"per_group": [1, 2]}}],
    "league": [{"key": "main", "format": "round_robin", "any_order": True, "best_of": 3, "bye": "nothing"}],
    "losers": [{**KNOCKOUT[0], "best_of_first": [3]}, {**FINAL, "losers_of": [1], "tables": [2, 2]}],
    "one clock": [
        {"key": "main", "format": "round_robin", "group_size": 4, "part_clock": 110, "level_games": True},
        {**FINAL, "ranks": {"per_group": [1, 1]}},
    ],
    "flights": [
        {"key": "main", "format": "random", "rounds": 4, "tiebreaks": ["win_rate", "for_a_game", "opponents_win_rate"]},
        {**FINAL, "ranks": {"share": [1, 1], "of": 2}, "tables": [1, 1]},
        {**FINAL, "key": "rest", "ranks": {"share": [2, 2], "of": 2}},
    ],
    "mixer": [{"key": "main", "format": "rotating", "rounds": 3}, {**FINAL, "ranks": [1, 4]}],
}
CORRECTIONS = [{"score": score(7, 0)}, {"score": score(0, 7)}, {"hands": []}, {"forfeit": "both"}, {"forfeit": "a"}]


def placing(match):
    sides = [(match[side]["entries"], match[side]["players"]) for side in "ab"]
    finals = [game["score"] for game in match["games"] if game["counts"]]
    return match["round"], sides, match["table"], match["status"], match["winner"], finals


def placings(matches):
    return {(match["stage"], match["number"]): placing(match) for match in matches}


class Day:
    def __init__(self, api, desk, name, seed):
        self.api, self.desk, self.plan, self.random = api, desk, PLANS[name], Random(f"{name} {seed}")
        self.ledger, self.record, self.taken = Ledger(), set(), Counter()
        teams = self.random.randint(*{"mixer": (8, 11), "league": (3, 5)}.get(name, (4, 9)))
        self.event = event = Event(api, teams, stages=self.plan, tables=self.random.choice([None, None, 2]), seed=seed)
        prizes = {each["key"]: [{"percent": 50}, {"percent": 30}, {"percent": 20}] for each in self.plan[:2][-1:]}
        event.do("money/terms", {"added_cents": 16_001, "prizes": prizes}, "PUT")
        event.do("draw") if seed % 3 == 0 else event.advance()
        self.look()

    def run(self):
        steps = [getattr(self, name) for name in dir(self) if name.startswith("step_")]
        for number in range(STEPS):
            step = self.random.choice([*steps, *[self.step_enter_a_score] * 5])
            print(number, step.__name__)
            step()
            self.check_the_hall()
            self.check_the_standings()
        self.check_pages_and_exports()
        self.finish()
        self.check_the_standings()
        self.check_pages_and_exports()
        self.check_the_payouts()

    def look(self, may_forfeit=False):
        self.matches = self.event.matches()
        slots = Slot.objects.values_list("match", "side", "entry__number", "partner__number")
        self.numbers = {(str(match), side): list(filter(None, numbers)) for match, side, *numbers in slots}
        self.ledger.called_off = set(map(str, Match.objects.filter(progress="called-off").values_list("pk", flat=True)))
        assert not self.ledger.called_off or Stage.objects.exclude(ended_at=None).exists()
        self.ledger.follow(self.matches, self.numbers_on, may_forfeit)

    def numbers_on(self, match, side):
        """With teams that have withdrawn, which the API leaves out."""
        return self.numbers[match["id"], side]

    def pick(self, things):
        return self.random.choice(things) if things else None

    def with_status(self, *statuses):
        return [match for match in self.matches if match["status"] in statuses]

    def team(self, withdrawn=False):
        return self.pick([each["number"] for each in self.event.entries() if each["withdrawn"] == withdrawn])

    def send(self, path, data=None, method="POST", *, on_success=lambda: None, has_preview=True):
        """Anything may be refused, so long as it says why and changes nothing. Otherwise it does what was shown."""
        path = f"{path if path.startswith('/') else f'{self.event.path}/{path}'}/"
        before, status = placings(self.matches), self.event.status
        shown = self.api.attempt(f"{path}?preview=true", data, method) if has_preview else None
        seen = f"?seen={shown.json['seen']}" if shown and shown.status == 200 else ""
        reply = self.api.attempt(path + seen, data, method)
        print("  ", method, path, data, reply.status)
        self.taken["refused" if reply.status >= 400 else "done"] += 1
        assert reply.status in (200, 201, 204, 400, 409), reply.body
        if reply.status >= 400:
            assert shown is None or shown.refusal == reply.refusal
            assert (bool(reply.json["detail"]), self.event.matches()) == (True, self.matches)
            return False
        on_success()
        for change in shown.json["matches"] if shown else ():
            if change["loses_scores"] or (change["before"] and not change["after"]):
                self.ledger.clear(change["before"]["id"])
        self.look(may_forfeit=bool(re.search("withdraw|reinstate|take-back|alternate|draw", path)))
        if shown:
            self.check_the_preview(shown.json, before, status)
        return True

    def check_the_preview(self, shown, before, status):
        expected = dict(before)
        for change in shown["matches"]:
            expected = {
                key: was for key, was in expected.items() if key not in placings(filter(None, [change["before"]]))
            }
        expected |= placings(filter(None, (change["after"] for change in shown["matches"])))

        def coarsely(found):
            """A preview leaves out a hand in mid-game, and a game of a series that changes no games won."""
            return {
                key: (*it[:3], it[3] in LIVE or it[3], it[4], it[3] == "done" and it[5]) for key, it in found.items()
            }

        assert coarsely(placings(self.matches)) == coarsely(expected)
        assert self.event.status == (shown["status"] or status)
        ranks = {(row["Part"].lower(), int(row["Number"])): row["Rank"] for row in self.exported("standings")}
        for change in shown["ranks"]:
            assert ranks[change["stage"], change["entry"]] == str(change["after"] or "")
        paid = {(it["stage"], it["entry"]): it["cents"] for it in self.api.get(f"{self.event.path}/money/")["payouts"]}
        for change in shown["payouts"]:
            assert paid.get((change["stage"], change["entry"]), 0) == change["after_cents"]

    def write(self, match, number, content, **choices):
        in_force = next((game["sheet"] for game in match["games"] if game["number"] == number), None)
        return self.send(
            f"/matches/{match['id']}/games/{number}/sheets",
            sheet(in_force, **content, **choices),
            on_success=lambda: self.ledger.write(match, number, content),
        )

    def next_game(self, match):
        return len(self.ledger.counting(match)) + 1

    def step_enter_a_score(self):
        if match := self.pick(self.with_status(*LIVE)):
            scores = self.random.sample([7, self.random.choice([0, 5, 5, 6])], 2)
            is_level = self.plan[0].get("level_games") and self.random.random() < 0.3
            content = {"score": score(4, 4), "ended": "clock"} if is_level else {"score": score(*scores)}
            self.write(match, self.next_game(match), content)
        else:
            self.step_advance()

    def step_advance(self):
        self.send("advance", {"draw_lots": True, "anyway": self.random.random() < 0.3}, has_preview=False)

    def step_move_on(self):
        self.send("advance", {"draw_lots": True, "move_on": True}, has_preview=False)

    def step_add_a_round(self):
        self.send("one-more-round")

    def step_end_early(self):
        """Mostly it is taken back at once, or little of the day would be played."""
        before = self.results()
        if self.send("finish") and self.random.random() < 0.7 and not any(it["score_owed"] for it in self.matches):
            was_ended = Change.objects.filter(kind="finish").count() > 1
            assert self.send("take-back")
            assert was_ended or self.results() == before

    def step_bring_in_an_alternate(self):
        if match := self.pick([each for each in self.with_status(*LIVE, "waiting") if teams_in(each)]):
            wanted = {"out": self.pick(teams_in(match)), "replay": self.random.random() < 0.5}
            self.send(f"stages/{match['stage']}/alternate", wanted)

    def step_split_the_prizes(self):
        self.send(f"stages/{self.plan[:2][-1]['key']}/split-prizes", {"split": self.random.random() < 0.7})

    def step_change_the_rules(self):
        """None that changes a score, which the ledger would have to follow."""
        self.send(self.event.path, {"rules": {"nello": self.pick([None, 1, 2])}}, "PATCH")

    def step_add_or_drop_the_last_match(self):
        options = {"single": "third_place", "double": "second_final"}
        stages = [
            it | {options[it["format"]]: self.random.random() < 0.5} if it["format"] in options else it
            for it in self.plan
        ]
        self.send("plan", {"stages": stages}, "PUT")

    def step_penalise_or_forfeit_a_game(self):
        if match := self.pick(self.with_status("ready", "playing")):
            penalty = {"hands": [{"penalty": "director", "against": "a", "amount": 1}]}
            self.write(match, self.next_game(match), self.pick([penalty, {"forfeit": "b", "this_game_only": True}]))

    def step_type_a_draw(self):
        if match := self.pick(self.with_status("ready", "waiting")):
            lines = lines_of(Round.objects.get(stage__key=match["stage"], number=match["round"]))
            hat = [number for line in lines for number in line]
            self.random.shuffle(hat)
            typed = {"lines": [[hat.pop() for _ in line] for line in lines], "replay": self.random.random() < 0.5}
            self.send(f"stages/{match['stage']}/rounds/{match['round']}/draw", typed, "PUT")

    def step_remove_a_team(self):
        if number := self.team(withdrawn=self.random.random() < 0.2):
            self.send(f"entries/{number}", method="DELETE")

    def step_take_back(self):
        self.send("take-back")

    def step_score_on_a_phone(self):
        """A finished game counts only where it is the first word on that game; otherwise it is in dispute, or held."""
        if match := self.pick([each for each in self.with_status(*LIVE, "done") if len(teams_in(each)) > 1]):
            number = min(self.next_game(match), match["best_of"])
            is_first = match["status"] != "done" and number > len(match["games"])
            hands = self.random.choices([A, B], k=self.random.randrange(7))
            hands += [A] * (7 - hands.count(A)) * (is_first and self.random.random() < 0.5)
            sent = sheet(hands=hands, confirmed=True)
            reply = self.event.offer(match, sent, self.pick(self.event.phones(match)), number)
            assert reply.status in (200, 409), reply.body
            if reply.status == 200 and is_first:
                self.ledger.write(match, number, sent)
            self.look()

    def step_correct(self):
        if match := self.pick(self.with_status("done", *LIVE)):
            choices = {
                "later": self.pick([None, "keep", "replay"]),
                "seeding": self.pick([None, "keep", "swap", "all"]),
            }
            self.write(match, self.random.randint(1, len(match["games"]) or 1), self.pick(CORRECTIONS), **choices)

    def step_withdraw(self):
        if number := self.team():
            self.withdraw(number, disqualify=self.random.random() < 0.3)

    def withdraw(self, number, **options):
        assert self.send(f"entries/{number}/withdraw", options, on_success=lambda: self.ledger.leavers.add(number))

    def step_reinstate(self):
        if number := self.team(withdrawn=True):
            self.send(f"entries/{number}/reinstate", {"replay": self.random.random() < 0.5})

    def step_enter_late(self):
        size = 1 if self.plan[0]["format"] == "rotating" else 2
        self.send("entries", {"players": [{"name": f"Late {self.random.random()}"} for _ in range(size)]})

    def step_swap(self):
        if (match := self.pick([each for each in self.matches if teams_in(each)])) and (other := self.team()):
            wanted = {
                "entries": [teams_in(match)[0], other],
                "replay": True,
                "clear_scores": self.random.random() < 0.5,
            }
            self.send(f"stages/{match['stage']}/rounds/{match['round']}/swap", wanted)

    def step_reseed(self):
        self.send(f"stages/{self.plan[0]['key']}/reseed", {"how": self.pick(["swap", "all", "keep"]), "replay": True})

    def step_rearrange(self):
        what, table = self.pick(["fix", "close", "open", "move"]), self.random.randint(1, 3)
        if what == "fix" and (number := self.team()):
            self.send(f"entries/{number}/fix-table", {"table": table})
        elif what in ("close", "open"):
            self.send(f"tables/{table}", {"closed": what == "close"}, "PATCH")
        elif match := self.pick(self.with_status(*LIVE, "waiting")):
            self.send(f"/matches/{match['id']}/move", {"table": table})

    def as_it_stands(self):
        places = [self.event.standings(key) for key in self.event.rules]
        return placings(self.matches), [match["id"] for match in self.matches], places, self.event.status

    def step_withdraw_some_and_reinstate_them_in_any_order(self):
        playing = [each["number"] for each in self.event.entries() if not each["withdrawn"]]
        before, numbers = (
            self.as_it_stands(),
            self.random.sample(playing, min(len(playing), self.pick([1, 1, 2, 3, 20]))),
        )
        for number in numbers:
            self.withdraw(number)
        for number in self.random.sample(numbers, len(numbers)):
            assert self.send(f"entries/{number}/reinstate")
        assert self.as_it_stands() == before
        self.taken["undone"] += 1

    def step_change_the_tables_and_undo(self):
        before, table, number = self.as_it_stands(), self.random.randint(1, 3), self.team()
        is_closed = Tournament.objects.get().tables.filter(number=table, is_closed=True).exists()
        changes = [
            (f"tables/{table}", "closed", not is_closed, is_closed, "PATCH"),
            (
                self.event.path,
                "tables",
                self.random.randint(1, 5),
                self.api.get(f"{self.event.path}/")["tables"],
                "PATCH",
            ),
        ]
        if number:
            changes.append(
                (f"entries/{number}/fix-table", "table", table, self.event.entry(number)["fixed_table"], "POST")
            )
        path, field, new, old, method = self.pick(changes)
        # Putting a team back at a table that is closed, or another's, is refused.
        if self.send(path, {field: new}, method) and self.send(path, {field: old}, method):
            assert self.as_it_stands() == before
            self.taken["undone"] += 1

    def step_correct_and_undo(self):
        """Replaying rightly undoes an earlier "keep" as well, so that is no fair test of undoing one correction."""
        played = [match for match in self.with_status("done") if "score" in match["games"][0]["content"]]
        match = self.pick([each for each in played if each["best_of"] == 1])
        if match and not Slot.objects.filter(is_overridden=True).exists():
            before, later, was = self.results(), self.pick(["keep", "replay"]), match["games"][0]["score"]
            for typed in (score(was["b"], was["a"]), was):
                assert self.write(self.event.match(match), 1, {"score": typed}, later=later)
            assert self.results() == before
            self.taken["undone"] += 1

    def results(self):
        games = [(teams_in(m), m["winner"], [(g["content"], g["counts"]) for g in m["games"]]) for m in self.matches]
        return games, [self.event.standings(key) for key in self.event.rules], self.event.status

    def finish(self):
        for _ in range(300):
            if self.event.status == "finished":
                return
            missing = [match for match in self.with_status("waiting") if match["games"]]
            if live := self.with_status(*LIVE) or missing:
                content, number = {"score": score(7, 1)}, self.next_game(live[0])
                in_force = next((game["sheet"] for game in live[0]["games"] if game["number"] == number), None)
                self.event.submit(live[0], sheet(in_force, **content), game=number)
                self.ledger.write(live[0], number, content)
            else:
                self.event.advance()
            self.look()
        pytest.fail("The event never finished.")

    def check_the_hall(self):
        seated = [match for match in self.with_status(*LIVE) if match["table"] and not match["score_owed"]]
        teams = [team for match in seated for team in teams_in(match)]
        assert (len(set(teams)), len({match["table"] for match in seated})) == (len(teams), len(seated)), seated
        lines = Change.objects.values_list("pk", "revision", "at", "who", "summary", "before", "after", "reason")
        now = {(str(row[0]), repr(row)) for row in (*Sheet.objects.values_list(), *lines)}
        taken_back = Change.objects.filter(kind="take-back", before__isnull=False).values_list("before", flat=True)
        assert {pk for pk, _ in self.record - now} <= {each["id"] for it in taken_back for each in it["sheets"]}
        self.record = now

    def records(self, stage):
        started = (
            Round.objects.filter(stage__key=stage["key"]).exclude(started_at=None).values_list("number", flat=True)
        )
        bye = None if stage["format"] in KNOCKOUTS else () if "bye" in stage else (7, 4)
        matches = [match for match in self.matches if match["stage"] == stage["key"]]
        return self.ledger.records(matches, self.numbers_on, set(started), bye)

    def check_the_standings(self):
        for match in self.matches:
            assert [game["number"] for game in match["games"] if game["counts"]] == list(self.ledger.counting(match))
            if match["games"] and match["id"] not in self.ledger.called_off:
                assert (match["status"] in ("done", "void"), match["winner"]) == self.ledger.outcome(match)
        for stage in self.plan:
            records = self.records(stage)
            for row in self.event.standings(stage["key"]):
                assert (row["wins"], row["losses"], row["for"], row["against"]) == records[row["entry"]], row

    def exported(self, kind):
        file = self.api.send("GET", f"{self.event.path}/spreadsheets/{kind}/?format=csv").body
        return list(csv.DictReader(file.decode("utf-8-sig").splitlines()))

    def check_pages_and_exports(self):
        counting = {
            (match["stage"], match["number"], number): game
            for match in self.matches
            for number, game in self.ledger.counting(match).items()
        }

        def which(row):
            return row["Part"].lower(), int(row["Match"]), int(row["Game"])

        results = {
            which(row): (int(row["Score A"]), int(row["Score B"])) for row in self.exported("results") if row["Game"]
        }
        assert results == {key: game[:2] for key, game in counting.items()}
        assert Counter(map(which, self.exported("hands"))) == +Counter({key: it.hands for key, it in counting.items()})
        played = [game for game in counting.values() if not game.forfeit]
        figures = self.api.get(f"{self.event.path}/statistics/")["figures"]
        assert (figures["games"], figures["hands"]) == (len(played), sum(game.hands for game in played))
        exported = self.exported("standings")
        for stage in self.plan:
            records, own = self.records(stage), [row for row in exported if row["Part"].lower() == stage["key"]]
            listed = [
                (int(row["Number"]), *(int(row[it]) for it in ("Wins", "Losses", "For", "Against"))) for row in own
            ]
            assert listed == [(number, *records[number]) for number, *_ in listed]
            if listed:
                assert self.on_the_page(stage) == self.on_paper(stage) == set(listed)

    def on_the_page(self, stage):
        page = self.desk.get(hall_url("standings", self.event, stage["key"])).content.decode()
        figure = r'<td class="figure[ a-z]*">(\d+)</td>\s*'
        level = r'<td class="figure">\d+</td>' * stage.get("level_games", False)
        rows = re.findall(
            rf'<th scope="row">\s*<a href="[^"]*/teams/(\d+)/">.*?</th>\s*{figure * 2}{level}{figure * 2}', page, re.S
        )
        return {tuple(map(int, row)) for row in rows}

    def on_paper(self, stage):
        """The figures, from the team's number on."""
        with patch("sevenmarks.printing.documents.standings.listing") as listing:
            KINDS["standings"](Order("standings", Tournament.objects.get(), stage=stage["key"]))
        _, _, columns, rows = listing.call_args.args
        at = [column.heading for column in columns].index("Won")
        return {
            (row[at - 2], *row[at : at + 2], *row[at + 2 + stage.get("level_games", False) :][:2])
            for row in rows
            if isinstance(row, list)
        }

    def check_the_payouts(self):
        """All of the pot goes to teams that played or were forfeited to in that part, if there is any such team."""
        money, stage = self.api.get(f"{self.event.path}/money/"), self.plan[:2][-1]["key"]
        entries = {each["number"]: each for each in self.event.entries()}
        played, met = set(), set()
        for match in (each for each in self.matches if each["stage"] == stage):
            teams = self.numbers_on(match, "a") + self.numbers_on(match, "b")
            played.update(teams * any(not game.forfeit for game in self.ledger.counting(match).values()))
            if match["winner"] and self.numbers_on(match, "a") and self.numbers_on(match, "b"):
                met.update(self.numbers_on(match, match["winner"]))
            if match["id"] in self.ledger.called_off:
                met.update(teams)
        met.update(Stage.objects.get(key=stage).splitting)
        met &= entries.keys()
        eligible = {number for number in played | met if not entries[number]["disqualified"]}
        assert {each["entry"] for each in money["payouts"]} <= eligible
        if money["payouts"] or eligible & played:
            assert (sum(each["cents"] for each in money["payouts"]), money["left_over_cents"]) == (16_001, 0)
        placed = set(Finish.objects.values_list("entry__number", flat=True))
        assert played <= placed


@pytest.mark.parametrize(
    "plan",
    [name if name == "losers" else pytest.param(name, marks=pytest.mark.long_run) for name in PLANS],
)
def test_any_day(director, desk, plan, record_property):
    """A failing day's steps are printed. `DAYS` says how many to try for each plan, counting from `FIRST_DAY`."""
    taken = Counter()
    for seed in range(FIRST_DAY, FIRST_DAY + DAYS):
        print("Day", seed)
        with transaction.atomic():
            day = Day(director, desk, plan, seed)
            day.run()
            taken += day.taken
            transaction.set_rollback(True)
    record_property("steps", dict(taken))
    assert taken["done"] >= STEPS / 3 * DAYS
