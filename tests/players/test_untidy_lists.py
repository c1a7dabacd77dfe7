"""Known teams, written as people write them, are read rightly or asked about."""

import csv
import io
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from docx import Document

from players.entry_lists import Choices, read_entry_list, read_list
from players.people import Person

GIVEN = ["Ada", "Boyd", "Cora", "Jim", "Mary Ann", "José", "J.D.", 'Al "Tex"', "Sue", "Eldon"]
FAMILY = ["Novak", "Peña", "O'Neal", "de la Garza", "Pohl-Janak", "McElroy", "Thomas", "Ruiz Jr."]
TOWNS = ["Shiner", "El Campo", "La Grange", "Yoakum, TX"]
TITLES = [[], ["Shiner Spring Fling"], ["St. Mary's Picnic and Bazaar", ""], ["Teams so far:"], ["March 6, 2027"]]
ENDINGS = [[], ["Total"], ["", "Sent from my phone"], ["-----"], ["12 teams"]]
ASIDES = ["", "", " - {}", " ({})", " of {}", ", {}", " {}", " pd", " - paid", " 361-555-0100", " ada@example.org"]


def in_one_cell(random, team):
    (given, family), second = team[0], " ".join(team[1])
    first = given if family == team[1][1] and "Jr" not in family and random.random() < 0.7 else f"{given} {family}"
    pair = first + random.choice([" & ", " and ", " / ", " + ", " w/ ", "&"]) + second
    return random.choice(["", "", "The Aces - ", "Aces: "]) + pair + random.choice(ASIDES).format(random.choice(TOWNS))


def written(random, teams):
    names = [[" ".join(each) for each in team] for team in teams]
    cells = [in_one_cell(random, team) for team in teams]
    header, rows = random.choice(
        [
            (None, None),
            (["No.", "Team"], [[n, cell] for n, cell in enumerate(cells, 1)]),
            (["Team", "Team"], [cells[n : n + 2] for n in range(0, len(cells), 2)]),
            (["Timestamp", "Your name", "Who is your partner?"], [["2/1/2027 9:14", *own] for own in names]),
            (["Player 1", "Player 2", "Town"], [[*own, random.choice(TOWNS)] for own in names]),
            (["Team", "First name", "Last name"], [[n, *each] for n, team in enumerate(teams, 1) for each in team]),
            ([], names),
        ]
    )
    if rows is None:
        mark = random.choice(["", "{}. ", "{}) ", "- ", "• "])
        body = [mark.format(n) + cell for n, cell in enumerate(cells, 1)]
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=random.choice(",;\t")).writerows([header, *rows])
        body = text.getvalue().splitlines()
    return "\n".join([*random.choice(TITLES), *body, *random.choice(ENDINGS)])


def test_every_team_is_read_rightly_or_asked_about_and_every_row_has_a_fate():
    read_unaided = 0
    for seed in range(600):
        random = Random(seed)
        given = random.sample(GIVEN, 8)
        teams = [[(given.pop(), random.choice(FAMILY)) for _ in "ab"] for _ in range(random.randint(1, 4))]
        text = written(random, teams)
        reading, truth = read_list(text.encode()), [[" ".join(each) for each in team] for team in teams]
        found = [[person.name for person in each.team.players] for each in reading.listed]
        assert all(team in truth for team in found), (seed, text, found)
        assert found == truth or reading.problem, (seed, text, found)
        assert [each.row for each in reading.rows] == [n for n, line in enumerate(text.split("\n"), 1) if line], seed
        read_unaided += not reading.problem
    assert read_unaided > 400


def test_each_row_has_its_fate_and_an_answer_settles_a_question():
    text = b"Spring Open\nName,Partner,Town\nAl Ruiz,Bo Best\nCy Cole,Not sure yet\nDi Dunn,,Cuero\nTotal,2 teams\n--"
    fates = [each.fate for each in read_list(text).rows]
    assert fates == ["heading", "heading", "entry", "single", "question", "passed_over", "passed_over"]
    answered = read_list(text, choices=Choices(answers={3: "", 5: "Di Dunn & Ed Eck"})).or_refuse()
    assert [each.team.players for each in answered] == [
        (Person("Cy Cole"),),
        (Person("Di Dunn", "Cuero"), Person("Ed Eck", "Cuero")),
    ]


def test_a_column_is_a_phone_or_an_address_by_what_it_holds():
    text = "Name,Partner,Emergency contact phone,Mobile,May we email you?,Email\n"
    (team,) = read_entry_list(f"{text}Al Ruiz,Bo Best,361-555-0199,361-555-0100,Yes,al@example.org".encode())
    assert team.players == (Person("Al Ruiz", "", "361-555-0100", "al@example.org"), Person("Bo Best"))


def word_table():
    document, file = Document(), io.BytesIO()
    document.add_heading("Spring Open")
    for cell, text in zip(document.add_table(2, 1).columns[0].cells, ("Players", "Jim Novak\nAl Ruiz"), strict=True):
        cell.text = text
    document.save(file)
    return file.getvalue()


def sample(name):
    return (Path(__file__).parents[1] / "data" / "entries" / name).read_bytes()


@pytest.mark.parametrize("content", [word_table, lambda: sample("old-excel.xls"), lambda: sample("open-office.ods")])
def test_word_and_other_spreadsheets_are_read(content):
    assert [team.shown_name for team in read_entry_list(content())] == ["Novak & Ruiz"]


def test_a_row_that_says_to_repeat_itself_a_million_times_is_refused():
    file = io.BytesIO()
    with ZipFile(io.BytesIO(sample("open-office.ods"))) as old, ZipFile(file, "w") as new:
        for name in old.namelist():
            repeated = b'<table:table-row table:number-rows-repeated="1000000"'
            new.writestr(name, old.read(name).replace(b"<table:table-row", repeated, 1))
    assert read_list(file.getvalue()).problem.startswith("A sheet runs past row 50,000")
