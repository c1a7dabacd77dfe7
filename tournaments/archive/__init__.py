"""One whole event as a file: gzipped JSON, with a heading line and then a line for each batch of rows.

The tables follow the models, so a field added later is carried too, and takes its default from an older file.
Renaming or removing one needs a new VERSION, and a step in `reading` that upgrades the old rows.
"""

FORMAT = "sevenmarks-event"
VERSION = 1
SUFFIX = ".sevenmarks"
