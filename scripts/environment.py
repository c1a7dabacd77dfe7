"""Setting up .venv and system packages, with nothing but the standard library."""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
OLDEST_PYTHON = (3, 11)
UV = "uv>=0.8"
HOMEBREW_LIBRARIES = ("/opt/homebrew/lib", "/usr/local/lib")
MSYS2_LIBRARIES = (r"C:\msys64\mingw64\bin", r"C:\msys64\ucrt64\bin")
# Each package manager's install command, and its name for each thing that we need.
PACKAGE_MANAGERS = {
    "apt-get": (
        ["apt-get", "install", "-y", "-qq", "--no-install-recommends"],
        {
            "pango": ["libpango-1.0-0", "libpangoft2-1.0-0", "libharfbuzz-subset0", "fonts-dejavu-core"],
            "chromium": ["chromium"],
            "headless chromium": ["chromium-headless-shell"],
            "poppler": ["poppler-utils"],
            "redis": ["redis-server"],
            "caddy": ["caddy"],
            "postgresql": ["postgresql"],
            "node": ["nodejs", "npm"],
            "venv": ["python3-venv"],
            "firefox": ["firefox-esr"],
            "webkit": ["webkit2gtk-driver"],
            "xvfb": ["xvfb", "xauth"],
            "wine": ["wine", "wine64"],
            "x86_64-w64-mingw32-ld": ["binutils-mingw-w64-x86-64"],
            "bwrap": ["bubblewrap"],
            "ip": ["iproute2"],
        },
    ),
    "dnf": (
        ["dnf", "install", "-y"],
        {
            "pango": ["pango"],
            "chromium": ["chromium"],
            "poppler": ["poppler-utils"],
            "redis": ["redis"],
            "caddy": ["caddy"],
            "postgresql": ["postgresql-server"],
            "node": ["nodejs", "npm"],
        },
    ),
    "brew": (["brew", "install"], {name: [name] for name in ("pango", "poppler", "redis", "caddy", "node")}),
}
_one_installation_at_a_time = threading.Lock()


def program(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if sys.platform == "win32" else VENV / "bin" / name


def install_dependencies(for_tests: bool) -> bool:
    """Gives whether there was anything to do. When there is not, it touches no network."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Seven Marks needs Python 3.11 or later. Get it from https://www.python.org/downloads/")
    stamp = VENV / ("installed-for-tests" if for_tests else "installed")
    # The folder's own path is included because a virtual environment stops working when it is moved.
    wanted = hashlib.sha256((ROOT / "uv.lock").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted and program("python").exists():
        return False
    print("Installing Seven Marks. This needs the internet, this once.", flush=True)
    if not _venv_is_usable():
        _create_venv()
    sync = [str(program("uv")), "sync", "--quiet", "--frozen", "--inexact", "--compile-bytecode"]
    sync += ["--python", str(program("python"))]
    for command in (
        [] if program("uv").exists() else [str(program("python")), "-m", "pip", "install", "--quiet", UV],
        [*sync, *([] if for_tests else ["--no-dev"])],
    ):
        if (
            command
            and subprocess.run(command, cwd=ROOT, env={**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}).returncode
        ):
            sys.exit("The installation failed; the lines above say why. Check the internet connection and try again.")
    for each in {stamp, VENV / "installed"}:
        each.write_text(wanted)
    return True


def install_group(name: str) -> None:
    """One of pyproject.toml's dependency groups, beside what is installed already."""
    sync = [str(program("uv")), "sync", "--quiet", "--frozen", "--inexact", "--no-dev", "--group", name]
    subprocess.run(sync, cwd=ROOT, env={**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}, check=True)


def _venv_is_usable() -> bool:
    place = VENV / "made-in"
    return program("python").exists() and place.exists() and place.read_bytes() == bytes(ROOT)


def _create_venv() -> None:
    create = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    # Debian and Ubuntu ship Python without the part that makes virtual environments.
    if subprocess.run(create).returncode and not (
        install_system_package("venv") and subprocess.run(create).returncode == 0
    ):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu: sudo apt-get install python3-venv")
    (VENV / "made-in").write_bytes(bytes(ROOT))


def install_system_package(*wanted: str) -> bool:
    """Those that this system's manager has, in one go, and only where no password has to be asked for."""
    manager = next((each for each in PACKAGE_MANAGERS if shutil.which(each)), None)
    if manager is None:
        return False
    install, packages = PACKAGE_MANAGERS[manager]
    names = [name for name in wanted if name in packages]
    if not names:
        return False
    prefix: Sequence[str] = []
    if manager != "brew" and sys.platform != "win32" and os.geteuid() != 0:
        prefix = ["sudo", "-n"]
        if not shutil.which("sudo") or subprocess.run([*prefix, "true"], capture_output=True).returncode:
            return False
    print(f"Installing {', '.join(names)} with {manager}.", flush=True)
    unattended = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    command = [*prefix, *install, *(package for name in names for package in packages[name])]
    with _one_installation_at_a_time:
        if manager == "apt-get":
            subprocess.run([*prefix, "apt-get", "update", "-qq"], env=unattended)
        return subprocess.run(command, env=unattended, stdout=subprocess.DEVNULL).returncode == 0


def has_pango() -> bool:
    if sys.platform == "win32":
        return any(Path(folder, "libpangoft2-1.0-0.dll").exists() for folder in MSYS2_LIBRARIES)
    if sys.platform == "darwin":
        return any(Path(folder, "libpangoft2-1.0.dylib").exists() for folder in HOMEBREW_LIBRARIES)
    return ctypes.util.find_library("pangoft2-1.0") is not None


def with_pango_on_the_path() -> dict[str, str]:
    """The environment for the product: neither Homebrew's libraries nor MSYS2's are found by default."""
    environment = dict(os.environ)
    if sys.platform == "darwin":
        environment.setdefault("DYLD_FALLBACK_LIBRARY_PATH", ":".join((*HOMEBREW_LIBRARIES, "/usr/lib")))
    if sys.platform == "win32":
        environment.setdefault("WEASYPRINT_DLL_DIRECTORIES", ";".join(MSYS2_LIBRARIES))
    return environment
