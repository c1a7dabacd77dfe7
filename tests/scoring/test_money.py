import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.money import WHOLE, Share, dollars, host_share, prize_amounts, split_evenly


def percents(*each):
    return [Share(basis_points=round(100 * percent)) for percent in each]


@pytest.mark.parametrize(("cents", "shown"), [(0, "$0"), (5, "$0.05"), (125000, "$1,250"), (-1250, "−$12.50")])
def test_dollars_show_cents_only_where_there_are_some(cents, shown):
    assert dollars(cents) == shown


def test_the_host_gets_no_odd_cent_and_no_more_than_was_taken():
    assert host_share(1001, Share(basis_points=2500)) == 250
    assert host_share(4000, Share(cents=30000)) == 4000


def test_dollar_prizes_come_off_the_top_and_percentages_share_the_rest():
    assert prize_amounts(10001, [*percents(50, 30, 20), Share(cents=2000)]) == [4001, 2400, 1600, 2000]
    assert prize_amounts(1000, [*percents(100), Share(cents=2000)]) == [0, 2000]


@given(st.integers(0, 10**9), st.sets(st.integers(1, WHOLE - 1), max_size=12))
def test_percentages_that_make_a_whole_pay_out_every_cent_and_each_is_within_one(fund, cuts):
    points = [high - low for low, high in zip([0, *sorted(cuts)], [*sorted(cuts), WHOLE], strict=True)]
    amounts = prize_amounts(fund, [Share(basis_points=each) for each in points])
    assert sum(amounts) == fund
    assert all(abs(amount * WHOLE - fund * each) < WHOLE for amount, each in zip(amounts, points, strict=True))


def test_a_shared_prize_is_split_to_the_cent():
    assert split_evenly(1001, 3) == [334, 334, 333]
