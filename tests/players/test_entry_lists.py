import csv
import io
import json
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.entry_lists import Choices, UnreadableList, read_entry_list, read_list
from players.names import in_usual_case, team_name
from players.people import NewTeam, Person
from tests.support.workbooks import workbook

LISTS = Path(__file__).parents[1] / "data" / "entries"
EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))
TEAMS = [["Ada Novak", "Boyd Kubena"], ["Cora Peña", "Floyd Pohl, Jr."]]
HEADED = [["Player 1", "Player 2"], *TEAMS]
SHAPES = {
    "other header words": "Entrant A;Entrant B\nAda Novak;Boyd Kubena\nCora Peña;Floyd Pohl, Jr.",
    "header words we do not know": "Spieler A;Spieler B\nAda Novak;Boyd Kubena\nCora Peña;Floyd Pohl, Jr.",
    "no header": "Ada Novak,Boyd Kubena\nCora Peña,Floyd Pohl, Jr.",
    "more columns": "1\tTeam A\tAda Novak\tBoyd Kubena\tShiner\n2\tTeam B\tCora Peña\tFloyd Pohl, Jr.\tCuero",
    "a title that says players": "Players\nAda Novak\tBoyd Kubena\nCora Peña\tFloyd Pohl, Jr.",
    "a title with an and": "Fish Fry and Domino Tournament\nAda Novak & Boyd Kubena\nCora Peña w/ Floyd Pohl, Jr.",
    "one cell": "Pair|Town\nAda Novak / Boyd Kubena|Shiner\nCora Peña + Floyd Pohl, Jr.|Cuero",
    "one cell, with a comma": 'Players\n"Ada Novak, Boyd Kubena"\n"Cora Peña, Floyd Pohl, Jr."',
    "one cell, no header": "Ada Novak & Boyd Kubena,Shiner\nCora Peña & Floyd Pohl, Jr.,Cuero",
    "typed": "Team 1: Ada Novak - Boyd Kubena\n2) Cora Peña, Floyd Pohl, Jr.",
    "a note alone": "Name;Partner;Notes\nAda Novak;Boyd Kubena;\n;;checked\nCora Peña;Floyd Pohl, Jr.;",
    "stray spaces": "Ada\xa0Novak & Boyd Kubena \nCora Peña & Floyd Pohl,\xa0Jr.  ",
    "lined up": "Player 1     Player 2\nAda Novak    Boyd Kubena\nCora Peña    Floyd Pohl, Jr.",
    "markdown": "| Name | Partner |\n|---|---|\n| Ada Novak | Boyd Kubena |\n| Cora Peña | Floyd Pohl, Jr. |",
    "a row each": "Team;Name\n1;Ada Novak\n2;Cora Peña\n1;Boyd Kubena\n2;Floyd Pohl, Jr.",
    "a row each, merged": "Team;First;Last\nAces;Ada;Novak\n;Boyd;Kubena\nDeuces;Cora;Peña\n;Floyd;Pohl, Jr.",
    "a row each, spaced": "Ada Novak\nBoyd Kubena\n\nCora Peña\nFloyd Pohl, Jr.\n",
    "questions": "Name;First time?;Partner;Last year\nAda Novak;No;Boyd Kubena;Won\nCora Peña;Yes;Floyd Pohl, Jr.;",
    "unused lines and a total": "#;Name;Partner\n1;Ada Novak;Boyd Kubena\n2;Cora Peña;Floyd Pohl, Jr.\n3;;\nTotal;2;",
    "surnames first": "Name;Partner\nNovak, Ada;Kubena,Boyd\nPeña, Cora;Pohl, Floyd, Jr.",
    "asides": "The Aces - Novak, Ada & Kubena, Boyd (pd)\nCora Peña, Cuero & Floyd Pohl, Jr. of Shiner, TX",
    "two halves": "No.\tTeam\tNo.\tTeam\n1\tAda Novak & Boyd Kubena\t2\tCora Peña & Floyd Pohl, Jr.",
    "two lines in a cell": 'No.\tPlayers\n1\t"Ada Novak\nBoyd Kubena"\n2\t"Cora Peña\nFloyd Pohl, Jr."',
    "a question as a heading": "Name;Who will be your partner?\nAda Novak;Boyd Kubena\nCora Peña;Floyd Pohl, Jr.",
    "encoded twice": "Ada Novak & Boyd Kubena\nCora PeÃ±a & Floyd Pohl, Jr.",
}
AMBIGUOUS = {
    "Ada Novak & Boyd Kubena\nCora Peña": "Row 2: “Cora Peña” is not two partners",
    "Ada Novak\nBoyd Kubena & Cora Peña\nDale Pohl & Edna Vasek": "Row 1: “Ada Novak” is not two partners",
    "Ada Novak & Boyd Kubena - will call": "Row 1: It is not clear what “will call” is",
    "Ada Novak & Boyd Kubena Shiner": "Row 1: “Boyd Kubena Shiner” may be more than a name",
    "Eldon Novak Alvin Ruiz\nAda Novak & Boyd Kubena": "Row 1: “Eldon Novak Alvin Ruiz” is not two partners",
    "Fish and Chips\nAda Novak & Boyd Kubena": "Row 1: It has no full name",
    "Name,Partner\nAda Novak,my wife": "Row 2: “my wife” may not be a name",
    "Name,Partner\nAda Novak,Same as last year": "Row 2: “Same as last year” may not be a name",
    "Mary Ann & Bob Hruska": "Row 1: “Mary Ann” may be two first names",
    "Novak, Ada & Boyd Kubena & Cora Peña": "is more than two partners",
    "Players\t\nAda Novak & Boyd Kubena\tCora Peña & Dale Pohl\nAl Ames & Bo Bell\t": "may be another team",
    "Ada Novak,Boyd Kubena,La Grange": "Row 1: it is not clear which of “Ada Novak”, “Boyd Kubena”, “La Grange”",
    "Novak,Ada,Kubena,Boyd": "Row 1: it is not clear which of",
    "Ada,Boyd\nCora Peña,Dale Pohl\nEdna Vasek,Hank Janak": "Row 1: “Ada” is not a full name",
    "Name\nAda Novak\nBoyd Kubena\nCora Peña\nDale Pohl": "Row 2: The run of rows that ends at row 5 has 4 players",
    "Team,Name\nAces,Ada Novak\nAces,Boyd Kubena\nDeuces,Cora Peña": "Row 4: Team “Deuces” has one player",
    "Name,Partner\nAda Novak,": "Row 2: Ada Novak has no partner",
    "Name,Partner\nAda Novak,#REF!": "Row 2: “#REF!” is not a name",
    "Name,Partner\nAda Novak,Boyd & Cora Pohl": "Row 2: “Boyd & Cora Pohl” is more than one player",
    "Name,Partner\nNovak, Ada,Boyd Kubena": "Row 2: It has more cells than the header",
    'Name,Partner\nAda Novak,"Boyd Kubena\nCora Peña,Dale Pohl': "Row 2 has a quotation mark that is not closed",
    "Ada Novak,Boyd Kubena\nName,Partner\nCora Peña,Dale Pohl": "Row 1: It has names, but is above the header in row 2",
    "Name,Partner,Email\nAda Novak,Boyd Kubena,ada@home": "Row 2: “ada@home” is not an e-mail address",
    "Name,Partner\nAda Novak,Cora Pe\ufffda": "may have a letter that was spoilt",
}


def names_in(content, **choices):
    listed = read_list(content, choices=Choices(**choices)).or_refuse()
    return [[person.name for person in each.team.players] for each in listed]


def repacked(content, change):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("name", [name for name, teams in EXPECTED.items() if teams])
def test_reads_a_list_as_people_save_it(name):
    assert names_in((LISTS / name).read_bytes()) == EXPECTED[name]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_list_gives_the_same_teams(shape):
    assert names_in(SHAPES[shape].encode()) == TEAMS


@given(
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252", "mac-roman", "cp850"]),
    st.sampled_from([[], [["Spring 42 Tournament"], []]]),
    st.sampled_from([HEADED, TEAMS]),
    st.sampled_from([[], [""], ["", "12"]]),
)
def test_no_separator_line_end_encoding_title_or_extra_column_changes_them(mark, end, encoding, title, rows, extra):
    text = io.StringIO()
    csv.writer(text, delimiter=mark, lineterminator=end).writerows([*title, *([*extra, *row] for row in rows)])
    assert names_in(text.getvalue().encode(encoding)) == TEAMS


@pytest.mark.parametrize("text", AMBIGUOUS)
def test_what_could_be_misread_is_refused_with_the_row_and_the_cause(text):
    with pytest.raises(UnreadableList, match=re.escape(AMBIGUOUS[text])):
        read_entry_list(text.encode())


@given(st.binary(max_size=60) | st.text('Aa &,;"\n1/@#-', max_size=40).map(str.encode), st.sampled_from([1, 2]))
def test_anything_at_all_gives_teams_or_a_reason(content, size):
    reading = read_list(content, size)
    assert reading.problem or all(each.why for each in reading.rows)
    assert {row.number for row in reading.table.rows} <= {each.row for each in reading.rows}


def test_details_go_to_the_player_whose_they_are():
    text = "Team name,Your name,Home phone,Cell,Your partner,Partner's e-mail,City,Seed\n"
    text += "Aces,Ada Novak,555-0100,555-0101,Boyd Kubena,Boyd <boyd@example.org>,Shiner,3"
    players = Person("Ada Novak", "Shiner", "555-0100"), Person("Boyd Kubena", "Shiner", "", "boyd@example.org")
    assert read_entry_list(text.encode()) == [NewTeam(players, "Aces", 3)]


def test_a_couple_share_a_surname():
    assert names_in(b"Ada & Boyd de la Garza Jr.") == [["Ada de la Garza", "Boyd de la Garza Jr."]]


def test_the_director_can_say_which_column_is_which_and_where_the_teams_start():
    content = "w,x,y,z\nNovak,Ada,Kubena,Boyd\nPeña,Cora,Pohl, Jr.,Floyd".encode()
    assert names_in(content, columns=["last1", "first1", "last2", "first2"], first_row=2) == TEAMS
    assert names_in("\n".join(TEAMS[0] + TEAMS[1]).encode(), rows_pair_up=True) == TEAMS
    assert read_list(content, choices=Choices(columns=["team", "team"])).problem.startswith("Two columns are marked")


def test_a_workbook_is_read_from_the_one_sheet_that_holds_a_list():
    rows = [["Spring Open"], [], ["Player 1", "Player 2", "Phone", "Seed"], [*TEAMS[0], 3615550100.0, 2.0]]
    (team,) = read_entry_list(workbook(Menu=[["Item", "Price"], ["Tea", 2]], Entries=rows))
    assert team == NewTeam((Person("Ada Novak", phone="3615550100"), Person("Boyd Kubena")), seed=2)


def test_of_two_sheets_with_lists_the_director_chooses():
    content = workbook(Friday=HEADED[:2], Saturday=HEADED)
    assert read_list(content).problem.startswith("The sheets “Friday” and “Saturday” each hold a list.")
    assert names_in(content, sheet="Saturday") == TEAMS


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: (LISTS / "not-a-list.csv").read_bytes(), "No teams were found"),
        (lambda: b"", "No teams were found"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a plain list"),
        (lambda: b"\xd0\xcf\x11\xe0", "damaged"),
        (lambda: workbook(A=HEADED)[:900], "damaged"),
        (lambda: repacked(workbook(A=HEADED), lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml), "damaged"),
        (lambda: repacked(workbook(A=HEADED), lambda xml: xml + b" " * 2**24), "unpacks to more than 16 MB"),
        (lambda: repacked(workbook(A=HEADED), lambda xml: xml.replace(b'r="3"', b'r="999999999"')), "past row 50,000"),
        (lambda: b" " * (5 * 2**20 + 1), "5 MB at most"),
        (lambda: b"Ada Novak & Boyd Kubena\n" * 5001, "5,001 entries"),
        (lambda: b"a\n" * 2**20, "over 11,000 rows"),
    ],
)
def test_refuses_what_is_no_list_or_too_large(make, cause):
    with pytest.raises(UnreadableList, match=cause):
        read_entry_list(make())


def test_a_team_goes_by_its_surnames():
    assert team_name(["Edna Vasek", "Floyd Pohl, Jr."]) == "Vasek & Pohl"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("JOE MCELROY III", "Joe McElroy III"),
        ("dale o'neal, jr.", "Dale O'Neal, Jr."),
        ("TJ PEÑA-KUBENA", "TJ Peña-Kubena"),
        ("AL ÖZ", "Al Öz"),
        ("Ada deWitt", "Ada deWitt"),
        ("<b>x</b>", "<b>x</b>"),
    ],
)
def test_a_name_all_in_one_case_gets_its_capitals(typed, shown):
    assert in_usual_case(typed) == shown


def test_a_row_left_out_of_paired_rows_changes_nobodys_partner():
    rows = b"Name\nAda Novak\nTBD\nCora Pena\nDale Pohl"
    (listed,) = read_list(rows, 2, Choices(rows_pair_up=True, rows_left_out={3})).listed
    assert [person.name for person in listed.team.players] == ["Cora Pena", "Dale Pohl"]
