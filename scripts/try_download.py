"""Unpack a download as a director would, and take an event through entries, a hand, a PDF, a kill and a restart.

It needs only the standard library. With --wine or --bare-root, on Linux, it runs with no network.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.request import ProxyHandler, Request, build_opener

import environment
from download.hosts import BareRoot, Host, Wine

Found = TypeVar("Found")
ADDRESS = "http://127.0.0.1:8042"
TEAMS = [("Ada Peña", "Bo Nguyễn"), ("Cy Cole", "Di Dunn"), ("Ed Eck", "Flo Fry"), ("Gus Gill", "Hal Hart")]
HAND = {"by": "a", "bid": 30, "made": True}


def wait_for(what: str, look: Callable[[], Found | None], seconds: float = 45) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > deadline:
            sys.exit(f"Failed: {what}.")
        time.sleep(0.05)
    return found


def expect(what: str, is_so: object) -> None:
    print(f"{'ok' if is_so else 'FAILED'}: {what}", flush=True)
    if not is_so:
        sys.exit(1)


def fetch(address: str, data: object = None, authorization: str = "") -> bytes:
    headers = {"Content-Type": "application/json", "Authorization": authorization}
    request = Request(address, None if data is None else json.dumps(data).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
        return bytes(reply.read())


class Trial:
    def __init__(self, host: Host) -> None:
        self.host, self.authorization = host, ""

    def api(self, path: str, data: object = None, authorization: str = "") -> Any:
        address = path if "://" in path else f"{ADDRESS}/api/v1/{path}/"
        return json.loads(fetch(address, data, authorization or self.authorization))

    def double_click(self) -> tuple["subprocess.Popen[bytes]", bytes, float]:
        """Gives the first page that the browser is sent to, and the seconds until it had loaded."""
        self.host.opened.unlink(missing_ok=True)
        started, window = time.monotonic(), self.host.start()
        link = wait_for("the browser opens", lambda: self.host.opened.exists() and self.host.opened.read_text().strip())
        return window, fetch(str(link).strip('"')), time.monotonic() - started

    def run(self) -> None:
        window, page, seconds = self.double_click()
        expect(f"the first page opens, after {seconds:.1f} s", b"Create my account" in page)
        again, page, _ = self.double_click()
        expect("a second double-click opens the running copy", again.wait(60) == 0 and b"Create my account" in page)
        expect("the manual is there", b"Checklist for the day" in fetch(f"{ADDRESS}/help/"))
        self.authorization = f"Token {self.host.command('token', 'director').split()[-1]}"
        match = self.enter_and_draw()
        self.send_hands(match, 1)
        self.print_a_pdf()
        self.host.command("backup", self.host.path_of(self.host.top))
        expect("a backup is made", any(self.host.top.glob("*.sqlite3")))
        self.host.kill(window)
        window, _, seconds = self.double_click()
        expect(f"the hand is there after a kill, and {seconds:.1f} s to restart", self.hands_in(match) == 1)
        self.send_hands(match, 2)
        self.host.close_window(window)
        window.wait(30)
        latest = max(self.backups(), key=lambda path: path.stat().st_mtime)
        expect("closing the window leaves the event's own file", (latest.parent / "con_.sevenmarks").exists())
        self.host.command("restore", self.host.path_of(latest))
        window = self.double_click()[0]
        expect("closing the window left a backup with the last hand", self.hands_in(match) == 2)
        self.host.close_window(window)
        window.wait(30)
        said = self.host.log.read_text(encoding="utf-8", errors="replace").lower()
        expect("nothing was warned of", not any(word in said for word in ("warning", "error", "traceback", "harfbuzz")))

    def enter_and_draw(self) -> Any:
        """The event's name is one that Windows keeps for a device."""
        self.api("tournaments", {"name": "Con", "preset": "hallettsville"})
        for team in TEAMS:
            self.api("tournaments/con/entries", {"players": [{"name": name} for name in team]})
        self.api("tournaments/con/advance", {})
        return self.api("tournaments/con/matches")["results"][0]

    def send_hands(self, match: Any, hands: int) -> None:
        key = self.api(f"tournaments/con/entries/{match['a']['entries'][0]}")["key"]
        sheet = {"id": str(uuid.uuid4()), "hands": [HAND] * hands}
        reply = self.api(f"matches/{match['id']}/games/1/sheets", sheet, f"Team {key}")
        expect(f"a phone's hand {hands} is accepted", reply["verdict"] == "accepted")

    def hands_in(self, match: Any) -> int:
        return len(self.api(f"matches/{match['id']}")["games"][0]["hands"])

    def print_a_pdf(self) -> None:
        job = self.api("tournaments/con/documents", {"kind": "score-sheets"})["url"]
        wait_for("the document is made", lambda: self.api(job)["status"] in ("done", "failed"))
        pdf = fetch(self.api(job)["file"] or sys.exit(str(self.api(job))), authorization=self.authorization)
        (environment.ROOT / "dist" / "tried.pdf").write_bytes(pdf)
        expect(
            "score sheets are a PDF in our own typeface, kept as dist/tried.pdf",
            pdf[:5] == b"%PDF-" and b"Atkinson" in pdf and b"DejaVu" not in pdf,
        )

    def backups(self) -> list[Path]:
        return list(self.host.data.glob("backups/sevenmarks-*.sqlite3"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--wine", dest="host", action="store_const", const=Wine, default=Host)
    parser.add_argument("--bare-root", dest="host", action="store_const", const=BareRoot)
    parser.add_argument("--offline", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.host is not Host and not options.offline:
        environment.install_system_package(*(name for name in (*options.host.needs, "ip") if not shutil.which(name)))
        inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "-", sys.executable, *sys.argv, "--offline"]
        os.execvp("unshare", ["unshare", "--map-root-user", "--net", *inside])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        host = options.host(options.archive.resolve(), Path(scratch))
        try:
            Trial(host).run()
        except BaseException:
            print(host.log.read_text(encoding="utf-8", errors="replace"))
            raise
        finally:
            host.clean_up()
    return 0


if __name__ == "__main__":
    sys.exit(main())
