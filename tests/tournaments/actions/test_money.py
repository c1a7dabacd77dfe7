from uuid import uuid4

import pytest

from tests.support.events import KNOCKOUT, Event, rounds
from tests.support.paper import printed
from tournaments.models import Tournament
from tournaments.queries.money import accounts


def percents(*each):
    return [{"percent": percent} for percent in each]


def paying(director, teams=8, stages=KNOCKOUT, **terms):
    event = Event(director, teams, stages=stages)
    event.do("money/terms", {"fee_cents": 2500, **terms}, "PUT")
    for number in range(1, teams + 1):
        event.do(f"entries/{number}/payments", {"method": "cash" if number > 2 else "check"})
    return event


def books(event):
    return event.api.get(f"{event.path}/money/")


def payouts(event):
    return [(each["place"], each["entry"], each["cents"]) for each in books(event)["payouts"]]


def test_the_accounts_add_up(director):
    event = paying(director, host_share={"percent": 25}, added_cents=5000, prizes={"main": percents(60, 30)})
    event.withdraw(8)
    event.do("entries/8/payments", {"method": "cash", "cents": -2500})
    event.enter()
    shown = books(event)
    assert shown["by_method"] == [
        {"name": "Check", "received_cents": 5000, "refunded_cents": 0, "net_cents": 5000},
        {"name": "Cash", "received_cents": 15000, "refunded_cents": 2500, "net_cents": 12500},
    ]
    assert [shown[name] for name in ("owed_cents", "host_cents", "fund_cents", "prizes_cents", "left_over_cents")] == [
        2500,
        4375,
        18125,
        16312,
        1813,
    ]
    assert shown["entries"][-2:] == [
        {"entry": 8, "paid_cents": 0, "owed_cents": 0, "overpaid_cents": 0, "own_fee_cents": None},
        {"entry": 9, "paid_cents": 0, "owed_cents": 2500, "overpaid_cents": 0, "own_fee_cents": None},
    ]


def test_teams_that_share_a_place_split_the_prizes_that_they_cover(director):
    prizes = [{"cents": cents} for cents in (9000, 5000, 3001, 2000, 1000)]
    event = paying(director, prizes={"main": prizes}).finish()
    assert payouts(event)[:4] == [(1, 1, 9000), (2, 2, 5000), (3, 3, 2501), (3, 4, 2500)]
    assert payouts(event)[4:] == [(5, number, 250) for number in (5, 6, 7, 8)]
    assert books(event)["left_over_cents"] == -1


def test_a_shared_place_is_not_paid_until_all_who_share_it_are_known(director):
    event = paying(director, 4, prizes={"main": percents(50, 30, 20)}).advance()
    first, second = event.ready()
    event.play(first)
    assert payouts(event) == [(1, None, 5000), (2, None, 3000), (3, None, 2000)]
    event.play(second)
    assert payouts(event) == [(1, None, 5000), (2, None, 3000), (3, 3, 1000), (3, 4, 1000)]


def test_a_ranked_stage_pays_only_once_it_is_over(director):
    event = paying(director, 4, rounds(2), prizes={"qualifying": percents(100)}).play_rounds(1)
    assert payouts(event) == [(1, None, 10000)]
    assert payouts(event.finish()) == [(1, 1, 10000)]


def test_a_second_press_records_nothing(director):
    event, again = paying(director, 2), {"id": str(uuid4()), "method": "card", "cents": 500}
    assert event.attempt("entries/1/payments", {"method": "cash"}).refusal == (409, "nothing_owed")
    assert event.do("entries/1/payments", again) == event.do("entries/1/payments", again)
    assert event.attempt("entries/2/payments", again).refusal == (409, "id_reused")
    assert books(event)["total"]["net_cents"] == 5500


def test_a_team_never_gets_back_more_than_it_paid(director):
    event = paying(director, 2)
    assert event.attempt("entries/1/payments", {"method": "cash", "cents": -2501}).refusal == (409, "more_than_paid")
    event.do("entries/1/payments", {"method": "cash", "cents": -1000})
    fee = director.listing(f"{event.path}/payments/")[0]
    assert event.attempt(f"payments/{fee['id']}/strike-out").refusal == (409, "more_than_paid")


@pytest.mark.both_databases
def test_a_payment_that_is_struck_out_stays_listed_and_counts_for_nothing(director):
    event = paying(director, 2)
    event.do(f"payments/{director.listing(f'{event.path}/payments/')[0]['id']}/strike-out")
    assert [each["struck_out"] for each in director.listing(f"{event.path}/payments/")] == [True, False]
    assert (books(event)["total"]["net_cents"], books(event)["owed_cents"]) == (2500, 2500)


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"prizes": {"main": percents(60, 40.01)}}, "over_100_percent"),
        ({"prizes": {"other": percents(60)}}, "no_such_stage"),
        ({"host_share": {"cents": 5, "percent": 5}}, "invalid"),
        ({"fee_cents": 12.5}, "invalid"),
    ],
)
def test_terms_that_cannot_be_are_refused(director, terms, code):
    assert Event(director, 0, stages=KNOCKOUT).attempt("money/terms", terms, "PUT").refusal == (400, code)


def test_a_copy_of_an_event_keeps_its_terms_and_none_of_its_payments(director):
    event = paying(director, 2, host_share={"percent": 12.5}, prizes={"main": [{"percent": 70}, {"cents": 100}]})
    copy = f"/tournaments/{event.do('copy', {'name': 'Next year'})['slug']}"
    assert director.get(f"{copy}/money/terms/") == {
        "fee_cents": 2500,
        "host_share": {"percent": 12.5},
        "added_cents": 0,
        "prizes": {"main": [{"percent": 70}, {"cents": 100}]},
    }
    assert director.listing(f"{copy}/payments/") == []


def test_only_a_director_sees_money(director, outsider, stranger):
    event = paying(director, 2)
    outsider.post(f"/invitations/{event.do('invitations', {'role': 'volunteer'})['key']}/accept/")
    for path in ("money", "money/terms", "payments", "history"):
        readers = (stranger, outsider, event.phone(1))
        assert [api.send("GET", f"{event.path}/{path}/").status for api in readers] == [401, 403, 403]


def test_the_accounts_take_eight_queries_before_play(director, django_assert_num_queries):
    paying(director, 12, prizes={"main": percents(100)})
    tournament = Tournament.objects.get()
    with django_assert_num_queries(8):
        accounts(tournament)


@pytest.mark.pdf
def test_the_report_prints_with_the_payouts(director):
    event = paying(director, 4, host_share={"percent": 10}, prizes={"main": percents(50, 30, 20)}).finish()
    sums, paid_out, fees, box = printed(event, "accounts").pages
    assert "What should be in the box Cash $50 Check $50 In the box $100" in box
    assert "Fees taken $100 The host’s share, 10% −$10 Prize fund $90 Prizes −$90 Left over $0" in sums
    assert (paid_out.count("shared"), paid_out.count("$9 "), "Total $90" in paid_out) == (2, 2, True)
    assert f"1 {event.entry(1)['name']} Check $25" in fees
