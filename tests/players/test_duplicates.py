import pytest

from players.duplicates import NameIndex


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Cora Peña", "CORA PENA"),
        ("Ada Novak", "Novak, Ada"),
        ("Bill Kubena", "William Kubena"),
        ("Jon Smith", "John Smith"),
        ("Edna Vasek", "Edna Vaesk"),
        ("Hank Whitley", "Henry Whitly"),
        ("Greta Janak", "Greta Janek"),
        ("Floyd Pohl", "Floyd R. Pohl, Jr."),
        ("Dale O'Neal", "Dale (Bud) ONeal"),
    ],
)
def test_names_that_may_be_one_persons(one, other):
    assert (NameIndex([(1, one)]).like(other), NameIndex([(1, other)]).like(one)) == ([1], [1])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Dan Smith", "Don Smith"),
        ("Floyd Pohl, Sr.", "Floyd Pohl Jr"),
        ("Ada B. Novak", "Ada C. Novak"),
        ("Ada Novak", "Boyd Novak"),
        ("Jon Smyth", "John Smith"),
        ("Jr", "(x)"),
    ],
)
def test_names_that_are_two_peoples(one, other):
    assert list(NameIndex([(1, one), (2, other)]).pairs()) == []
