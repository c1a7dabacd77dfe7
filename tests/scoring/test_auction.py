import pytest

from scoring.auction import allowed_bids, judge_auction
from scoring.rules import AllPass, Rules

STRAIGHT, RESHAKE, PLUNGE = Rules(), Rules(all_pass=AllPass.RESHAKE), Rules(plunge=4)


def auctions(rules, bids=()):
    choices = allowed_bids(bids, rules)
    return [each for bid in choices for each in auctions(rules, (*bids, bid))] if choices else [bids]


def test_straight_42_has_3214_auctions_and_one_fewer_with_a_stuck_shaker():
    assert (len(auctions(RESHAKE)), len(auctions(STRAIGHT))) == (3214, 3213)


@pytest.mark.parametrize("rules", [STRAIGHT, PLUNGE, Rules(splash=3, plunge=5)])
def test_an_auction_can_reach_exactly_the_bids_that_a_score_sheet_accepts(rules):
    every = auctions(rules)
    assert sorted({max(filter(None, bids)) for bids in every}) == rules.bids
    assert {judge_auction(bids, rules).fault for bids in every} == {None}


@pytest.mark.parametrize(
    ("bids", "rules", "fault", "reason"),
    [
        ([29], STRAIGHT, 0, "the least bid is 30"),
        ([31, 31], STRAIGHT, 1, "does not beat the bid of 31"),
        ([None, 50], STRAIGHT, 1, "bids go up by marks"),
        ([42, 126], STRAIGHT, 1, "the most was 84."),
        ([84, None, 168], STRAIGHT, 2, "the most was 126."),
        ([30, 126], PLUNGE, 1, "the most was 84, or 168 as a plunge."),
        ([None] * 4, STRAIGHT, 3, "The shaker cannot pass"),
        ([None] * 4, RESHAKE, None, "the shake moves on"),
        ([None] * 3, STRAIGHT, None, "The shaker is stuck, and must bid 30 to 42 or 84."),
        ([41], STRAIGHT, None, "The second player may pass, or bid 42 or 84."),
        ([30, 168], PLUNGE, None, "The second player may jump to 168 only as a plunge, holding four doubles."),
        ([30, 84, 126, None], STRAIGHT, None, "The third player wins the bid at 126."),
    ],
)
def test_an_auction_is_judged_with_its_reason(bids, rules, fault, reason):
    auction = judge_auction(bids, rules)
    assert auction.fault == fault
    assert reason in auction.reasons[0]
