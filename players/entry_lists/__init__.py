"""Reading a list of teams, or of single players, as people really save or type it.

Bytes become tables (`text`, `workbooks`), a table gets a layout (`layouts`), and its rows become entries (`teams`,
`singles`). Whatever could be misread is refused, with the row and the cause.
"""

from players.entry_lists.errors import UnreadableList
from players.entry_lists.reading import Choices, Reading, read_entry_list, read_list, read_player_list

__all__ = ["Choices", "Reading", "UnreadableList", "read_entry_list", "read_list", "read_player_list"]
