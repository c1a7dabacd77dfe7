"""Players who come alone: lists of them, pairing at the desk, and the hat."""

import pytest

from players.entry_lists import UnreadableList, read_player_list
from players.people import ListedPlayer, Person
from tests.support.events import Event

POTS = b"Name,Pot\nAda Novak,1\nBoyd Pohl,1\nCora Janak,1\nDale Ochoa,2\nEdna Berger,B\n"


def with_hat(director, **options):
    event = Event(director, 0, **options)
    assert director.upload(f"{event.path}/singles/import/", POTS).json == {"created": 5, "skipped": 0}
    return event


def waiting(event):
    return {each["player"]["name"]: each["id"] for each in event.api.listing(f"{event.path}/singles/")}


def partnerships(event):
    return [[player["name"] for player in entry["players"]] for entry in event.entries()]


@pytest.mark.parametrize(
    "content",
    [
        "Ada Novak\n\nFloyd Pohl, Jr.\n",
        "1. Ada Novak\r\n2. Floyd Pohl, Jr.",
        'Players\nAda Novak\n"Floyd Pohl, Jr."',
        "Sunday mixer\nFirst name\tLast name\nAda\tNovak\nFloyd\tPohl, Jr.",
    ],
)
def test_a_list_of_players_is_read_as_people_write_it(content):
    assert [each.person.name for each in read_player_list(content.encode())] == ["Ada Novak", "Floyd Pohl, Jr."]


def test_a_players_details_pot_and_seed_are_read():
    (listed,) = read_player_list(b"Player;Town;Phone;Email;Pot;Seed\nAda Novak;Shiner;555-0101;a@example.org;Pot 2;3")
    assert listed == ListedPlayer(Person("Ada Novak", "Shiner", "555-0101", "a@example.org"), pot=2, seed=3)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "No players were found"),
        ("Ada Novak\nBoyd & Cora Pohl", "Row 2: “Boyd & Cora Pohl” is more than one player"),
        ("Player 1,Player 2\nAda Novak,Boyd Pohl", "columns for two partners"),
        ("Ada Novak,Boyd Kubena", "not clear what “Boyd Kubena” is"),
        ("Name,Pot\nAda Novak,3", "Row 2: The pot “3” is not 1 or 2"),
        ("Name,Town\nTBD,Shiner", "“TBD” is not a name"),
    ],
)
def test_a_list_that_could_be_misread_is_refused(content, reason):
    with pytest.raises(UnreadableList, match=reason):
        read_player_list(content.encode())


def test_a_mixers_list_enters_each_player_alone(director):
    event = Event(director, 0, preset="mixer")
    assert event.upload(POTS).json == {"created": 5, "skipped": 0, "queries": []}
    assert event.entry(1)["name"] == "Ada Novak"
    assert director.attempt(f"{event.path}/singles/", {"name": "Zed Late"}).refusal == (409, "partners_rotate")


def test_the_same_list_twice_puts_nobody_in_the_hat_twice(director):
    event = with_hat(director)
    director.post(f"{event.path}/singles/draw/")
    assert director.upload(f"{event.path}/singles/import/", POTS).json == {"created": 0, "skipped": 5}


def test_two_singles_are_paired_at_the_desk_once(director):
    event = with_hat(director)
    pair = {"singles": [waiting(event)["Edna Berger"], waiting(event)["Ada Novak"]]}
    assert director.post(f"{event.path}/singles/pair/", pair)["name"] == "Berger & Novak"
    assert list(waiting(event)) == ["Boyd Pohl", "Cora Janak", "Dale Ochoa"]
    assert director.attempt(f"{event.path}/singles/pair/", pair).status == 404


def test_nobody_partners_themselves(director):
    event = with_hat(director)
    pair = {"singles": [waiting(event)["Ada Novak"]] * 2}
    assert director.attempt(f"{event.path}/singles/pair/", pair).refusal == (400, "same_player")


def test_the_hat_leaves_the_odd_player_waiting_and_is_the_same_from_the_same_seed(director):
    events = [with_hat(director, seed=seed) for seed in (1, 1, 2)]
    drawn = [director.post(f"{event.path}/singles/draw/") for event in events]
    assert [(each["entries"], len(each["waiting"])) for each in drawn] == [([1, 2], 1)] * 3
    assert partnerships(events[0]) == partnerships(events[1]) != partnerships(events[2])


def test_two_pots_give_each_team_one_player_from_each(director):
    event = with_hat(director)
    (left,) = director.post(f"{event.path}/singles/draw/", {"pots": True})["waiting"]
    assert (left["pot"], {second for _, second in partnerships(event)}) == (1, {"Dale Ochoa", "Edna Berger"})
    assert director.attempt(f"{event.path}/singles/draw/", {"pots": True}).refusal == (409, "too_few_players")


def test_a_team_goes_back_in_the_hat_until_the_draw(director):
    event = with_hat(director)
    director.post(f"{event.path}/singles/draw/")
    assert director.attempt(f"{event.path}/entries/2/split/").status == 204
    assert (len(event.entries()), len(waiting(event))) == (1, 3)
    director.post(f"{event.path}/singles/draw/")
    event.advance()
    assert director.attempt(f"{event.path}/entries/2/split/").refusal == (409, "already_drawn")


def test_a_split_team_that_history_names_is_kept_as_withdrawn(director):
    event = Event(director, 0)
    event.enter()
    director.attempt(f"{event.path}/entries/1/split/")
    assert (event.entry(1)["withdrawn"], list(waiting(event))) == (True, ["Zed Late", "Zoe Tardy"])
