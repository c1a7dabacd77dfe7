"""Bringing the rows of an older file up to this version. What can be worked out again is, once they are stored."""

from typing import Any


def upgraded(table: str, row: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2 and table == "game":
        row["accepted_by"] = row.pop("counted")
    if version < 2 and table == "stage":
        row["keeps_first_ranking"] = row["drawn_at"] is not None
    if version < 2 and table == "match":
        status = row.pop("status")
        row["location"] = "waiting" if status == "waiting" else "left" if status in ("done", "bye", "void") else "table"
        row["progress"] = "unscored" if status in ("waiting", "ready") else status
    return row
