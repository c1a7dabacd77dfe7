from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.events import KNOCKOUT, A, B, Event, rounds, score, sheet
from tournaments.models import Invitation


def invited(event, helper, role):
    helper.post(f"/invitations/{event.do('invitations', {'role': role})['key']}/accept/")
    return helper


@pytest.fixture
def event(director):
    return Event(director, stages=rounds(1, cut=4), public=False).advance()


def test_a_volunteer_enters_results_mends_slips_and_checks_teams_in(event, outsider):
    volunteer, match = invited(event, outsider, "volunteer"), event.ready()[0]
    assert event.submit(match, sheet(score=score(7, 2)), volunteer)["match"]["status"] == "done"
    assert event.submit(match, event.correction(match, score=score(7, 3)), volunteer)["verdict"] == "accepted"
    assert volunteer.post(f"{event.path}/entries/1/check-in/")["checked_in_at"] is not None
    assert "key" not in volunteer.get(f"{event.path}/entries/1/")


def test_a_volunteer_makes_no_judgement(director, event, outsider):
    volunteer, (disputed, absent, *_) = invited(event, outsider, "volunteer"), event.ready()
    for phone, hand in zip(event.phones(disputed), (A, B), strict=True):
        event.submit(disputed, sheet(hands=[hand]), phone)
    refused = (403, "director_only")
    assert event.offer(disputed, event.correction(disputed, score=score(7, 0)), volunteer).refusal == refused
    assert event.offer(absent, sheet(forfeit="a"), volunteer).refusal == refused
    event.submit(disputed, event.correction(disputed, score=score(7, 0)))
    event.play_ready()
    event.advance()
    assert event.offer(absent, event.correction(absent, score=score(7, 6)), volunteer).refusal == refused
    bracket = Event(director, stages=KNOCKOUT).advance()
    first, *_ = bracket.play_ready()
    replay = bracket.correction(first, score=score(0, 7), later="replay")
    assert bracket.offer(first, replay, invited(bracket, outsider, "volunteer")).refusal == refused


def test_a_co_director_directs_that_tournament_and_no_other_until_removed(director, event, outsider):
    other = Event(director)
    invited(event, outsider, "director").post(f"{event.path}/entries/1/withdraw/")
    assert outsider.attempt(f"{other.path}/entries/1/withdraw/").status == 403
    assert director.listing(f"{event.path}/helpers/") == [{"role": "director", "name": "outsider"}]
    assert director.send("DELETE", f"{event.path}/helpers/outsider/").status == 204
    assert outsider.attempt(f"{event.path}/entries/2/withdraw/").status == 404


def test_a_link_works_once_and_the_directors_own_click_does_not_use_it_up(director, event, outsider):
    accept = f"/invitations/{event.do('invitations', {'role': 'volunteer'})['key']}/accept/"
    assert [each.attempt(accept).status for each in (director, outsider, outsider)] == [200, 200, 404]


@pytest.mark.both_databases
def test_a_link_runs_out_and_can_be_cancelled(director, event, outsider):
    old, cancelled = (event.do("invitations", {"role": "director"})["key"] for _ in range(2))
    Invitation.objects.filter(key=old).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert director.send("DELETE", f"/invitations/{cancelled}/").status == 204
    assert [outsider.attempt(f"/invitations/{key}/accept/").status for key in (old, cancelled)] == [404, 404]


def test_a_volunteer_cannot_overturn_a_forfeit(event, outsider):
    volunteer, match = invited(event, outsider, "volunteer"), event.ready()[0]
    event.submit(match, sheet(forfeit="a"))
    assert event.offer(match, event.correction(match, score=score(7, 0)), volunteer).refusal == (403, "director_only")
