"""One whole event as a file: gzipped JSON, with a heading line and then a line for each batch of rows.

The tables follow the models, so a field added later is carried too, and takes its default from an older file.
Renaming or removing one needs a new VERSION, and a step in `upgrading` that upgrades the old rows.
"""

from importlib.metadata import version

FORMAT = "sevenmarks-event"
VERSION = 2
SUFFIX = ".sevenmarks"


def own_release() -> list[int]:
    """Written in each file, which tells a later release what to upgrade, and an earlier one why it cannot."""
    return [int(part) for part in version("sevenmarks").split(".")[:3]]
