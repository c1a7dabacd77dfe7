"""Every cent is in exactly one place."""

from collections import Counter
from random import Random

import pytest

from tests.support.events import KNOCKOUT, Event, rounds
from tests.support.pages import desk_url, words

WAYS = {"cash": "Cash", "check": "Check", "card": "Card or app"}
PRIZES = {"main": [{"percent": 70}, {"percent": 30}]}


def books(event):
    return event.api.get(f"{event.path}/money/")


def test_a_gift_and_a_youth_rate_stay_out_of_the_fund_and_out_of_debt(director):
    event = Event(director, 3, stages=KNOCKOUT)
    event.do("money/terms", {"fee_cents": 4000, "host_share": {"percent": 25}, "prizes": PRIZES}, "PUT")
    event.do("entries/2/fee", {"cents": 2000}, "PUT")
    event.do("entries/3/fee", {"cents": 0}, "PUT")
    event.do("entries/1/payments", {"cents": 5000, "method": "check"})
    event.do("entries/2/payments", {"method": "cash"})
    event.do("cash-items", {"kind": "kitchen", "cents": 9000, "method": "cash"})
    event.do("cash-items", {"kind": "expense", "cents": 2500, "method": "cash"})
    money = event.finish().do("stages/main/prizes/1", {"method": "cash"})
    assert [money[f"{name}_cents"] for name in ("owed", "gifts", "host", "fund")] == [0, 1000, 1500, 4500]
    assert money["box"] == {
        "total_cents": 10_350,
        "by_method": {"Cash": 5350, "Check": 5000},
        "raised_cents": 9000,
        "prizes_due_cents": 1350,
        "handed_over": [{"stage": "main", "entry": 1, "cents": 3150, "method": "cash"}],
    }
    assert event.attempt("stages/main/prizes/1", {"method": "cash"}).refusal == (409, "nothing_due")
    event.reverse(event.matches()[-1])
    assert event.do("stages/main/prizes/1", {"method": "cash"})["box"]["handed_over"][1]["cents"] == -1800


@pytest.mark.parametrize("seed", range(2))
def test_the_box_holds_what_was_put_in_and_taken_out(director, seed):
    random, event, box, items = Random(seed), Event(director, 4, stages=KNOCKOUT).finish(), Counter(), []
    for step in range(40):
        team, way, cents = random.randint(1, 4), random.choice(list(WAYS)), random.randint(1, 6000)
        match random.choice(["pay", "pay", "refund", "item", "strike", "fee", "prize", "correct"]) if step % 15 else "":
            case "pay" | "refund" as what:
                cents = cents if what == "pay" else -cents // 3 - 1
                box[way] += cents * (
                    event.attempt(f"entries/{team}/payments", {"cents": cents, "method": way}).status == 201
                )
            case "item":
                kind = random.choice(["donation", "raffle", "kitchen", "expense"])
                item = event.do("cash-items", {"kind": kind, "cents": cents, "method": way})
                items.append((item["id"], way, -cents if kind == "expense" else cents))
                box[way] += items[-1][2]
            case "strike" if items:
                item, way, change = items.pop()
                event.do(f"cash-items/{item}/strike-out")
                box[way] -= change
            case "fee":
                event.do(f"entries/{team}/fee", {"cents": random.choice([None, 0, cents])}, "PUT")
            case "prize":
                money = books(event)
                won, had = (
                    sum(it["cents"] for it in each if it["entry"] == team)
                    for each in (money["payouts"], money["box"]["handed_over"])
                )
                assert event.attempt(f"stages/main/prizes/{team}", {"method": way}).status == (
                    409 if won == had else 200
                )
                box[way] -= won - had
            case "correct":
                event.reverse(event.matches()[-1])
            case "":
                terms = {"fee_cents": cents, "host_share": {"percent": 12.5}, "added_cents": 701, "prizes": PRIZES}
                event.do("money/terms", terms, "PUT")
        money = books(event)
        held = money["box"]
        assert [held["by_method"].get(WAYS[way], 0) for way in WAYS] == [box[way] for way in WAYS]
        places = held["raised_cents"] + held["prizes_due_cents"] + money["left_over_cents"]
        assert held["total_cents"] == places == sum(box.values()) + 701


def test_the_floor_asks_about_a_tie_as_soon_as_prizes_make_it_matter(director, desk):
    event = Event(director, 4, stages=rounds(1)).finish()
    assert "are level" not in words(desk.get(desk_url("floor", event)))
    prizes = {"qualifying": [{"percent": 70}, {"percent": 30}]}
    event.do("money/terms", {"added_cents": 10000, "prizes": prizes}, "PUT")
    assert "are level, and split their prizes unless you rule" in words(desk.get(desk_url("floor", event)))
