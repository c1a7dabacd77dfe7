"""Entries and a seed in, planned matches out. Pure: one file a format, listed here."""

from tournaments.formats import (
    double_elimination,
    random_draw,
    redraw,
    rotating,
    round_robin,
    single_elimination,
    swiss,
)
from tournaments.formats.planning import Format

FORMATS: dict[str, Format] = {
    module.FORMAT.key: module.FORMAT
    for module in (random_draw, round_robin, swiss, rotating, single_elimination, double_elimination, redraw)
}
