"""The places where a download is tried: this system, Wine, or a root with nothing but the C library and a shell."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT

# Run by the download's own Python. Windows tells a process that its window is closing by starting this routine in it.
CLOSE_THE_CONSOLE = """
import ctypes, os, psutil, sys
kernel, pointer = ctypes.WinDLL("kernel32"), ctypes.c_void_p
kernel.OpenProcess.restype = pointer
routine = ctypes.cast(ctypes.WinDLL("kernelbase").CtrlRoutine, pointer)
for pid in set(psutil.pids()) - {os.getpid()}:
    process, path = pointer(kernel.OpenProcess(0x1FFFFF, False, pid)), ctypes.create_unicode_buffer(999)
    kernel.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(ctypes.c_ulong(999)))
    if path.value == sys.executable:
        kernel.CreateRemoteThread(process, None, 0, routine, pointer(2), 0, None)
"""


class Host:
    """`opened` is the file where a stand-in for the browser writes the address that it is given."""

    needs: tuple[str, ...] = ()

    def __init__(self, archive: Path, scratch: Path) -> None:
        self.scratch, self.is_windows, home = scratch, archive.suffix == ".zip", scratch / "José Peña"
        shutil.unpack_archive(archive, home / "Dominós de 42")
        (self.top,) = (home / "Dominós de 42").iterdir()
        self.data, self.opened, self.log = home / "data", scratch / "opened", scratch / "log"
        self.windows: list[subprocess.Popen[bytes]] = []
        (temporary := home / "temp").mkdir()
        self.log.touch()
        browser = scratch / ("browser.bat" if sys.platform == "win32" else "xdg-open")
        browser.write_text(
            f"@echo %1> {self.opened}" if sys.platform == "win32" else f'#!/bin/sh\necho "$1" > {self.opened}\n'
        )
        browser.chmod(0o755)
        own = {"SEVENMARKS_DATA": self.path_of(self.data), "TMPDIR": str(temporary), "BROWSER": str(browser)}
        self.variables = {**os.environ, **own, "XDG_CACHE_HOME": str(temporary)}

    def path_of(self, path: Path) -> str:
        return str(path)

    def wrapped(self, program: Path) -> list[str]:
        return [str(program)]

    def start(self) -> "subprocess.Popen[bytes]":
        (launcher,) = self.top.glob("Start Seven Marks*")
        self.windows.append(self._launch(self.wrapped(launcher), self.log))
        return self.windows[-1]

    def _launch(self, command: list[str], log: Path) -> "subprocess.Popen[bytes]":
        """Through a pipe, since Python under Wine cannot start with a file as its output."""
        process = subprocess.Popen(
            command, env=self.variables, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, start_new_session=True
        )

        def copy() -> None:
            with log.open("ab", buffering=0) as file:
                file.writelines(process.stdout or ())

        self.copying = threading.Thread(target=copy, daemon=True)
        self.copying.start()
        return process

    def command(self, *arguments: str) -> str:
        return self._run("sevenmarks.bat" if self.is_windows else "sevenmarks", *arguments)

    def _run(self, name: str, *arguments: str) -> str:
        command = [*self.wrapped(self.top / "program" / name), *arguments]
        (said := self.scratch / "said").write_text("")
        failure = self._launch(command, said).wait(120)
        self.copying.join(2)
        words = said.read_text(errors="replace")
        return words if not failure else sys.exit(f"Failed: {name} {arguments[0]}\n{words}")

    def kill(self, window: "subprocess.Popen[bytes]") -> None:
        """As a power cut would."""
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(window.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError):
                os.killpg(window.pid, signal.SIGKILL)
        window.wait()

    def close_window(self, window: "subprocess.Popen[bytes]") -> None:
        if self.is_windows:
            (script := self.scratch / "close.py").write_text(CLOSE_THE_CONSOLE)
            self._run("python.exe", self.path_of(script))
        elif sys.platform != "win32":
            os.killpg(window.pid, signal.SIGHUP)
            # Its output ends when its last process does.
            self.copying.join(30)

    def clean_up(self) -> None:
        for window in (each for each in self.windows if each.poll() is None):
            self.kill(window)


class Wine(Host):
    """Its own browser launcher is used, which calls xdg-open."""

    LINKER = "x86_64-w64-mingw32-ld"
    needs = ("wine", LINKER)
    # Wine 8 lacks parts of two libraries. Python does without propsys, and the download has Microsoft's ucrtbase.
    OVERRIDES = "mscoree,mshtml,propsys=;ucrtbase=n,b"
    # It also lacks this one of Windows 10, from which Rust takes its random numbers.
    RANDOM_NUMBERS = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"

    def __init__(self, archive: Path, scratch: Path) -> None:
        super().__init__(archive, scratch)
        del self.variables["BROWSER"]
        self.variables |= {"WINEPREFIX": str(scratch / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
        self.variables |= {"PATH": f"{scratch}:{os.environ['PATH']}", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        (scratch / "random.def").write_text(self.RANDOM_NUMBERS)
        # Windows is running before anyone double-clicks.
        (scratch / "wine").mkdir()
        self._wine("wine", "winecfg", "-v", "win10")
        self._wine("wineserver", "--wait")
        if not (library := scratch / "wine/drive_c/windows/system32/bcryptprimitives.dll").exists():
            subprocess.run([self.LINKER, "--shared", "--entry=0", scratch / "random.def", "-o", library], check=True)
        self.variables["WINEDLLOVERRIDES"] = self.OVERRIDES
        self._boot()

    def _wine(self, *command: str) -> None:
        subprocess.run(command, env=self.variables, stdout=DEVNULL, stderr=DEVNULL, timeout=120)

    def _boot(self) -> None:
        self._wine("wineserver", "--persistent")
        self._wine("wine", "cmd", "/c", "exit")

    def path_of(self, path: Path) -> str:
        return "Z:" + str(path).replace("/", "\\")

    def wrapped(self, program: Path) -> list[str]:
        return ["wine", self.path_of(program)]

    def kill(self, window: "subprocess.Popen[bytes]") -> None:
        self.clean_up()
        window.wait(30)
        self._boot()

    def clean_up(self) -> None:
        """Wine's processes leave the launcher's group. They are known by this trial's own prefix."""
        mark = f"WINEPREFIX={self.variables['WINEPREFIX']}\0".encode()
        for variables in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if mark in variables.read_bytes():
                    os.kill(int(variables.parent.name), signal.SIGKILL)


class BareRoot(Host):
    needs = ("bwrap",)
    C_LIBRARY = (
        "libc.so.6",
        "libm.so.6",
        "libdl.so.2",
        "libpthread.so.0",
        "librt.so.1",
        "libutil.so.1",
        "libresolv.so.2",
    )

    def wrapped(self, program: Path) -> list[str]:
        files = ["/bin/sh", "/lib64/ld-linux-x86-64.so.2", *(f"/lib/x86_64-linux-gnu/{it}" for it in self.C_LIBRARY)]
        given = [part for file in files for part in ("--ro-bind", os.path.realpath(file), file)]
        return ["bwrap", *given, "--dev", "/dev", "--proc", "/proc", "--bind", *[str(self.scratch)] * 2, str(program)]
