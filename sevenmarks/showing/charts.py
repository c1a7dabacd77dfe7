"""The geometry of the two charts, in the units of their SVG. The templates in statistics/ draw them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from scoring.sides import NO_SCORE, BySide, Score
from scoring.statistics import Rate

# The plot, inside a view box that leaves room for labels.
LEFT, RIGHT, TOP, BOTTOM = 38, 332, 12, 148
WIDEST_BAR = 34
MOST_LABELS = 12


@dataclass(frozen=True)
class Tick:
    at: float
    label: object


@dataclass(frozen=True)
class Bar:
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True)
class Chart:
    """`lines` holds the points of each side's polyline."""

    across: Sequence[Tick]
    up: Sequence[Tick]
    bars: Sequence[Bar] = ()
    lines: BySide[str] | None = None


def score_chart(scores: Sequence[Score], target: int) -> Chart:
    """From the running score after each hand."""
    highest = max(target, *scores[-1])
    across = [round(LEFT + (RIGHT - LEFT) * hand / len(scores), 1) for hand in range(len(scores) + 1)]

    def line(side: str) -> str:
        points = zip(across, (NO_SCORE, *scores), strict=True)
        return " ".join(f"{x},{_level(score[side], highest)}" for x, score in points)

    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, highest) if highest / step < 9)
    return Chart(
        across=[Tick(x, hand) for hand, x in enumerate(across) if hand and hand % ceil(len(scores) / MOST_LABELS) == 0],
        up=[Tick(_level(score, highest), score) for score in range(0, highest + 1, step)],
        lines=BySide.each(line),
    )


def make_rate_chart(by_bid: Mapping[int, Rate]) -> Chart:
    pitch = (RIGHT - LEFT) / len(by_bid)
    width = round(min(WIDEST_BAR, 0.7 * pitch), 1)
    across = [Tick(round(LEFT + pitch * (index + 0.5), 1), bid) for index, bid in enumerate(by_bid)]
    # A bid that was never made keeps a sliver, so that it is not mistaken for a gap.
    tops = [min(BOTTOM - 1.5, _level(*rate)) for rate in by_bid.values()]
    return Chart(
        across=across,
        up=[Tick(_level(percent, 100), f"{percent}%") for percent in (0, 50, 100)],
        bars=[
            Bar(round(tick.at - width / 2, 1), top, width, round(BOTTOM - top, 1))
            for tick, top in zip(across, tops, strict=True)
        ],
    )


def _level(figure: int, out_of: int) -> float:
    return round(BOTTOM - (BOTTOM - TOP) * figure / out_of, 1)
