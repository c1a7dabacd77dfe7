"""Sizes of paper, in points, and the room that a page's heading and foot leave on it."""

from dataclasses import dataclass, replace

from tournaments.models import PaperSize

MILLIMETRE = 72 / 25.4
SHEETS = {PaperSize.LETTER: (612.0, 792.0), PaperSize.A4: (210 * MILLIMETRE, 297 * MILLIMETRE)}
POSTERS = {PaperSize.LETTER: (24 * 72.0, 36 * 72.0), PaperSize.A4: (594 * MILLIMETRE, 841 * MILLIMETRE)}
NARROWEST_POSTER = 1000
FOOT = 14


@dataclass(frozen=True)
class Frame:
    """What surrounds a leaf's body. `name` is its class in leaf.css, which places these."""

    name: str
    margin: int
    head: int
    event_type: int
    heading_type: int
    heading_top: int

    @property
    def event_height(self) -> float:
        """Room for a long name to take two smaller lines."""
        return self.event_type + 6


# No office printer needs a margin of more than a quarter of an inch.
SMALL = Frame("small", 22, 38, 9, 13, -27)
USUAL = Frame("usual", 32, 48, 12, 19, -35)
LARGE = Frame("large", 54, 140, 36, 57, -100)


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
    def frame(self) -> Frame:
        return SMALL if self.leaves > 1 else LARGE if self.width > NARROWEST_POSTER else USUAL

    @property
    def body_width(self) -> float:
        return self.leaf_width - 2 * self.frame.margin

    @property
    def body_height(self) -> float:
        return self.leaf_height - 2 * self.frame.margin - self.frame.head - FOOT

    def corner_of(self, leaf: int) -> tuple[float, float]:
        """The left and top of its body."""
        row, column = divmod(leaf, self.across)
        return (
            column * self.leaf_width + self.frame.margin,
            row * self.leaf_height + self.frame.margin + self.frame.head,
        )

    def around(self, body_width: float, body_height: float) -> "Paper":
        """The page that has this much room."""
        return Paper(self.width + body_width - self.body_width, self.height + body_height - self.body_height)
