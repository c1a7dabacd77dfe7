"""Pieces of the sentences in which formats describe themselves."""

from collections.abc import Sequence
from itertools import groupby

from tournaments.formats.planning import Options


def counted(number: int, thing: str, things: str = "") -> str:
    return f"{number:,} {thing if number == 1 else things or f'{thing}s'}"


def listed(things: Sequence[object]) -> str:
    """“4”, “4 and 9”, or “4, 9 and 12”."""
    return " and ".join(filter(None, (", ".join(map(str, things[:-1])), *map(str, things[-1:]))))


def mid_sentence(name: str) -> str:
    """“Flight A” keeps its letter."""
    return " ".join(word if word.isupper() or word == "Swiss" else word.lower() for word in name.split())


def describe_series(options: Options, last_rounds: Sequence[str] = ("in the last round",)) -> str:
    """Such as “, best of 3 from the semi-finals”. `last_rounds` names the last round, the last two, and so on."""
    *later, (usual, _) = [(length, len(list(run))) for length, run in groupby(options.best_of)]
    parts, rounds = [], 0
    for length, run in later:
        rounds += run
        since = last_rounds[rounds - 1] if rounds <= len(last_rounds) else f"in the last {rounds} rounds"
        parts.append(f"{name_length(length)} {since}")
    parts += [f"best of {usual}"] if usual > 1 else []
    rest = " and ".join(reversed(parts))
    if not options.best_of_first:
        return rest and f", {rest}"
    first = listed([f"{name_length(games)} in round {at}" for at, games in enumerate(options.best_of_first, start=1)])
    return f", {first}, then {rest if usual > 1 else ' and '.join(filter(None, ('one game', rest)))}"


def name_length(games: int) -> str:
    return f"best of {games}" if games > 1 else "one game"
