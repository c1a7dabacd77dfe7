"""Accented names, in files whose encoding has to be worked out from those few letters."""

from random import Random

import pytest

from players.entry_lists import Choices, read_list

SPANISH = [
    *("Peña", "Muñoz", "José", "García", "Hernández", "Ramírez", "Ibáñez", "Núñez", "Ángel", "López", "Sánchez"),
    *("Treviño", "Martínez", "Jesús", "González", "Rodríguez", "Pérez", "Gómez", "María", "Chávez", "Raúl", "Óscar"),
]
OTHERS = ["Müller", "Schröder", "Renée", "Zoë", "André", "Rubén", "O’Neal", "D’Amico", "Novák", "Šimek", "Kubeš"]
RIGHT_AS_THEY_ARE = [
    *("Mar’quez Hill", "Keli’a Hill", "Jose álvarez", "óscar Ruiz"),
    *("Ida Weiß", "Ida Strauß", "Ida Großmann", "Al Lebœuf", "Le’veon Hill", "Ja’marr Hill", "Tua Mata’afa"),
    *("JOSÉ MUÑOZ", "óscar peña", "Ángel de la Peña", "Björn Åberg", "Nguyễn Văn An", "Al “Bud” Peña", "Jiří Dvořák"),
]


def list_of(names, line_end):
    rows = [(f"Al {name},Bo Bell", f"Bo Bell,Al {name}", f"{name} Hill,Bo Bell")[at % 3] for at, name in names]
    return line_end.join(["Player 1,Player 2", *rows, "Cy Dunn,Di Eads", ""])


def teams_of(content):
    return [each.team for each in read_list(content).listed]


@pytest.mark.parametrize("name", SPANISH)
def test_one_spanish_name_from_excel_on_windows_is_read_rightly(name):
    for place in range(3):
        text = list_of([(place, name)], "\r\n")
        assert teams_of(text.encode("cp1252")) == teams_of(text.encode())


@pytest.mark.parametrize(("encoding", "line_end"), [("cp1252", "\r\n"), ("mac-roman", "\r"), ("mac-roman", "\r\n")])
def test_a_list_is_read_rightly_or_asked_about(encoding, line_end):
    names = [name for name in SPANISH + OTHERS if name.encode(encoding, "ignore").decode(encoding) == name]
    random = Random(1)
    for chosen in [[name] for name in names] + [random.sample(names, size) for size in (2, 3, 5) for _ in range(20)]:
        text = list_of(enumerate(chosen, random.randrange(3)), line_end)
        content = text.encode(encoding)
        assert "spoilt" in read_list(content).problem or teams_of(content) == teams_of(text.encode()), chosen


def test_a_name_that_was_misread_is_asked_about_until_it_is_typed_again():
    content = "Name,Partner\r\nAl Šimek,Bo Bell\r\n".encode("cp1252")
    assert read_list(content).problem == (
        "Row 2: “Al äimek & Bo Bell” may have a letter that was spoilt when the file was saved. "
        "Type the names again, or save the list as an Excel workbook."
    )
    (listed,) = read_list(content, choices=Choices(answers={2: "Al Šimek & Bo Bell"})).or_refuse()
    assert [each.name for each in listed.team.players] == ["Al Šimek", "Bo Bell"]


@pytest.mark.parametrize("name", RIGHT_AS_THEY_ARE)
def test_an_uncommon_name_in_unicode_is_not(name):
    (team,) = teams_of(f"Name,Partner\n{name},Bo Bell".encode())
    assert team.players[0].name.lower() == name.lower()


@pytest.mark.parametrize("name", ["Al Pe–a", "Al L—pez", "JosÈ Hill", "Al L¢pez"])
def test_a_name_that_was_spoilt_before_it_was_saved_as_unicode_is_asked_about(name):
    problem = read_list(f"Name,Partner\n{name},Bo Bell".encode()).problem
    assert problem == f"Row 2: “{name}” may have a letter that was spoilt when the file was saved."


def test_a_dash_with_no_spaces_still_parts_a_name_from_a_town_or_a_note():
    first, second = read_list("Ada Novak—Shiner & Bo Bell\nCy Dunn—needs a partner".encode()).listed
    assert [(each.name, each.hometown) for each in first.team.players] == [("Ada Novak", "Shiner"), ("Bo Bell", "")]
    assert [each.name for each in second.team.players] == ["Cy Dunn"]
