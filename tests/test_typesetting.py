from hypothesis import given
from hypothesis import strategies as st

from sevenmarks.showing.typesetting import LEADING, Fitted, fit, text_width, wrap


def test_lines_break_at_spaces_then_after_hyphens_and_only_then_within_a_word():
    assert wrap("Novak & Kubena", 50, 10) == ["Novak &", "Kubena"]
    assert wrap("Hernández-Villaseñor", 70, 10) == ["Hernández-", "Villaseñor"]
    assert wrap("WWWWW", 20, 10) == ["WW", "WW", "W"]


def test_two_lines_part_between_names_or_else_evenly():
    assert wrap("Ida Wagner and Mary Jo Kubena", 115, 10) == ["Ida Wagner and", "Mary Jo Kubena"]
    assert wrap("Second final · Table 12", 90, 10) == ["Second final", "Table 12"]
    assert wrap("Hruska & Hruska (#12 Ann & Joe)", 140, 10) == ["Hruska & Hruska", "(#12 Ann & Joe)"]
    assert wrap("Lavaca County Fire Brigade", 100, 10) == ["Lavaca County", "Fire Brigade"]


def test_text_that_fits_is_left_alone():
    assert fit("Peña & Dvořák", 200, 23, 20) == Fitted(["Peña & Dvořák"], 20)


@given(st.text("Wiř王- ", min_size=1, max_size=160), st.integers(30, 500), st.integers(10, 60), st.booleans())
def test_fitted_text_stays_in_its_box_and_loses_no_letter(text, width, height, bold):
    fitted = fit(text, width, height, 20, bold)
    assert "".join(fitted.lines).replace(" ", "") == text.replace(" ", "")
    assert len(fitted.lines) * fitted.size * LEADING <= height
    assert max(text_width(line, fitted.size, bold) for line in fitted.lines) <= width
