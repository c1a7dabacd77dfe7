"""Reading a list of teams, or of single players, as people really save or type it."""

from players.entry_lists.errors import UnreadableList
from players.entry_lists.singles import read_player_list
from players.entry_lists.teams import read_entry_list
from players.people import NewTeam

__all__ = ["UnreadableList", "read_entries", "read_entry_list", "read_player_list"]


def read_entries(content: bytes, players_in_an_entry: int) -> list[NewTeam]:
    if players_in_an_entry == 1:
        return [NewTeam((listed.person,), seed=listed.seed) for listed in read_player_list(content)]
    return read_entry_list(content)
