"""A progress bar that redraws itself in a terminal, and takes a line for each tenth anywhere else."""

from django.core.management.base import OutputWrapper

WIDTH = 30
LINE = 72


class ProgressBar:
    def __init__(self, out: OutputWrapper) -> None:
        self.out = out
        self.shown: object = None

    def __call__(self, doing: str, done: int, of: int) -> None:
        filled = WIDTH * done // max(1, of)
        line = f"[{'#' * filled:-<{WIDTH}}] {done:,}/{of:,} {doing}"
        news = line if self.out.isatty() else (doing, 10 * filled // WIDTH)
        if news != self.shown:
            self.shown = news
            self.out.write(f"\r{line:<{LINE}}" if self.out.isatty() else f"{line}\n", ending="")
            self.out.flush()

    def end(self) -> None:
        if self.out.isatty():
            self.out.write("")
