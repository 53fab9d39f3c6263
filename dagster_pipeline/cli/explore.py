"""statusflow explore."""

import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from dagster_pipeline.cli.first_run import results_to_explore
from dagster_pipeline.cli.options import SettingsCommand, settings_file
from dagster_pipeline.errors import InputError

_USUAL_PORT = 8321
_ANY_PORT = 0
_LONGEST_REQUEST_BYTES = 1_000_000  # The address holds every filter.


@click.command(cls=SettingsCommand)
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    help=f"Default: {_USUAL_PORT}, or any other if that is taken.",
)
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
def explore(config: str | None, port: int | None, no_open: bool, **flags: Any) -> None:
    """Filter, compare and drill down in a browser, on this machine only.

    It serves the results in --out. Given a source, it runs first unless those are up to date.
    """
    import uvicorn

    from dagster_pipeline.explorer.app import HOST, Explorer

    with _listening(HOST, port) as listener, TemporaryDirectory(prefix="statusflow-") as scratch:
        explorer = Explorer(results_to_explore(settings_file(config), flags), Path(scratch))
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        options = uvicorn.Config(
            explorer.application(),
            log_level="warning",
            http="h11",
            ws="none",
            h11_max_incomplete_event_size=_LONGEST_REQUEST_BYTES,
        )
        server = uvicorn.Server(options)
        for number in (signal.SIGINT, signal.SIGTERM):  # Also before and after it listens for them.
            signal.signal(number, server.handle_exit)
        click.echo(f"The explorer is at {address}. Stop it with Ctrl-C.")
        if not no_open:  # A browser in the terminal would not return.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(sockets=[listener])


def _listening(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, _USUAL_PORT))
    try:
        return socket.create_server((host, port or _ANY_PORT))
    except OSError as error:
        raise InputError(f"Port {port} is not free ({error.strerror}). Choose a --port.") from None
