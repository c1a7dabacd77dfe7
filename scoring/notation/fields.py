"""Strict reading of a JSON object: a misspelt or mistyped field is named, never ignored."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any, TypeVar

from scoring.errors import Impossible

Choice = TypeVar("Choice", bound=StrEnum)
Json = dict[str, Any]
LARGEST_NUMBER = 1_000_000


class Fields:
    """A field that is null reads as one that was left out."""

    def __init__(self, data: object, what: str, known: Collection[str]) -> None:
        if not isinstance(data, Mapping):
            raise Impossible(f"{what} must be an object with named fields.")
        self.what = what
        self.given = {name: value for name, value in data.items() if value is not None}
        for name in self.given:
            if name not in known:
                raise Impossible(f"{what} cannot have “{str(name)[:40]}”; the fields are {', '.join(known)}.")

    def number(self, name: str, least: int = -LARGEST_NUMBER, most: int = LARGEST_NUMBER) -> int | None:
        value = self.given.get(name)
        if value is None:
            return None
        if type(value) is not int:
            raise Impossible(f"“{name}” must be a whole number.")
        if not least <= value <= most:
            raise Impossible(f"“{name}” must be from {least:,} to {most:,}.")
        return value

    def flag(self, name: str) -> bool | None:
        value = self.given.get(name)
        if value is not None and type(value) is not bool:
            raise Impossible(f"“{name}” must be true or false.")
        return value

    def choice(self, name: str, choices: type[Choice]) -> Choice | None:
        value = self.given.get(name)
        if value is None:
            return None
        if not isinstance(value, str) or value not in list(choices):
            raise Impossible(f"“{name}” must be one of: {', '.join(choices)}.")
        return choices(value)

    def missing(self, name: str) -> Impossible:
        return Impossible(f"{self.what} needs “{name}”.")


def without_blanks(data: Json) -> Json:
    return {
        name: str(value) if isinstance(value, StrEnum) else value for name, value in data.items() if value is not None
    }
