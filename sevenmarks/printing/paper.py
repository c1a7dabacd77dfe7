"""Sizes of paper, in points, and the room that a page's heading and foot leave on it."""

from dataclasses import dataclass, replace

from tournaments.models import PaperSize

MILLIMETRE = 72 / 25.4
SHEETS = {PaperSize.LETTER: (612.0, 792.0), PaperSize.A4: (210 * MILLIMETRE, 297 * MILLIMETRE)}
POSTERS = {PaperSize.LETTER: (24 * 72.0, 36 * 72.0), PaperSize.A4: (594 * MILLIMETRE, 841 * MILLIMETRE)}
# No office printer needs more than a quarter of an inch.
MARGIN, NARROW_MARGIN = 32, 22
HEAD, LOW_HEAD, FOOT = 48, 38, 14


@dataclass(frozen=True)
class Paper:
    """A page. It holds one leaf, or several to be cut apart, and each leaf has its own heading and foot."""

    width: float
    height: float
    across: int = 1
    down: int = 1

    @property
    def name(self) -> str:
        """For a stylesheet to call this size by."""
        return f"size-{self.width:.0f}-{self.height:.0f}"

    @property
    def sideways(self) -> "Paper":
        return replace(self, width=self.height, height=self.width)

    @property
    def halves(self) -> "Paper":
        return replace(self.sideways, across=2)

    @property
    def quarters(self) -> "Paper":
        return replace(self, across=2, down=2)

    @property
    def leaves(self) -> int:
        return self.across * self.down

    @property
    def leaf_width(self) -> float:
        return self.width / self.across

    @property
    def leaf_height(self) -> float:
        return self.height / self.down

    @property
    def margin(self) -> int:
        return MARGIN if self.leaves == 1 else NARROW_MARGIN

    @property
    def head(self) -> int:
        return HEAD if self.leaves == 1 else LOW_HEAD

    @property
    def body_width(self) -> float:
        return self.leaf_width - 2 * self.margin

    @property
    def body_height(self) -> float:
        return self.leaf_height - 2 * self.margin - self.head - FOOT

    def around(self, body_width: float, body_height: float) -> "Paper":
        """The page that has this much room."""
        return Paper(self.width + body_width - self.body_width, self.height + body_height - self.body_height)
