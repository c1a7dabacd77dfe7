"""House rules and hands, for property tests."""

from functools import cache

from hypothesis import strategies as st

from scoring.errors import Impossible
from scoring.hands import Contract, Offence, Passed, Penalty, Trump, check_hand, makes
from scoring.rules import USUAL_TARGET, AllPass, BigSet, BothOut, Rules, Scoring, Special
from scoring.sides import Side

sides = st.sampled_from(Side)


@st.composite
def house_rules(draw, scoring=None):
    scoring = scoring or draw(st.sampled_from(Scoring))
    return Rules(
        scoring=scoring,
        target=USUAL_TARGET[scoring],
        win_by=draw(st.integers(1, 2)),
        all_pass=draw(st.sampled_from(AllPass)),
        nello=draw(st.sampled_from([None, 1, 2])),
        plunge=draw(st.sampled_from([None, 4])),
        big_set=draw(st.sampled_from(BigSet)),
        both_out=draw(st.sampled_from(BothOut)),
    )


def _is_allowed(hand, rules):
    try:
        check_hand(hand, rules)
    except Impossible:
        return False
    return True


@cache
def _any_hand(allowed_bids):
    """Kept, since Hypothesis takes longer to check a new strategy than to draw from it."""

    def plain(side, bid, took, trump):
        return Contract(side, bid, makes(bid, took), took, trump=trump)

    bids = st.sampled_from(allowed_bids)
    return st.one_of(
        st.builds(plain, sides, bids, st.integers(0, 42), st.none() | st.sampled_from(Trump)),
        st.builds(Contract, sides, bids, st.booleans(), st.none(), st.sampled_from([Special.NELLO, Special.PLUNGE])),
        st.builds(Penalty, st.sampled_from(Offence), sides, st.none() | bids),
        st.just(Passed()),
    )


@st.composite
def games(draw, scoring=None, drawing=0):
    """About half of the hands drawn are allowed. To reject a game for each of the rest would leave next to none."""
    rules = draw(house_rules(scoring))
    drawn = draw(st.lists(_any_hand(tuple(rules.bids)), min_size=drawing, max_size=40))
    return rules, tuple(hand for hand in drawn if _is_allowed(hand, rules))
