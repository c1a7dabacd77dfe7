import pytest

from players.names import given_name_first, sort_key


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


@pytest.mark.parametrize(
    "names",
    [
        ["Lee", "Łukasz", "Lutz", "Mayes"],
        ["Ochoa", "O’Neal", "Orsak", "Ørsted", "Ortiz", "Pohl"],
        ["Adamek", "Æbelø", "Ahrens", "Dietz", "Đinh", "Dornak", "Ebner"],
        ["de la Garza", "De Witt", "Deal", "Ruiz-Zapata", "Ruiza"],
        ["42 Kings", "Zapata", "Żółtek", "Zuniga", "Ωμέγα", "Ёлкин", "Жуков", "李", "王"],
    ],
)
def test_names_sort_as_in_a_telephone_book(names):
    keys = [sort_key(name) for name in names]
    assert keys == sorted(set(keys))


def test_the_key_that_rosters_have_stored_does_not_change():
    assert sort_key("Ło A") == sort_key("lo-á") == "x07543x07645x00521x07239"
