import json
from pathlib import Path

import pytest

from scoring.errors import Impossible
from scoring.games import tally
from scoring.notation import read_hands, read_rules, write_score

EXAMPLES = json.loads((Path(__file__).parents[1] / "data" / "scoring.json").read_text(encoding="utf-8"))


def name_of(example):
    return example["name"]


@pytest.mark.parametrize("example", EXAMPLES["scored"], ids=name_of)
def test_scores(example):
    rules = read_rules(example["rules"])
    played = tally(read_hands(example["hands"], rules), rules)
    assert (write_score(played.score), played.winner) == (example["score"], example["winner"])


@pytest.mark.parametrize("example", EXAMPLES["refused"], ids=name_of)
def test_refuses(example):
    with pytest.raises(Impossible):
        read_hands(example["hands"], read_rules(example["rules"]))


@pytest.mark.parametrize(
    ("hand", "sentence"),
    [
        ({"by": "a", "bid": 29, "took": 30}, "A bid of 29 is too low: the least is 30."),
        ({"by": "a", "bid": 43, "took": 42}, "There is no bid of 43: above 42, bids go up by marks (84, 126, 168)."),
        ({"by": "a", "bid": 252, "made": True}, "A bid of 252 is too high: under these house rules the most is 210."),
        ({"by": "a", "bid": 30, "took": 43}, "The bidders cannot have taken 43: a hand holds 0 to 42 points."),
        (
            {"by": "a", "bid": 31, "took": 30, "made": True},
            "Taking 30 on a bid of 31 does not agree with calling it made.",
        ),
        ({"by": "a", "bid": 42, "contract": "nello", "made": True}, "Nello is not played under these house rules."),
        ({"by": "a", "bid": 30, "made": True, "seat": 1}, "Seat 1 is not on side a, which won the bid."),
        ({"by": "a", "bid": True, "made": True}, "“bid” must be a whole number."),
        ({"passed": True}, "Under these house rules the shaker must bid, so a hand cannot be passed out."),
    ],
)
def test_a_refusal_names_the_hand_and_says_why(hand, sentence):
    with pytest.raises(Impossible) as refusal:
        read_hands([{"by": "b", "bid": 30, "made": True}, hand], read_rules({}))
    assert str(refusal.value) == f"Hand 2: {sentence}"
