"""Stopping in good order when told to."""

import signal


def stop_on_signals() -> None:
    """Make `kill` work like Ctrl-C.

    A shell makes a script's background jobs ignore SIGINT, and Dagster treats SIGTERM as it finds
    SIGINT treated.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
