"""Installed outside the checkout, it plays and prints."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tests.support.events import Event
from tests.support.server import Server
from tests.support.workers import wait_until

ROOT = Path(__file__).parents[2]
UV = Path(sysconfig.get_path("scripts"), "uv")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def from_a_wheel(folder):
    run(UV, "build", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def from_a_git_url(folder):
    """Of the files as they are now, committed or not."""
    clone = shutil.copytree(ROOT, folder / "clone", ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "dist"))
    for command in ("init", "add .", "-c user.name=Test -c user.email=test@example.com commit -m Test"):
        run("git", *command.split(), cwd=clone)
    return f"git+{clone.as_uri()}"


@pytest.mark.pdf
@pytest.mark.parametrize("source", [from_a_wheel, pytest.param(from_a_git_url, marks=pytest.mark.long_run)])
def test_it_plays_and_prints(tmp_path, source):
    run(UV, "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", "-o", tmp_path / "pins.txt", cwd=ROOT)
    run(UV, "venv", "--python", sys.executable, "installed", cwd=tmp_path)
    run(UV, "pip", "install", "--python", "installed", "--constraint", "pins.txt", source(tmp_path), cwd=tmp_path)
    with Server(tmp_path, program=[tmp_path / "installed" / "bin" / "sevenmarks"]) as server:
        event = Event(server.organiser(), teams=4).finish()
        job = urlsplit(event.do("documents", {"kind": "bracket", "stage": "championship"})["url"]).path
        file = urlsplit(wait_until(lambda: event.api.get(job).get("file"))).path
        assert event.api.send("GET", file).body[:5] == b"%PDF-"
        with urlopen(f"http://127.0.0.1:{server.port}/e/{event.slug}/") as page:
            assert b"Champions" in page.read()
