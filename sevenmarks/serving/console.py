"""Stopping cleanly when a console window is closed on Windows, which sends no signal that could be waited on."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

CLOSE, LOG_OFF, SHUT_DOWN = 2, 5, 6


@contextmanager
def stopping_with_the_console(stop: Callable[[], None]) -> Iterator[None]:
    """Windows ends the process as soon as the handler returns, or after five seconds. So it waits for the block."""
    if sys.platform != "win32":
        yield
    else:
        import ctypes

        has_stopped = threading.Event()

        @ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_ulong)
        def handle(event: int) -> bool:
            if event in (CLOSE, LOG_OFF, SHUT_DOWN):
                stop()
                return has_stopped.wait()
            return False

        ctypes.windll.kernel32.SetConsoleCtrlHandler(handle, True)
        _kept_alive.append(handle)
        _ignore_clicks()
        try:
            yield
        finally:
            has_stopped.set()


# Windows calls it from a thread of its own, perhaps after the block has ended.
_kept_alive: list[object] = []

if sys.platform == "win32":
    STANDARD_INPUT, QUICK_EDIT, EXTENDED_FLAGS = -10, 0x40, 0x80

    def _ignore_clicks() -> None:
        """A click in the window would start selecting text, and hold up any thread that then logs a line."""
        import ctypes
        from ctypes import wintypes

        kernel, mode = ctypes.WinDLL("kernel32"), wintypes.DWORD()
        kernel.GetStdHandle.restype = wintypes.HANDLE
        console = wintypes.HANDLE(kernel.GetStdHandle(STANDARD_INPUT))
        if kernel.GetConsoleMode(console, ctypes.byref(mode)):
            kernel.SetConsoleMode(console, mode.value & ~QUICK_EDIT | EXTENDED_FLAGS)
