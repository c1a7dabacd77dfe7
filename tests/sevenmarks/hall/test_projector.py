import pytest

from tests.support.events import Event
from tests.support.pages import hall_url, words
from tournaments.keys import show_code
from tournaments.models import Entry

MIXER = [{"key": "main", "name": "Mixer", "format": "rotating", "rounds": 2}]


def test_changing_partners_are_shown_table_by_table_with_those_who_sit_out(director, client):
    event = Event(director, 9, stages=MIXER).advance()
    wall = words(client.get(hall_url("projector", event)))
    seats = " ".join(f"Table {m['table']} {m['a']['name']} against {m['b']['name']}" for m in event.ready())
    (bye,) = event.matches("round=1&status=bye")
    assert f"Round 1: tables and partners {seats} Sitting out: {bye['a']['name']} Follow on your phone" in wall


@pytest.mark.both_databases
def test_the_wall_turns_to_the_next_round_once_every_table_is_in_and_ends_on_the_winners(director, client):
    event = Event(director, 9, stages=MIXER).play_rounds(1)
    assert "Round 2 is next: tables and partners" in words(client.get(hall_url("projector", event)))
    wall = words(client.get(hall_url("projector", event.finish())))
    assert f"1st {event.entry(event.order('main')[0])['name']} Champion" in wall
    assert "table" not in wall.lower()


def test_a_director_can_put_the_codes_of_those_still_playing_on_the_wall(director, desk):
    event = Event(director, 5, stages=MIXER)
    event.withdraw(2)
    wall = words(desk.get(hall_url("codes", event)))
    shown = [
        entry.number
        for entry in Entry.objects.all()
        if f"{entry.name} {entry.number} · {show_code(entry.code)}" in wall
    ]
    assert sorted(shown) == [1, 3, 4, 5]
    assert "http://testserver/code/" in wall
