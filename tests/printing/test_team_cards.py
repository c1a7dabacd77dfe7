import pytest

from tests.support.events import Event, teams_in
from tests.support.paper import LETTER, LETTER_SIDEWAYS, ask, printed
from tournaments.models import NumberedCard

pytestmark = pytest.mark.pdf


def test_a_card_has_its_code_and_every_rounds_table_and_opponents(director):
    event = Event(director, 7).advance()
    team, day = event.entry(3), []
    for match in event.matches():
        if 3 in teams_in(match):
            others = [event.entry(number) for number in teams_in(match) if number != 3]
            day += [f"{match['table']} {others[0]['name']} ({others[0]['number']})" if others else "– Bye"]
    card = printed(event, "team-cards", teams=[3])
    assert card.qr_codes() == [team["link"]]
    assert card.text.endswith(f"{team['code'][:3]} {team['code'][3:]} {' '.join(day)}")


def test_cards_come_four_to_a_page_without_teams_that_withdrew(director):
    event = Event(director, 6)
    event.withdraw(2)
    cards = printed(event, "team-cards")
    assert cards.sizes == [LETTER] * 2
    assert cards.qr_codes(1) + cards.qr_codes(2) == [event.entry(number)["link"] for number in (1, 3, 4, 5, 6)]


def test_a_long_day_takes_half_a_page_and_a_season_takes_several_cards(director):
    event = Event(director, 18, stages=[{"key": "main", "format": "random", "rounds": 17}]).advance()
    cards = printed(event, "team-cards", teams=[1])
    assert (cards.sizes, cards.qr_codes()) == ([LETTER_SIDEWAYS], [event.entry(1)["link"]] * 2)


def test_a_team_takes_the_card_that_was_printed_with_its_number(director):
    event = Event(director, 2)
    cards = printed(event, "numbered-cards", count=3)
    third, fourth = event.enter("Ann Early", "Bob Early"), event.enter("Cal Later", "Dee Later")
    assert cards.qr_codes()[:2] == [third["link"], fourth["link"]]
    assert f"{third['code'][:3]} {third['code'][3:]}" in cards.text
    assert list(NumberedCard.objects.values_list("number", flat=True)) == [5]


def test_numbering_more_cards_keeps_those_already_printed(director):
    event = Event(director, 0)
    first = printed(event, "numbered-cards", count=2).qr_codes()
    assert printed(event, "numbered-cards", count=4).qr_codes()[:2] == first
    assert ask(event, "numbered-cards", count=3)["title"] == "Cards numbered 1 to 3"


def test_vietnamese_and_czech_names_need_no_font_from_the_computer(director):
    event = Event(director, 0)
    event.enter("Thị Hương Nguyễn", "Zdeněk Křížová")
    card = printed(event, "team-cards")
    assert "Nguyễn & Křížová" in card.text
    assert card.typefaces == {"Atkinson", "AtkinsonHyperlegibleNext", "AtkinsonExtended", "InclusiveVietnamese"}


def test_a_leagues_card_has_each_matchs_last_day(director):
    stage = {
        "key": "main",
        "format": "random",
        "rounds": 2,
        "any_order": True,
        "starts_on": "2031-01-06",
        "days_a_round": 7,
    }
    text = printed(Event(director, 4, stages=[stage]).advance(), "team-cards", teams=[1]).text
    assert [each in text for each in ("Play by", "Jan 12", "Jan 19", "table")] == [True, True, True, False]
