"""Tidying, comparing, sorting and shortening people's names."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from pyuca.collator import Collator_9_0_0

SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "md", "phd", "dds"}
PARTICLES = {"de", "del", "la", "las", "los", "da", "di", "du", "le", "van", "von", "der", "den", "st"}
SPACE_KEY = "x00521"


def tidy(text: str) -> str:
    """One line with single spaces, and without the invisible characters that come along in a paste."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return " ".join("".join(filter(_is_text, spaced)).split())


def tidy_lines(text: str) -> str:
    """With its line breaks, and no more than one empty line together."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()


def _is_text(char: str) -> bool:
    is_noncharacter = ord(char) & 0xFFFE == 0xFFFE or "\ufdd0" <= char <= "\ufdef"
    return not is_noncharacter and unicodedata.category(char) not in ("Cc", "Cf", "Cs")


def fold(text: str) -> str:
    """For comparing: no case, accents or punctuation."""
    plain = text.casefold()
    if not plain.isascii():
        plain = "".join(char for char in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(char))
    return " ".join(re.sub(r"[^\w\s]", "", plain.replace("-", " ")).split())


def sort_key(name: str) -> str:
    """Unicode's alphabetical order, word by word, with no regard to case, accents or punctuation: Ł is an L.

    It is digits and the letter x, which every database orders alike. `Player.sort_key` stores it, so a change here
    needs a migration.
    """
    return "".join(map(_weights, fold(name)))


@lru_cache(maxsize=4096)
def _weights(letter: str) -> str:
    key = _collator().sort_key(letter)
    # Accents and case come after the first 0. The x lets one key be sought within another, by whole letters.
    return "".join(f"x{weight:05}" for weight in key[: key.index(0)])


@cache
def _collator() -> Collator_9_0_0:
    """With the table up to U+06FF, from Latin to Arabic: all of it takes 11 MB. Other scripts go by code point."""
    with files("pyuca").joinpath("allkeys-9.0.0.txt").open("rb") as whole, TemporaryDirectory() as folder:
        table = Path(folder, "keys.txt")
        table.write_bytes(b"".join(filter(re.compile(rb"0[0-6]\w\w ").match, whole)))
        return Collator_9_0_0(table)


@lru_cache(maxsize=4096)
def surname(name: str) -> str:
    """“Floyd Pohl, Jr.”, “Pohl, Floyd” and “Floyd Pohl (Bud)” all give Pohl."""
    words = name.split()
    # Most names are two plain words, and parsing 3,000 of them takes most of a second.
    if len(words) == 2 and "".join(words).isalpha() and fold(words[1]) not in SUFFIXES:
        return words[1]
    from nameparser import parse

    parsed = parse(name)
    return parsed.family or parsed.given or name


def given_name_first(name: str) -> str:
    """“Wagner, Ida” is Ida Wagner. “Ida Wagner, Shiner” and “Pohl, Jr.” may be no such thing, and are left alone."""
    family, _, rest = name.partition(",")
    given, comma, suffix = (part.strip() for part in rest.partition(","))
    is_one_surname = set(fold(" ".join(family.split()[:-1])).split()) <= PARTICLES
    if not (family and given and is_one_surname) or fold(given) in SUFFIXES or (comma and fold(suffix) not in SUFFIXES):
        return name
    first_names, _, last_word = given.rpartition(" ")
    if first_names and fold(last_word) in SUFFIXES:
        return f"{first_names} {family.strip()} {last_word}"
    return f"{given} {family.strip()}" + (f", {suffix}" if suffix else "")


def in_usual_case(name: str) -> str:
    """“JOE MCELROY III” and “joe mcelroy iii” are Joe McElroy III. A name in mixed case is as its owner wants it."""
    if not ((name.isupper() or name.islower()) and re.fullmatch(r"(?:[^\W\d_]|[ .,'’()-])+", name)):
        return name
    return re.sub(r"[^\W\d_]+", lambda word: _capitalised(word[0].lower(), is_first=word.start() == 0), name)


def _capitalised(word: str, *, is_first: bool) -> str:
    are_initials = is_first and len(word) == 2 and (word[1] == "j" or not set(fold(word)) & set("aeiouy"))
    if are_initials or word in ("ii", "iii", "iv"):
        return word.upper()
    return "Mc" + word[2:].capitalize() if word.startswith("mc") else word.capitalize()


def team_name(names: Iterable[str]) -> str:
    players = list(names)
    return players[0] if len(players) == 1 else " & ".join(map(surname, players))


def initials(name: str) -> str:
    return " ".join(
        f"{word[0].upper()}." for word in re.findall(r"[^\W\d_][\w'’-]*", name) if fold(word) not in SUFFIXES
    )


def fold_town(town: str) -> str:
    """“Shiner, TX” is Shiner."""
    return re.sub(r" (?:tx|tex|texas)(?: \d{5})?$", "", fold(town.partition(",")[0]))
