"""Install Seven Marks if need be, and run `sevenmarks serve` with these arguments. With --demo, run the demo."""

import os
import signal
import subprocess
import sys

import environment

PANGO_ADVICE = {
    "win32": "install MSYS2 from https://www.msys2.org and run there: pacman -S mingw-w64-x86_64-pango",
    "darwin": "install Homebrew from https://brew.sh and run: brew install pango",
}
PANGO_ADVICE_ON_LINUX = "install Pango; on Debian or Ubuntu: sudo apt-get install libpangoft2-1.0-0 libharfbuzz-subset0"


def main() -> int:
    if environment.install_dependencies(for_tests=False) and not environment.has_pango():
        environment.install_system_package("pango")
    if not environment.has_pango():
        print("Pango is not installed, so documents will open as pages for your browser to print.")
        print(f"For PDF files instead, {PANGO_ADVICE.get(sys.platform, PANGO_ADVICE_ON_LINUX)}", flush=True)
    arguments = [each for each in sys.argv[1:] if each != "--demo"]
    python = str(environment.program("python"))
    command = [python, "-m", "sevenmarks", "demo" if "--demo" in sys.argv else "serve", *arguments]
    if sys.platform != "win32":
        os.execve(python, command, environment.with_pango_on_the_path())
    # Windows cannot replace a process. Ctrl+C reaches the server too, so this one only has to outlast it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command, env=environment.with_pango_on_the_path()).returncode


if __name__ == "__main__":
    sys.exit(main())
