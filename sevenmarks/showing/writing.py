"""What is filled in on a printed form: words and QR codes whose places are known, and so need no laying out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import segno

Align = Literal["left", "center", "right"]
# Keys are random, so one mask scatters them as well as another, and trying all eight triples the time.
QR_MASK = 2


@dataclass(frozen=True)
class Writing:
    """In points. `pitch` is the height of each line, and `grey` runs from 0 for black to 255 for white."""

    lines: Sequence[str]
    left: float
    top: float
    size: float
    pitch: float
    width: float = 0
    align: Align = "left"
    is_bold: bool = False
    grey: int = 0


@dataclass(frozen=True)
class Code:
    link: str
    left: float
    top: float
    side: float


@dataclass
class Pen:
    """Gathers a page's writing and codes. They are given from `origin`, the corner of the leaf in hand."""

    origin: tuple[float, float] = (0, 0)
    writing: list[Writing] = field(default_factory=list)
    codes: list[Code] = field(default_factory=list)

    def write(self, words: Writing) -> None:
        self.writing.append(replace(words, left=self.origin[0] + words.left, top=self.origin[1] + words.top))

    def draw(self, code: Code) -> None:
        self.codes.append(replace(code, left=self.origin[0] + code.left, top=self.origin[1] + code.top))


def qr_code(text: str) -> segno.QRCode:
    return segno.make_qr(text, error="m", mask=QR_MASK)
