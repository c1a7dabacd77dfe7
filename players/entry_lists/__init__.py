"""Reading a list of teams, or of single players, as people really save or type it.

Bytes become tables (`text`, `workbooks`), a table gets a layout (`layouts`, `columns`), and each of its rows a fate
(`fates`, `entries`) from what its cells say (`phrases`, `cells`). Whatever could be misread is a question.
"""

from players.entry_lists.errors import UnreadableList
from players.entry_lists.fates import Fate, RowFate
from players.entry_lists.reading import Choices, Reading, read_entry_list, read_list, read_player_list

__all__ = [
    "Choices",
    "Fate",
    "Reading",
    "RowFate",
    "UnreadableList",
    "read_entry_list",
    "read_list",
    "read_player_list",
]
