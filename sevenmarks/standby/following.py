"""The standby's side: keeping the copy, and taking over with it."""

import json
import os
import subprocess
import sys
import threading
import time
import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode

from django.conf import settings
from django.utils import timezone

from sevenmarks.backups.files import put_back, written_whole
from sevenmarks.backups.folders import name_for, own_folder
from sevenmarks.standby.calls import NoAnswer, Refused, call
from sevenmarks.standby.images import page_sums, patched
from sevenmarks.web import pairing
from sevenmarks.web.pairing import Role
from tournaments.actions.standing_by import record_takeover
from tournaments.refusals import Conflict

_copying = threading.RLock()
# The copy as it was last written, and the other laptop's word for that state.
_image, _state = b"", ""


def copy_file() -> Path:
    return Path(settings.DATA_FOLDER, "standby.sqlite3")


def _key_file() -> Path:
    return Path(settings.DATA_FOLDER, "standby-secret-key")


def start_following(peer: str, code: str, port: int) -> None:
    """Nothing changes unless a first whole copy arrives."""
    global _image, _state
    with _copying:
        _image, _state = b"", ""
        _fetch(peer, code, port)
        pairing.change(role=Role.FOLLOWING, peer=peer, code=code)


def keep_up(port: int) -> None:
    with _copying:
        if (state := pairing.current()).role == Role.FOLLOWING:
            try:
                _fetch(state.peer, state.code, port)
            except NoAnswer as error:
                pairing.contact.trouble = str(error)


def _fetch(peer: str, code: str, port: int, is_last: bool = False) -> None:
    global _image, _state
    asked_at = time.monotonic()
    query = urlencode({"port": port, "version": version("sevenmarks"), "state": _state, "is_last": "1" * is_last})
    head, _, pages = call(peer, code, "copy", page_sums(_image).tobytes(), query).partition(b"\n")
    try:
        said = json.loads(head)
        image = patched(_image, pages=pages, **said["difference"]) if said["difference"] else _image
        if image is None:
            raise ValueError
        if image is not _image:
            for path, content in ((copy_file(), image), (_key_file(), said["secret_key"].encode())):
                if path == copy_file() or not path.exists() or path.read_bytes() != content:
                    with written_whole(path) as draft:
                        draft.write_bytes(content)
        _image, _state = image, said["state"]
        pairing.change(epoch=said["epoch"], origins=said["origins"])
    except (ValueError, LookupError, TypeError, zlib.error):
        _image, _state = b"", ""
        raise NoAnswer("The copy arrived damaged, and is being fetched afresh.") from None
    except OSError as error:
        raise NoAnswer(f"The copy cannot be stored: {error.strerror}.") from None
    pairing.contact.at, pairing.contact.trouble = asked_at, ""


def stop_following() -> Path | None:
    """If the other laptop is not answering, the copy may be the only one. Gives where it is then kept."""
    with _copying:
        is_needed = copy_file().exists() and not pairing.contact.is_current
        kept = copy_file().replace(own_folder() / name_for(timezone.now(), "standby-copy")) if is_needed else None
        pairing.change(role=Role.ALONE, peer="", code="", origins=[])
        for path in (copy_file(), _key_file()):
            path.unlink(missing_ok=True)
    return kept


def take_over(port: int) -> None:
    """A first laptop that still answers steps down before its last copy is taken. The server then starts afresh."""
    with _copying:
        if (state := pairing.current()).role != Role.FOLLOWING:
            return
        if not copy_file().exists():
            raise Conflict("no_copy", "There is no copy to take over with.")
        try:
            _fetch(state.peer, state.code, port, is_last=True)
        except Refused:
            detail = "The other laptop is still in charge, and this is no longer its standby."
            raise Conflict("still_in_charge", f"{detail} Pair them again, or switch that one off first.") from None
        except NoAnswer:
            pass  # Which is what a standby is for.
        pairing.change(role=Role.TAKING_OVER)


def start_afresh() -> None:
    """Nothing that this process remembers, nor its secret key, is true of the copy."""
    _adopt_secret_key()
    command = [sys.executable, "-m", "sevenmarks", *sys.argv[1:]]
    sys.stdout.flush()
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def _adopt_secret_key() -> None:
    with suppress(FileNotFoundError):
        settings.SECRET_KEY = _key_file().read_text()
        _key_file().replace(_key_file().with_name("secret-key"))


def put_copy_in_place() -> bool:
    """As the server starts. It can be cut short at any point, and run again."""
    if pairing.current().role != Role.TAKING_OVER:
        return False
    _adopt_secret_key()
    put_back(copy_file(), present_kept_as=own_folder() / name_for(timezone.now(), "before-takeover"))
    return True


def announce_takeover() -> None:
    state = pairing.current()
    revisions = record_takeover(state.origins)
    pairing.change(
        role=Role.LEADING, epoch=state.epoch + 1, peer="", code="", former_code=state.code, revisions=revisions
    )
    copy_file().unlink()
