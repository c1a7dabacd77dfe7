"""Run the desk's and the phone's main paths in Firefox and WebKit, on Debian. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

import environment

PROGRAMS = {"firefox-esr": "firefox", "WebKitWebDriver": "webkit", "xvfb-run": "xvfb"}
DRIVERS = environment.VENV / "drivers"


def main() -> int:
    environment.install_dependencies(for_tests=True)
    environment.install_group("browsers")
    environment.install_system_package(*(name for program, name in PROGRAMS.items() if not shutil.which(program)))
    path = f"{DRIVERS / 'bin'}{os.pathsep}{os.environ['PATH']}"
    if not shutil.which("geckodriver", path=path) and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "--quiet", "--yes", "-p", DRIVERS, "-c", "conda-forge", "geckodriver"])
    if missing := [each for each in (*PROGRAMS, "geckodriver") if not shutil.which(each, path=path)]:
        sys.exit(f"Put {', '.join(missing)} on the PATH. Debian has no geckodriver: conda-forge and Mozilla do.")
    pytest = [str(environment.program("python")), "-m", "pytest", "tests/other_browsers/main_paths.py", *sys.argv[1:]]
    variables = {**os.environ, "PATH": path}
    return subprocess.run(["xvfb-run", "--auto-servernum", *pytest], cwd=environment.ROOT, env=variables).returncode


if __name__ == "__main__":
    sys.exit(main())
