"""House rules and hands, for property tests."""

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


def hands(rules):
    def plain(side, bid, took, trump):
        return Contract(side, bid, makes(bid, took), took, trump=trump)

    def is_allowed(hand):
        try:
            check_hand(hand, rules)
        except Impossible:
            return False
        return True

    bids = st.sampled_from(rules.bids)
    return st.one_of(
        st.builds(plain, sides, bids, st.integers(0, 42), st.none() | st.sampled_from(Trump)),
        st.builds(Contract, sides, bids, st.booleans(), st.none(), st.sampled_from([Special.NELLO, Special.PLUNGE])),
        st.builds(Penalty, st.sampled_from(Offence), sides, st.none() | bids),
        st.just(Passed()),
    ).filter(is_allowed)


@st.composite
def games(draw, scoring=None, least=0):
    rules = draw(house_rules(scoring))
    return rules, tuple(draw(st.lists(hands(rules), min_size=least, max_size=20)))
