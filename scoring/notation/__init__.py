"""Rules, hands and sheets as plain JSON: the one spelling shared by the API, the database and the phone."""

from scoring.notation.hands import read_hand, read_hands, write_hand
from scoring.notation.rules import read_rules, write_rules
from scoring.notation.sheets import read_content, write_content, write_score

__all__ = [
    "read_content",
    "read_hand",
    "read_hands",
    "read_rules",
    "write_content",
    "write_hand",
    "write_rules",
    "write_score",
]
