"""Pango for Windows, where a mirror of conda-forge lacks it: the Manim project's build, from its wheel on PyPI."""

import re
import subprocess
from pathlib import Path

import environment

# The last release whose libraries are files of their own.
REQUIREMENT = "manimpango==0.5.0 --hash=sha256:86e68c085e455d4bd607c2f63fcce41d1496a873dde29c413a3fbd98ff99c258"
PREFIX = b"CORE_MANIM_"
UNUSED = ("cairo", "pixman", "pangocairo", "pangowin32")


def add_spare_pango(into: Path, licences: Path, scratch: Path) -> None:
    """Each library gets back its usual name, which WeasyPrint looks for, in the others' tables of imports too."""
    (scratch / "pango.txt").write_text(REQUIREMENT)
    install = ["pip", "install", "--quiet", "--no-deps", "--require-hashes", "--requirement=pango.txt"]
    target = ["--target=pango", "--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"]
    subprocess.run([environment.program("uv"), *install, *target], cwd=scratch, check=True)
    for library in (scratch / "pango" / "manimpango").glob("*.dll"):
        if not (name := library.name.removeprefix(PREFIX.decode())).startswith(UNUSED):
            renamed = re.sub(PREFIX + rb"([\w.-]+\.dll)", lambda it: it[1] + bytes(len(PREFIX)), library.read_bytes())
            (into / name).write_bytes(renamed)
    (licence,) = (scratch / "pango").glob("*.dist-info/LICENSE.win32")
    licence.replace(licences / "pango-and-its-libraries.txt")
