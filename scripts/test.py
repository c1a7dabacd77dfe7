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
# In the order that tests/conftest.py gives.
BY_FILE = ("--dist", "loadfile", "--no-loadscope-reorder")
IN_PARALLEL = ("--numprocesses", str(WORKERS), *BY_FILE)
# These try the rules of play, with queries that the others use too.
RULES_OF_PLAY: tuple[str, ...] = ("absences", "moving_on", "pace", "previews", "reseeding", "steps", "tables")
RULES_OF_PLAY += ("timetable", "undoing", "way_to_a_team")
CLOSE_TO_THE_DATABASE = (
    "tests/tournaments/actions",
    "tests/tournaments/queries",
    "tests/tournaments/test_sheets_from_phones.py",
    "tests/printing/test_jobs.py",
    "tests/sevenmarks/hall/test_prospects.py",
    "tests/sevenmarks/statistics",
    "tests/sevenmarks/test_front.py",
    "tests/sevenmarks/test_name_order.py",
    *(f"--ignore=tests/tournaments/actions/test_{name}.py" for name in RULES_OF_PLAY),
)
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


def run_on_both_databases(pytest: list[str], variables: dict[str, str], is_long: bool) -> int:
    """Side by side, so that no core is idle. What PostgreSQL's run says is held back until the other is over."""
    on_postgresql = {**variables, "TEST_DATABASE": "postgresql"}
    with tempfile.TemporaryFile() as said:
        command = [*pytest, "-p", "no:cacheprovider", *([] if is_long else CLOSE_TO_THE_DATABASE)]
        # With one worker, it would still be going on one core after the other run had ended.
        command += ["--numprocesses", "2", *BY_FILE]
        with subprocess.Popen(command, cwd=environment.ROOT, env=on_postgresql, stdout=said, stderr=said) as second:
            first = subprocess.run([*pytest, *IN_PARALLEL], cwd=environment.ROOT, env=variables)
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
    pytest = [str(environment.program("python")), "-m", "pytest", "-m", " and ".join(left_out)]
    if arguments or not has_postgresql():
        outcome = subprocess.run([*pytest, *(arguments or IN_PARALLEL)], cwd=environment.ROOT, env=variables).returncode
    else:
        outcome = run_on_both_databases(pytest, variables, is_long)
    for need in unmet:
        print(f"Left out {need.tests}: {need.package} is missing and could not be installed.")
    return outcome or int(bool(unmet and os.environ.get("CI")))


if __name__ == "__main__":
    sys.exit(main())
