"""Reading a list of teams as people really save or type it."""

from players.entry_lists.errors import UnreadableList
from players.entry_lists.teams import read_entry_list

__all__ = ["UnreadableList", "read_entry_list"]
