"""Telling apart the entries of one event that go by the same name."""

from collections import Counter
from collections.abc import Mapping, Sequence

from players.names import fold, given_name_first


def distinctions(entries: Mapping[int, tuple[str, Sequence[str]]]) -> dict[int, str]:
    """From each number's name and players. “Novak & Kubena” and “Kubena & Novak” are one name across a noisy hall."""
    heard = {number: tuple(sorted(fold(name).split())) or (name,) for number, (name, _) in entries.items()}
    times = Counter(heard.values())
    return {number: _distinction(number, entries[number][1]) for number in entries if times[heard[number]] > 1}


def _distinction(number: int, players: Sequence[str]) -> str:
    """One player's name already has the first name in it."""
    first_names = (given_name_first(player).partition(" ")[0] for player in players)
    return f"#{number} {' & '.join(first_names)}" if len(players) > 1 else f"#{number}"


def with_distinction(name: str, distinction: str) -> str:
    return f"{name} ({distinction})" if distinction else name
