"""Entries and a seed in, planned matches out. Pure: one file a format, listed here."""

from tournaments.formats import double_elimination, random_draw, single_elimination
from tournaments.formats.planning import Format

FORMATS: dict[str, Format] = {
    form.key: form for form in (random_draw.FORMAT, single_elimination.FORMAT, double_elimination.FORMAT)
}
