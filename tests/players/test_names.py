import pytest

from players.names import given_name_first


@pytest.mark.parametrize(
    ("listed", "name"),
    [
        ("Wagner, Ida Mae", "Ida Mae Wagner"),
        ("de la Garza, Ned", "Ned de la Garza"),
        ("Hernández-Villaseñor, María", "María Hernández-Villaseñor"),
        ("Pohl, Floyd Jr.", "Floyd Pohl Jr."),
    ],
)
def test_a_surname_before_a_comma_goes_last(listed, name):
    assert given_name_first(listed) == name


@pytest.mark.parametrize("name", ["Cher", "Pohl, Jr.", "Floyd Pohl, Jr.", "Ida Wagner, Shiner", "Wagner, Ida, Shiner"])
def test_any_other_comma_is_left_alone(name):
    assert given_name_first(name) == name
