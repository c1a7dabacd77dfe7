"""The phone's JavaScript and the server's Python must score alike."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from scoring.errors import Impossible
from scoring.finals import final_winner
from scoring.games import tally
from scoring.hands import Contract, Offence, Passed, Penalty, Trump, check_hand, needs_count
from scoring.notation import read_rules, write_content, write_rules, write_score
from scoring.rules import Rules, Special
from scoring.sheets import HandByHand, result
from scoring.sides import BySide, Side
from scoring.wording import describe_hand

EXAMPLES = json.loads((Path(__file__).parents[2] / "data" / "scoring.json").read_text(encoding="utf-8"))
NAMES = BySide("Us", "Them")
SCORE_GAMES = """async (games) => {
  const { result } = await import("/static/phone/scoring.js");
  const { describeHand } = await import("/static/phone/wording.js");
  return JSON.stringify(JSON.parse(games).map(([content, rules]) => {
    const { awards, score, winner } = result(content, rules);
    return { awards, score, winner, words: content.hands.map((hand) => describeHand(hand, { a: "Us", b: "Them" })) };
  }));
}"""


def scored_on_the_phone(page, games):
    return json.loads(page.evaluate(SCORE_GAMES, json.dumps(games)))


def any_rules(random):
    by_marks = random.random() < 0.5
    return read_rules(
        {
            "scoring": "marks" if by_marks else "points",
            "target": random.choice([5, 7, 11] if by_marks else [150, 250]),
            "win_by": random.choice([1, 1, 2, 3]),
            "all_pass": random.choice(["forced", "reshake"]),
            "nello": random.choice([None, 1, 2]),
            "nello_stuck_only": random.random() < 0.3,
            "splash": random.choice([None, 2, 3]),
            "plunge": random.choice([None, 3, 4]),
            "sevens": random.choice([None, 1, 2]),
            "big_set": random.choice(["bid_plus_taken", "bid_only"]),
            "both_out": random.choice(["bidder", "higher"]),
        }
    )


def is_allowed(hand, rules):
    try:
        check_hand(hand, rules)
    except Impossible:
        return False
    return True


def any_hand(random, rules):
    side, bid = random.choice(list(Side)), random.choice([30, 31, 32] * 8 + rules.bids)
    hand = Contract(
        side,
        bid,
        made=random.random() < 0.7,
        took=random.choice([None, 0, 42, random.randint(0, 42), random.randint(30, 42)]),
        special=random.choice([None] * 4 + list(Special)),
        trump=random.choice([None, *Trump]),
    )
    penalty = Penalty(random.choice(list(Offence)), side, random.choice([None, bid]))
    (hand,) = random.choices([hand, penalty, Passed()], [40, 1, 1])
    return hand if is_allowed(hand, rules) else any_hand(random, rules)


def any_game(random, rules):
    """Played out, or stopped early with or without the clock, or carried on past its end."""
    hands = []
    while not tally(hands, rules).winner and random.random() > 0.02:
        hands.append(any_hand(random, rules))
    hands += [any_hand(random, rules) for _ in range(random.choice([0, 0, 0, 2]))]
    score = tally(hands, rules).score
    return HandByHand(tuple(hands), by_clock=score.a != score.b and random.random() < 0.3)


def test_the_phone_scores_the_worked_examples(blank_page):
    examples = EXAMPLES["scored"]
    games = [({"hands": each["hands"]}, write_rules(read_rules(each["rules"]))) for each in examples]
    scored = scored_on_the_phone(blank_page, games)
    assert [(each["score"], each["winner"]) for each in scored] == [
        (each["score"], each["winner"]) for each in examples
    ]


def test_the_phone_scores_and_words_a_thousand_generated_games_as_the_server_does(blank_page):
    random = Random(42)
    games = [(any_game(random, rules), rules) for rules in [any_rules(random) for _ in range(1000)]]
    scored = scored_on_the_phone(blank_page, [(write_content(game), write_rules(rules)) for game, rules in games])

    both_out = 0
    for (game, rules), on_phone in zip(games, scored, strict=True):
        outcome = result(game, rules)
        both_out += not rules.by_marks and min(outcome.score) >= rules.target
        assert on_phone == {
            "awards": [write_score(award) for award in outcome.awards],
            "score": write_score(outcome.score),
            "winner": outcome.winner,
            "words": [describe_hand(hand, NAMES) for hand in game.hands],
        }
    assert both_out > 0


def test_the_phone_offers_exactly_the_bids_that_the_server_takes_and_asks_for_the_same_counts(blank_page):
    random = Random(7)
    asked = [
        (rules, special)
        for rules in [any_rules(random) for _ in range(60)]
        for special in (None, *filter(rules.least_marks, Special))
    ]
    on_phone = blank_page.evaluate(
        """async (asked) => {
          const { allowedBids, needsCount } = await import("/static/phone/scoring.js");
          return asked.map(([rules, contract]) => allowedBids(rules, contract).map((bid) =>
            [bid, ...[true, false].map((made) => needsCount({ bid, contract, made }, rules))]));
        }""",
        [(write_rules(rules), special and str(special)) for rules, special in asked],
    )
    for (rules, special), offered in zip(asked, on_phone, strict=True):
        hands = [Contract(Side.A, bid, False, 1, special) for bid in range(400)]
        assert offered == [
            [hand.bid, *(needs_count(replace(hand, made=made), rules) for made in (True, False))]
            for hand in hands
            if is_allowed(hand, rules)
        ]


def test_the_phone_takes_exactly_the_final_scores_in_marks_that_the_server_does(blank_page):
    def is_possible(rules, a, b, by_clock):
        try:
            return bool(final_winner(BySide(a, b), None, rules, by_clock=by_clock))
        except Impossible:
            return False

    finals = list(product([Rules(), Rules(win_by=2), Rules(target=3, plunge=4)], range(15), range(15), [False, True]))
    taken = blank_page.evaluate(
        """async (finals) => {
          const { finalProblem } = await import("/static/phone/finals.js");
          return JSON.parse(finals).map(([rules, a, b, byClock]) => !finalProblem({ a, b }, rules, byClock));
        }""",
        json.dumps([(write_rules(rules), *rest) for rules, *rest in finals]),
    )
    assert [final for final, on_phone in zip(finals, taken, strict=True) if on_phone != is_possible(*final)] == []
