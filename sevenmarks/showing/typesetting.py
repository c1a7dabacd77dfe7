"""Measuring text in our own typeface, so that lines and pages break alike on every screen and printer."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "static" / "fonts"
LEADING = 1.15
# In ems, and generous: a letter that our typeface lacks comes from whichever one the machine has.
UNKNOWN_LETTER, UNKNOWN_WIDE_LETTER = 0.95, 1.3
SHRINK_STEP = 0.94
# Where two lines are best parted, and what then ends the first and begins the second.
JOINTS = {" · ": ("", ""), " (#": ("", "(#"), " & ": (" &", ""), " and ": (" and", ""), ", ": (",", "")}


@dataclass(frozen=True)
class Fitted:
    lines: list[str]
    size: float


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _ems(text, bold) * size


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Two lines part between names where they can. A word is broken only if it is longer than a whole line."""
    room = width / size
    if _ems(text, bold) <= room:
        return [text]
    for joint, (ending, beginning) in JOINTS.items():
        first, found, second = text.rpartition(joint)
        if found and max(_ems(first + ending, bold), _ems(beginning + second, bold)) <= room:
            return [first + ending, beginning + second]
    lines: list[str] = []
    for word in text.split(" "):
        if lines and _ems(f"{lines[-1]} {word}", bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(word, room, bold)
    return _balanced(text, bold) if len(lines) == 2 and " ".join(lines) == text else lines


def wrap_lines(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Keeps the breaks that the text already has."""
    return [line for part in text.splitlines() for line in wrap(part, width, size, bold)]


def fit(text: str, width: float, height: float, size: float, bold: bool = False) -> Fitted:
    """The largest type, up to `size`, in which the text fits. It shrinks by up to half to keep its words whole."""
    longest_word = max((_ems(word, bold) for word in text.split()), default=0)
    if longest_word * size > width:
        size = max(size / 2, 0.999 * width / longest_word)
    while len(lines := wrap_lines(text, width, size, bold)) * size * LEADING > height:
        size *= SHRINK_STEP
    return Fitted(lines, size)


def _balanced(text: str, bold: bool) -> list[str]:
    """Two lines as even as can be, so that no word is left alone on the second."""
    partings = ([text[:at], text[at + 1 :]] for at, letter in enumerate(text) if letter == " ")
    return min(partings, key=lambda lines: max(_ems(line, bold) for line in lines))


def _pieces(word: str, room: float, bold: bool) -> Iterator[str]:
    """The lines of one word, broken after a hyphen where it has one."""
    while len(word) > 1 and _ems(word, bold) > room:
        end = next(end for end in range(1, len(word)) if _ems(word[: end + 1], bold) > room)
        end = word.rfind("-", 0, end) + 1 or end
        yield word[:end]
        word = word[end:]
    yield word


@lru_cache(maxsize=20_000)
def _ems(text: str, bold: bool) -> float:
    widths = _letter_widths(bold)
    return sum(widths.get(letter) or _guess_width(letter) for letter in text)


def _guess_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    return UNKNOWN_WIDE_LETTER if unicodedata.east_asian_width(letter) in "WF" else UNKNOWN_LETTER


@cache
def _letter_widths(bold: bool) -> dict[str, float]:
    widths: dict[str, float] = {}
    # Where typefaces share a letter, the first by name sets it.
    for path in sorted(FONTS.glob(f"*-{700 if bold else 400}.woff2"), reverse=True):
        with TTFont(path) as font:
            em, metrics = font["head"].unitsPerEm, font["hmtx"]
            widths |= {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
    return widths
