import json
from pathlib import Path

import pytest

from players.entry_lists import UnreadableList, read_entry_list
from players.names import team_name

LISTS = Path(__file__).parents[1] / "data" / "entries"
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))


def names_in(content):
    return [[person.name for person in team.players] for team in read_entry_list(content)]


@pytest.mark.parametrize("name", [name for name, teams in EXPECTED.items() if teams])
def test_reads_a_list_as_people_save_it(name):
    assert names_in((LISTS / name).read_bytes()) == EXPECTED[name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive_every_encoding(encoding):
    assert names_in("Player 1,Player 2\r\nCora Peña,Lupe Cantú\r\n".encode(encoding)) == [["Cora Peña", "Lupe Cantú"]]


@pytest.mark.parametrize("content", [(LISTS / "not-a-list.csv").read_bytes(), b"", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_refuses_what_is_not_a_list(content):
    with pytest.raises(UnreadableList):
        read_entry_list(content)


def test_a_team_goes_by_its_surnames():
    assert team_name(["Edna Vasek", "Floyd Pohl, Jr."]) == "Vasek & Pohl"
