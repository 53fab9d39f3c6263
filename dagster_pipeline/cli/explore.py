"""statusflow explore."""

import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from dagster_pipeline.cli.options import SettingsCommand, settings_file
from dagster_pipeline.cli.run import run_and_summarise
from dagster_pipeline.cli.signals import stop_on_signals
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.fields import DEFAULT_OUT
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.settings.model import PUBLISHED_DATABASE, Settings
from dagster_pipeline.storage.work_folder import remembered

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
        explorer = Explorer(_database(settings_file(config), flags), Path(scratch))
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        options = uvicorn.Config(
            explorer.application(),
            log_level="warning",
            http="h11",
            ws="none",
            h11_max_incomplete_event_size=_LONGEST_REQUEST_BYTES,
        )
        stop_on_signals()
        with suppress(KeyboardInterrupt):
            click.echo(f"The explorer is at {address}. Stop it with Ctrl-C.")
            if not no_open:  # A browser in the terminal would not return.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            uvicorn.Server(options).run(sockets=[listener])


def _listening(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, _USUAL_PORT))
    try:
        return socket.create_server((host, port or _ANY_PORT))
    except OSError as error:
        raise InputError(f"Port {port} is not free ({error.strerror}). Choose a --port.") from None


def _database(file: Path | None, flags: dict[str, Any]) -> Path:
    """The published file, after a run if there has to be one."""
    given = {name for name, value in flags.items() if value not in (None, ())}
    is_source_given = bool(given - {"out"})
    out = Path(flags["out"] or DEFAULT_OUT)
    if file and "out" not in given:
        out = load_settings(file, flags).out
    if not is_source_given and (out / PUBLISHED_DATABASE).exists():
        return out / PUBLISHED_DATABASE

    earlier = load_settings(remembered(out)) if remembered(out).is_file() else None
    if file is None and earlier and _is_same_source(earlier, flags):
        file = remembered(out)  # The last run's flags still hold, as for `statusflow ui`.
    if file is None and not flags["source"]:
        raise InputError(
            f"There are no results in {out}. Name a source, or the folder of a run with --out."
        )
    settings = load_settings(file, flags | {"out": out})
    if settings.engine == "spark":
        raise InputError(
            "The explorer needs the tables in DuckDB. After a run on Spark, open report.html."
        )
    if settings != earlier or not _is_up_to_date(settings):
        run_and_summarise(settings, is_verbose=False)
    return settings.published_database


def _is_same_source(earlier: Settings, flags: dict[str, Any]) -> bool:
    return not flags["source"] or load_settings(flags=flags).source == earlier.source


def _is_up_to_date(settings: Settings) -> bool:
    """Whether this version made the results, and no file that they are from has changed since."""
    from dagster_pipeline.explorer.results import run_start
    from dagster_pipeline.sources.files import source_files

    started_at = run_start(settings.published_database)
    if (
        started_at is None or "://" in settings.source[0]
    ):  # A server's rows cannot be seen to change.
        return False
    files = [*source_files(settings), *filter(None, [settings.schema_file, settings.lookup])]
    # Unlike the time of the last write, ctime also moves when an older file is put in its place.
    return all(file.exists() and file.stat().st_ctime < started_at for file in files)
