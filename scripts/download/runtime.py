"""Python, SQLite and Pango, from conda-forge."""

import asyncio
import shutil
from collections.abc import Sequence
from pathlib import Path

from rattler import BuildString, Client, GenericVirtualPackage, PackageName, RepoDataRecord, Subdir, Version, solve
from rattler.exceptions import SolverError
from rattler.package_streaming import download_and_extract

from download.systems import PYTHON, System

# Before 3.51.3, a checkpoint can lose a commit.
PYTHON_AND_SQLITE = [f"python {PYTHON}.* *_cpython", "libsqlite >=3.51.3"]
PANGO = ["pango", "font-ttf-dejavu-sans-mono"]
# Packages that others ask for, and that nothing here loads.
UNUSED = ("tk", "pip", "ld_impl", "font-ttf-ubuntu", "font-ttf-inconsolata", "font-ttf-source")


def find_packages(system: System, specs: Sequence[str]) -> list[RepoDataRecord] | None:
    """None if the channel does not have them all."""
    oldest = [
        GenericVirtualPackage(PackageName(name), Version(at), BuildString("0")) for name, at in system.oldest.items()
    ]
    try:
        found = asyncio.run(
            solve(["conda-forge"], specs, platforms=[Subdir(system.conda_platform), "noarch"], virtual_packages=oldest)
        )
    except SolverError:
        return None
    return [each for each in found if not each.name.normalized.startswith(UNUSED)]


def unpack(packages: Sequence[RepoDataRecord], into: Path, licences: Path, scratch: Path) -> None:
    """As they were published. Installing would write this folder's path into them, and spoil a Mac's signatures."""

    async def fetch() -> None:
        client = Client()
        await asyncio.gather(
            *(download_and_extract(client, it.url, scratch / it.file_name, it.sha256) for it in packages)
        )

    asyncio.run(fetch())
    for package in packages:
        folder = scratch / package.file_name
        own = licences / f"{package.name.normalized}-{package.version}"
        if (texts := folder / "info" / "licenses").exists():
            shutil.copytree(texts, own)
        own.mkdir(parents=True, exist_ok=True)
        source = f"Licence: {package.license}\nSource: https://github.com/conda-forge, {package.file_name}\n"
        (own / "ABOUT.txt").write_text(source, encoding="utf-8")
        shutil.rmtree(folder / "info")
        shutil.copytree(folder, into, symlinks=True, dirs_exist_ok=True)
