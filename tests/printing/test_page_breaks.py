import pytest

from sevenmarks.printing.lists import Band, Column, Total, listing
from sevenmarks.printing.paper import Paper

LETTER = Paper(612, 792)
COLUMNS = [Column("Name")]
ROWS_ON_A_PAGE = 35


def names(count):
    return [[f"Name {number}"] for number in range(1, count + 1)]


def pages(rows):
    return [
        [row.get("band") or row["cells"][0]["text"] for block in leaf["blocks"] for row in block["rows"]]
        for leaf in listing("List", LETTER, COLUMNS, rows).leaves
    ]


@pytest.mark.parametrize(("closing", "text"), [(Band("Cut", is_cut=True), "Cut"), (Total(["Total"]), "Total")])
def test_no_page_starts_with_a_cut_line_or_a_total(closing, text):
    assert len(pages(names(ROWS_ON_A_PAGE))) == 1
    assert pages([*names(ROWS_ON_A_PAGE), closing])[1] == [f"Name {ROWS_ON_A_PAGE}", text]


def test_no_page_ends_with_the_name_of_a_group():
    assert pages([*names(ROWS_ON_A_PAGE - 1), Band("Late"), ["Zed"]])[1] == ["Late", "Zed"]


def test_a_group_that_runs_over_is_named_again():
    second = pages([Band("Consolation"), *names(ROWS_ON_A_PAGE)])[1]
    assert second == ["Consolation, continued", f"Name {ROWS_ON_A_PAGE}"]


@pytest.mark.parametrize(("rows", "size"), [(names(5), 18), (names(ROWS_ON_A_PAGE), 12), ([["Long name " * 7]], 13.8)])
def test_a_short_list_grows_until_it_fills_its_page_or_a_name_would_wrap(rows, size):
    (leaf,) = listing("List", LETTER, COLUMNS, rows).leaves
    assert leaf["size"] == pytest.approx(size)


def test_only_a_list_of_several_pages_names_each_by_its_rows():
    def headings(count):
        document = listing("List", LETTER, COLUMNS, names(count), across=2, guide=lambda a, b: f"{a[0]} to {b[0]}")
        return [leaf["heading"] for leaf in document.leaves]

    assert headings(70) == ["List"]
    assert headings(72) == ["List · Name 1 to Name 70", "List · Name 71 to Name 72"]
