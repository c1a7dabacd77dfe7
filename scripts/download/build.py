"""Putting one download together."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import environment

from download import runtime
from download.spare_pango import add_spare_pango
from download.systems import LINUX, PYTHON, SYSTEMS, WINDOWS, System

HERE, DIST = Path(__file__).parent, environment.ROOT / "dist"
MOST_MEGABYTES = 120
# Django REST framework loads it if it is there, which slows every start.
FOR_SERVERS = ("psycopg", "psycopg-binary", "psycopg-pool")
# Each is one module of Python, which works without the compiled part beside it.
LINUX_WHEELS_ONLY = ("rcssmin", "rjsmin")
# Under the program's folder, and under Python's library. Every file is also one more for Windows to unzip and scan.
UNUSED = """
    include libs share etc man Tools Scripts compiler_compat lib/pkgconfig lib/cmake lib/girepository-1.0
    Library/include Library/lib Library/share Library/etc Library/bin/*.exe **/*.pdb **/*.a **/__pycache__
"""
UNUSED_PYTHON = """
    test idlelib tkinter turtledemo ensurepip lib2to3 pydoc_data site-packages/bin site-packages/numpy/**/tests
    site-packages/django/contrib/admin/static site-packages/django/contrib/gis site-packages/pyphen/dictionaries/*.dic
    site-packages/**/*.pyi site-packages/**/*.po site-packages/**/*.mo
"""


def build(system: System, *, with_pango: bool) -> Path:
    version = tomllib.loads((environment.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        top = scratch / f"Seven Marks {version}"
        program, licences = top / "program", top / "licences"
        _add_runtime(system, program, licences, scratch, with_pango)
        _add_wheels(system, program / system.library / "site-packages", licences, scratch)
        for folder, patterns in ((program, UNUSED), (program / system.library, UNUSED_PYTHON)):
            for path in [path for pattern in patterns.split() for path in folder.glob(pattern)]:
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(missing_ok=True)
        _add_ready_made(program / system.library / "site-packages" / "sevenmarks" / "ready-made", scratch / "data")
        _compile(program / system.library, scratch)
        _add_launchers(system, top)
        name = DIST / f"seven-marks-{version}-{system.name}"
        return Path(shutil.make_archive(str(name), system.archive, scratch, top.name, owner="root", group="root"))


def _add_runtime(system: System, program: Path, licences: Path, scratch: Path, with_pango: bool) -> None:
    found = runtime.find_packages(system, runtime.PYTHON_AND_SQLITE + runtime.PANGO * with_pango)
    takes_spare = not found and with_pango and system is WINDOWS
    if takes_spare:
        print("This conda-forge has no Pango for Windows, so ManimPango's build of it is used.", flush=True)
        found = runtime.find_packages(system, runtime.PYTHON_AND_SQLITE + runtime.PANGO[1:])
    if not found:
        wanted = "Python, SQLite and Pango. Try --without-pango" if with_pango else "Python and SQLite"
        sys.exit(f"This conda-forge has no {system.conda_platform} builds of {wanted}.")
    runtime.unpack(found, program, licences, scratch / "packages")
    if takes_spare:
        add_spare_pango(program / "Library" / "bin", licences, scratch)


def _add_wheels(system: System, site: Path, licences: Path, scratch: Path) -> None:
    def uv(*arguments: str | Path) -> None:
        variables = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": system.oldest.get("__osx", "")}
        command = [environment.program("uv"), *arguments, "--quiet"]
        subprocess.run(command, cwd=environment.ROOT, env=variables, check=True)

    export = ["export", "--frozen", "--no-dev", "--no-emit-project", "--output-file"]
    uv(*export, scratch / "locked.txt", *(f"--no-emit-package={name}" for name in LINUX_WHEELS_ONLY + FOR_SERVERS))
    uv(*export, scratch / "linux.txt", *(f"--only-emit-package={name}" for name in LINUX_WHEELS_ONLY))
    uv("build", "--wheel", "--out-dir", scratch)
    install: list[str | Path] = ["pip", "install", "--target", site, "--no-deps", "--only-binary=:all:"]
    install += ["--link-mode=copy", "--python-version", PYTHON, "--python-platform"]
    uv(*install, LINUX.wheel_platform, "--require-hashes", "--requirement", scratch / "linux.txt")
    for compiled in site.glob("*.so"):
        compiled.unlink()
    uv(*install, system.wheel_platform, "--require-hashes", "--requirement", scratch / "locked.txt")
    uv(*install, system.wheel_platform, *scratch.glob("sevenmarks-*.whl"))
    next(site.glob("sevenmarks-*.dist-info")).joinpath("direct_url.json").unlink(missing_ok=True)
    for info in site.glob("*.dist-info"):
        texts = [
            path for path in info.rglob("*") if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING"))
        ]
        (own := licences / info.stem).mkdir()
        for text in texts or [info / "METADATA"]:
            shutil.copy(text, own / "-".join(text.relative_to(info).parts[-2:]))


def _add_ready_made(folder: Path, data: Path) -> None:
    variables = {name: value for name, value in os.environ.items() if not name.endswith(("DATABASE_URL", "REDIS_URL"))}
    folder.mkdir()
    for command in (["migrate"], ["backup", folder / "empty.sqlite3"], ["collectstatic", "--no-input"]):
        run = [environment.program("sevenmarks"), *command]
        subprocess.run(run, env=variables | {"SEVENMARKS_DATA": str(data)}, stdout=subprocess.DEVNULL, check=True)
    shutil.copytree(data / "static", folder / "static")


def _compile(library: Path, scratch: Path) -> None:
    """With the same Python, built for this machine. Unzipping changes files' times, so those are not looked at."""
    own = scratch / "own-python"
    runtime.unpack(
        runtime.find_packages(LINUX, runtime.PYTHON_AND_SQLITE) or [], own, own / "licences", own / "packages"
    )
    options = ["-q", "-j", "0", "--invalidation-mode", "unchecked-hash", "-s", str(library)]
    subprocess.run([own / "bin" / "python3", "-I", "-W", "ignore", "-m", "compileall", *options, library], check=True)


def _add_launchers(system: System, top: Path) -> None:
    for source, name in system.launchers.items():
        shutil.copy(HERE / source, top / name)
    shutil.copy(HERE / "Read me.txt", top)
    fonts = (HERE / "fonts.conf").read_text().format(system_fonts=system.system_fonts, cache=system.font_cache)
    (top / "program" / "fonts.conf").write_text(fonts)


def main() -> int:
    made = build(SYSTEMS[sys.argv[1]], with_pango="--without-pango" not in sys.argv)
    megabytes = made.stat().st_size / 10**6
    print(f"Made {made.relative_to(environment.ROOT)}, {megabytes:.0f} MB.")
    if made.suffix == ".zip" and megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over the {MOST_MEGABYTES} MB that it may be.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
