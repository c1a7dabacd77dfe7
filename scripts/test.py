"""Install what the tests need, and run them on both databases; or run pytest once with these arguments.

With --long, it also runs the long searches, and repeats on PostgreSQL every test that uses the database.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import environment

# One more than there are cores, since tests of servers and browsers spend much of their time waiting.
WORKERS = min((os.cpu_count() or 1) + 1, 4)
# The first is the same engine without the windows, which the others build for every page even when headless.
BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
BROWSER_PATHS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_browser() -> str | None:
    on_path = (found for name in BROWSER_NAMES if (found := shutil.which(name)))
    installed = (path for path in BROWSER_PATHS if Path(path).exists())
    return os.environ.get("SEVENMARKS_CHROMIUM") or next(on_path, None) or next(installed, None)


def has_postgresql() -> bool:
    return sys.platform != "win32" and bool(
        shutil.which("initdb") or any(Path("/usr/lib").glob("postgresql/*/bin/initdb"))
    )


@dataclass(frozen=True)
class Need:
    package: str
    is_met: Callable[[], object]
    marker: str
    tests: str


NEEDS = (
    Need("chromium", find_browser, "chromium", "the browser tests"),
    Need("pango", environment.has_pango, "pdf", "the PDF tests"),
    Need("poppler", lambda: shutil.which("pdftotext"), "pdf", "the PDF tests"),
    Need("redis", lambda: shutil.which("redis-server"), "redis", "the Celery tests"),
    Need("caddy", lambda: shutil.which("caddy"), "caddy", "the proxy’s test"),
    Need("postgresql", has_postgresql, "postgresql", "the PostgreSQL tests"),
)


def install_needs() -> list[Need]:
    """Gives those still unmet. All at once is quickest, but fails if the system lacks any, so then each is tried."""
    missing = [need.package for need in NEEDS if not need.is_met()]
    environment.install_system_package(*("headless chromium" if name == "chromium" else name for name in missing))
    return [
        need
        for need in NEEDS
        if not (need.is_met() or (environment.install_system_package(need.package) and need.is_met()))
    ]


def pytest_for(*markers: str) -> list[str]:
    return [str(environment.program("python")), "-m", "pytest", "-m", " and ".join(markers)]


def workers(count: int) -> list[str]:
    """They take whole files, in the order that tests/conftest.py gives."""
    return ["--numprocesses", str(count), "--dist", "loadfile", "--no-loadscope-reorder"]


def run_on_both_databases(markers: list[str], variables: dict[str, str], is_long: bool) -> int:
    """Side by side, so that no core is idle. What PostgreSQL's run says is held back until the other is over."""
    on_postgresql = {**variables, "TEST_DATABASE": "postgresql"}
    # With one worker, the long run would still be going on one core after the other had ended.
    repeated = [*pytest_for(*markers), *workers(2)] if is_long else pytest_for(*markers, "both_databases")
    command = [*repeated, "-p", "no:cacheprovider"]
    with tempfile.TemporaryFile() as said:
        with subprocess.Popen(command, cwd=environment.ROOT, env=on_postgresql, stdout=said, stderr=said) as second:
            first = subprocess.run([*pytest_for(*markers), *workers(WORKERS)], cwd=environment.ROOT, env=variables)
        print("On PostgreSQL:", flush=True)
        said.seek(0)
        shutil.copyfileobj(said, sys.stdout.buffer)
    sys.stdout.flush()
    return int(bool(first.returncode or second.returncode))


def main() -> int:
    with ThreadPoolExecutor() as meanwhile:
        installing = meanwhile.submit(install_needs)
        environment.install_dependencies(for_tests=True)
    unmet = installing.result()
    arguments = [each for each in sys.argv[1:] if each != "--long"]
    is_long = "--long" in sys.argv
    left_out = [f"not {need.marker}" for need in unmet] + ["not long_run"] * (not is_long and not arguments)
    variables = {**environment.with_pango_on_the_path(), "SEVENMARKS_CHROMIUM": find_browser() or ""}
    # The tests start dozens of servers, and each would otherwise compile the whole project again.
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    if arguments or not has_postgresql():
        command = [*pytest_for(*left_out), *(arguments or workers(WORKERS))]
        outcome = subprocess.run(command, cwd=environment.ROOT, env=variables).returncode
    else:
        outcome = run_on_both_databases(left_out, variables, is_long)
    for need in unmet:
        print(f"Left out {need.tests}: {need.package} is missing and could not be installed.")
    return outcome or int(bool(unmet and os.environ.get("CI")))


if __name__ == "__main__":
    sys.exit(main())
