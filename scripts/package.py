"""Build a download that needs no Python, no Pango and no internet, into dist/. Run it on Linux."""

import argparse
import subprocess
import sys

import environment


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=["windows", "macos", "linux"])
    parser.add_argument("--without-pango", action="store_true", help="documents then open in the browser to print")
    options = parser.parse_args()
    environment.install_dependencies(for_tests=False)
    environment.install_group("packaging")
    command = [str(environment.program("python")), "-m", "download.build", options.system]
    return subprocess.run(
        command + ["--without-pango"] * options.without_pango, cwd=environment.ROOT / "scripts"
    ).returncode


if __name__ == "__main__":
    sys.exit(main())
