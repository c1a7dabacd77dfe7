import pytest
from django.core.exceptions import ValidationError

from sevenmarks.desk.door.money_fields import Dollars, Prizes
from tests.support.events import KNOCKOUT, Event
from tests.support.pages import desk_url, hidden_fields, words


@pytest.mark.parametrize(("typed", "cents"), [("40", 4000), (" $12.5 ", 1250), ("1,000.05", 100005), (".07", 7)])
def test_dollars_are_read_as_people_type_them(typed, cents):
    assert Dollars().clean(typed) == cents


@pytest.mark.parametrize("typed", ["12,50", "1.005", "-4", "$", "forty", "20%", "1000001", "1e3"])
def test_an_amount_that_could_be_misread_is_refused(typed):
    with pytest.raises(ValidationError):
        Dollars().clean(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("50%,30 %  12.5%", "50% 30% 12.5%"),
        ("$1,000, $ 500;0,$20.50,", "$1,000 $500 $0 $20.50"),
        ("$5,100%", "$5 100%"),
    ],
)
def test_prizes_are_read_from_first_place_down(typed, read):
    assert " ".join(map(str, Prizes().clean(typed))) == read


def test_a_prize_with_no_sign_is_queried_and_the_typing_is_kept(director, desk):
    page = desk.post(desk_url("terms", Event(director, 0, stages=KNOCKOUT)), {"fee": "40", "prizes-main": "60%, 40"})
    assert "Is “40” dollars or a percentage? Write $40 or 40%." in words(page)
    assert 'value="60%, 40"' in page.content.decode()


@pytest.mark.both_databases
def test_the_treasurer_sets_the_fee_takes_it_and_refunds_part(director, desk):
    event = Event(director, 3, stages=KNOCKOUT)
    desk.post(desk_url("terms", event), {"fee": "40", "host": "25%", "prizes-main": "100%"})
    desk.post(desk_url("account", event, 1), {"method": "check"})
    refund = {**hidden_fields(desk.get(desk_url("account", event, 1))), "method": "cash", "amount": "8", "refund": ""}
    for _ in range(2):
        desk.post(desk_url("account", event, 1), refund)
    page = words(desk.get(desk_url("money", event)))
    assert "3 teams owe $88" in page
    assert "Fees taken, at $40 a team $32 Less the host’s share, 25% $8 Prize fund $24 Less the prizes $24" in page
