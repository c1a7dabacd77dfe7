from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sevenmarks.showing.brackets.boxes import Line, blank_boxes
from sevenmarks.showing.brackets.layout import lay_out
from sevenmarks.showing.brackets.pages import fit_to_pages, fit_to_poster
from sevenmarks.showing.typesetting import text_width
from sevenmarks.templatetags.brackets import ON_SCREEN
from tournaments.formats.planning import Options

LETTER = [(548, 666), (728, 486)]
POSTER = [(1620, 2330), (2484, 1466)]
WORDS = ["Novak", "&", "Peña", "Featherstonehaugh", "Hernández-Villaseñor", "W" * 40]
FORMS = st.sampled_from(["single", "double"])


def named(form, teams, seed):
    random, longest = Random(seed), seed % 8 + 1

    def name(line):
        return Line(
            " ".join(random.choices(WORDS[: longest + 1], k=random.randint(1, longest))), seed=line.seed, score="7"
        )

    return [replace(box, lines=box.lines.map(name)) for box in blank_boxes(form, teams, Options(third_place=True))]


def assert_tidy(boxes, strokes):
    for one, other in combinations(boxes, 2):
        assert one.right <= other.x or other.right <= one.x or one.bottom <= other.y or other.bottom <= one.y
    for (x1, y1), (x2, y2) in strokes:
        (left, right), (top, bottom) = sorted((x1, x2)), sorted((y1, y2))
        assert left == right or top == bottom
        assert not [b.box.number for b in boxes if left < b.right and b.x < right and top < b.bottom and b.y < bottom]
    for box in boxes:
        for label in box.lettering.labels:
            assert label.size >= 8
            assert label.x + max(text_width(line, label.size, "won" in label.role) for line in label.lines) <= box.width


@pytest.mark.parametrize(("form", "matches"), [("single", lambda n: n - 1), ("double", lambda n: 2 * n - 1)])
def test_byes_are_left_out_and_every_seed_is_shown_once(form, matches):
    for teams in (*range(2, 71), 129, 255, 256):
        boxes = blank_boxes(form, teams, Options())
        assert len(boxes) == matches(teams)
        assert sorted(line.seed for box in boxes for line in box.lines if line.seed) == list(range(1, teams + 1))


def test_a_drop_past_a_bye_names_the_match_that_it_really_comes_from():
    boxes = blank_boxes("double", 3, Options())
    assert [(box.caption, [line.seed or line.hint for line in box.lines], box.feeders) for box in boxes] == [
        ("Match 1", [2, 3], ()),
        ("Match 2 · Winners’ final", [1, ""], (2,)),
        ("Match 3 · Losers’ final", ["Loser of 2", "Loser of 1"], ()),
        ("Match 4 · Final", ["", "Winner of 3"], (4,)),
        ("Match 5 · Second final, if needed", ["", ""], (6,)),
    ]


def test_a_blank_double_bracket_numbers_both_sides_with_no_gaps():
    captions = [box.caption for box in blank_boxes("double", 13, Options())]
    assert [caption.partition(" · ")[0] for caption in captions] == [f"Match {n}" for n in range(1, 26)]


@settings(max_examples=30)
@given(FORMS, st.integers(2, 130), st.integers(0, 99))
def test_on_screen_no_box_touches_another_and_no_line_crosses_one(form, teams, seed):
    drawing = lay_out(named(form, teams, seed), ON_SCREEN)
    assert_tidy(drawing.boxes, [stroke for link in drawing.links for stroke in pairwise(link)])


@settings(max_examples=40)
@given(FORMS, st.integers(2, 130), st.none() | st.integers(0, 99), st.sampled_from([8, 13, "poster"]))
@example("single", 256, 2, 8)
@example("double", 256, 7, "poster")
@example("double", 23, None, 8)
def test_on_paper_every_match_is_whole_on_one_page(form, teams, seed, layout):
    boxes = blank_boxes(form, teams, Options(third_place=True)) if seed is None else named(form, teams, seed)
    tiling = fit_to_poster(boxes, POSTER) if layout == "poster" else fit_to_pages(boxes, LETTER, layout)
    width, height = tiling.area
    assert sorted(each.box.number for tile in tiling.tiles.values() for each in tile.boxes) == [b.number for b in boxes]
    assert layout != "poster" or len(tiling.tiles) == 1
    for (row, column), tile in tiling.tiles.items():
        assert_tidy(tile.boxes, tile.links)
        assert [each.box.number for each in tile.boxes if each.right > (column + 1) * width] == []
        assert [each.box.number for each in tile.boxes if each.bottom > (row + 1) * height] == []


@pytest.mark.parametrize(
    ("form", "teams", "pages"),
    [("single", 2, 1), ("single", 32, 1), ("single", 64, 2), ("single", 256, 8), ("double", 8, 1), ("double", 16, 2)],
)
def test_a_bracket_takes_few_pages(form, teams, pages):
    assert len(fit_to_pages(blank_boxes(form, teams, Options()), LETTER).tiles) == pages


@pytest.mark.parametrize(("form", "teams", "height"), [("double", 4, 25.6), ("single", 32, 12.8)])
def test_empty_rows_grow_for_handwriting_where_the_page_has_room(form, teams, height):
    (tile,) = fit_to_pages(blank_boxes(form, teams, Options()), LETTER).tiles.values()
    _, top, bottom = tile.boxes[0].lettering.edges
    assert bottom - top == pytest.approx(height)


def test_rounds_that_are_drawn_afresh_are_plain_columns():
    boxes = [replace(box, feeders=()) for box in blank_boxes("single", 8, Options())]
    drawing = lay_out(boxes, ON_SCREEN)
    rows = sorted({round(each.middle) for each in drawing.boxes})
    assert ([rows.index(round(each.middle)) for each in drawing.boxes], drawing.links) == ([0, 1, 2, 3, 0, 1, 0], [])


def test_a_large_bracket_has_a_branch_on_each_page_of_a_wall_and_fits_one_poster():
    boxes = blank_boxes("single", 147, Options(third_place=True))
    wall, poster = fit_to_pages(boxes, [(728, 486)], 13), fit_to_poster(boxes, [(2484, 1466)])
    for tiling, pages in ((wall, 9), (poster, 1)):
        shown = sorted(placed.box.shown_number for tile in tiling.tiles.values() for placed in tile.boxes)
        assert (len(tiling.tiles), shown) == (pages, list(range(1, 148)))
    assert [line.hint for line in wall.tiles[8, 0].boxes[0].box.lines] == ["Winner of 132", "Winner of 133"]
    assert poster.area == (2484, 1466)
