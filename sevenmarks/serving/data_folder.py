"""Where one installation keeps its database and its secret."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_folder() -> Path:
    folder = Path(os.environ.get("SEVENMARKS_DATA") or user_data_path("SevenMarks", appauthor=False)).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    return folder.resolve()


def stored_secret(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Written aside and renamed, so that a power cut cannot leave half a secret.
        draft = folder / f"secret-key.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(48))
        draft.replace(path)
    return path.read_text().strip()
