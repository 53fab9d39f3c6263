"""Stopping in good order when told to."""

import atexit
import os
import select
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click


def stop_on_signals() -> None:
    """Make `kill` work like Ctrl-C.

    A shell makes a script's background jobs ignore SIGINT, and Dagster treats SIGTERM as it finds
    SIGINT treated.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


@contextmanager
def stoppable(published: Path) -> Iterator[Callable[[], bool]]:
    """End with one line if a signal stops the work, whatever error a library makes of it.

    Yields a way to ask whether one has come, since Python drops those that land in a finaliser.
    The line says so if the `published` file has been replaced by then.
    """
    earlier_version = _version(published)
    stop_on_signals()
    # Dagster swaps the handlers, but Python writes every signal to this socket all the same.
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.fileno())
    # A thread of dbt's may still be in DuckDB after a stop, and would crash Python's shutdown.
    # Registered now, this runs after the libraries' own clean-up.
    atexit.register(_leave)
    is_stopped = False

    def was_told_to_stop() -> bool:
        return bool(select.select([heard], [], [], 0)[0])

    try:
        yield was_told_to_stop
    except (Exception, KeyboardInterrupt):
        is_stopped = was_told_to_stop()
        if not is_stopped:
            raise
        is_late = _version(published) != earlier_version
        click.echo(
            "Stopped, after the results were published." if is_late else "Stopped.", err=True
        )
        raise SystemExit(1) from None
    finally:
        if not is_stopped:
            atexit.unregister(_leave)
        signal.set_wakeup_fd(-1)
        heard.close()
        told.close()


def _version(file: Path) -> int | None:
    with suppress(OSError):
        return file.stat().st_mtime_ns
    return None


def _leave() -> None:
    os._exit(1)
