import pytest

from scoring.errors import Impossible
from scoring.hands import Contract, Offence, Passed, Penalty
from scoring.rules import AllPass, Rules, Special
from scoring.shorthand import read_lines
from scoring.sides import Side

RULES = Rules(all_pass=AllPass.RESHAKE, nello=1)


@pytest.mark.parametrize(
    ("line", "hand"),
    [
        ("1 31 28", Contract(Side.A, 31, False, 28)),
        ("1.31.35", Contract(Side.A, 31, True, 35)),
        ("B 30 -", Contract(Side.B, 30, False)),
        ("2 84+", Contract(Side.B, 84, True)),
        ("2 42 Nello set", Contract(Side.B, 42, False, special=Special.NELLO)),
        ("1 renege 84", Penalty(Offence.RENEGE, Side.A, 84)),
        ("0", Passed()),
    ],
)
def test_reads_a_line(line, hand):
    assert read_lines(f"\n{line}\r\n", RULES) == (hand,)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("3 30 +", "Begin with 1 or 2"),
        ("1", "Type the bid"),
        ("1 30", "Say what the bidders took"),
        ("1 30 31 32", "too many numbers"),
        ("1 30 won", "“won” is not understood"),
    ],
)
def test_says_what_is_wrong_and_in_which_hand(line, why):
    with pytest.raises(Impossible, match=f"^Hand 2: .*{why}"):
        read_lines(f"1 30 +\n{line}", RULES)
