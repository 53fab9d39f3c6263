"""A run's progress lines: each stage once, and a further line whenever it has been quiet for long."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

import click
import duckdb

from dagster_pipeline.progress import Progress

_QUIET_SECONDS = 5.0


class TerminalProgress(Progress):
    """Prints to standard error while it is open. It also ends a run that was told to stop."""

    def __init__(
        self, was_told_to_stop: Callable[[], bool], quiet_seconds: float = _QUIET_SECONDS
    ) -> None:
        self._was_told_to_stop = was_told_to_stop
        self._quiet_seconds = quiet_seconds
        self._started = self._printed = time.monotonic()
        self._part = ""
        self._percent_done: Callable[[], float] = lambda: -1
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._fill_silences, daemon=True)

    def __enter__(self) -> "TerminalProgress":
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._closed.set()
        self._thread.join()

    def begin(self, stage: str) -> None:
        """Print its name."""
        self.work_on("")
        self._print(stage)

    def work_on(self, part: str) -> None:
        """Remember it, in case it takes long."""
        if self._was_told_to_stop():
            raise KeyboardInterrupt
        self._part = part

    def watch(self, percent_done: Callable[[], float]) -> None:
        """Ask it whenever a further line is due."""
        self._percent_done = percent_done

    def _fill_silences(self) -> None:
        while not self._closed.wait(self._printed + self._quiet_seconds - time.monotonic()):
            if time.monotonic() >= self._printed + self._quiet_seconds:
                self._print(f"  {self._part or 'still working'}{self._query_share()}")

    def _query_share(self) -> str:
        with suppress(duckdb.ConnectionException):  # The run has just closed its database.
            percent = self._percent_done()
            if percent >= 1:
                return f", query {percent:.0f}% done"
        return ""

    def _print(self, line: str) -> None:
        self._printed = time.monotonic()
        click.echo(f"{self._printed - self._started:5.1f} s  {line}", err=True)
