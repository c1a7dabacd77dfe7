"""Small facts about this computer, kept beside the database and not in it: they mean nothing on the next one."""

from pathlib import Path

from django.conf import settings


def read_note(name: str) -> str:
    try:
        return Path(settings.DATA_FOLDER, name).read_text(encoding="utf-8")
    except FileNotFoundError:
        return ""


def write_note(name: str, text: str) -> None:
    if text != read_note(name):
        Path(settings.DATA_FOLDER, name).write_text(text, encoding="utf-8")
