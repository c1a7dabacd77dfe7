import pytest

from tests.support.events import KNOCKOUT, Event
from tests.support.paper import printed

pytestmark = pytest.mark.pdf


def test_the_poster_has_a_code_for_the_wifi_and_one_for_the_event(director):
    poster = printed(Event(director, 0), "poster", wifi_name="KC; Hall", wifi_password="double:six")
    assert poster.qr_codes() == [r"WIFI:T:WPA;S:KC\; Hall;P:double\:six;;", "http://testserver/e/spring-open/"]
    assert "KC; Hall The password is double:six" in poster.text


def test_a_private_events_poster_leads_to_the_page_for_short_codes(director):
    assert printed(Event(director, 0, public=False), "poster").qr_codes() == ["http://testserver/code/"]


def test_each_table_gets_a_number_on_both_faces(director):
    pages = printed(Event(director, 7), "table-numbers").words
    assert [[word.text for word in words if word.bottom - word.top > 100] for words in pages] == [
        ["1", "1"],
        ["2", "2"],
        ["3", "3"],
    ]


def test_house_rules_are_the_events_own(director):
    (page,) = printed(Event(director, 16, rules={"nello": 2, "scoring": "points"}), "house-rules").pages
    assert "Game is 250 points." in page
    assert "Nello may be bid for 2 marks or more; doubles are a suit of their own." in page
    assert "A bye counts as a win by 250–150." in page


def test_each_winning_player_gets_a_certificate(director):
    event = Event(director, 0, stages=KNOCKOUT)
    event.enter("Al Ames", "Bo Bell", name="Big Six")
    event.enter("Cy Cole", "Di Dunn")
    assert [page.partition(".m. ")[2] for page in printed(event.finish(), "certificates").pages] == [
        "First place Al Ames with Bo Bell, playing as Big Six",
        "First place Bo Bell with Al Ames, playing as Big Six",
        "Second place Cy Cole with Di Dunn",
        "Second place Di Dunn with Cy Cole",
    ]


def test_a_team_alone_in_the_consolation_gets_no_certificate(director):
    assert Event(director, 3).finish().do("documents", {"kind": "certificates"})["pages"] == 4
