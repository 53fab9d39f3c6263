"""statusflow ui."""

import os
import signal
import socket
import sys
from pathlib import Path
from typing import Any

import click

from dagster_pipeline.cli.options import settings_from, settings_options
from dagster_pipeline.errors import InputError

_HOST = "127.0.0.1"


@click.command()
@settings_options
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
def ui(config: str | None, port: int, **flags: Any) -> None:
    """Start Dagster on this machine only: its web UI, and the schedule and sensor.

    Without a source or a settings file, it takes the settings of the last run into --out.
    """
    from dagster_pipeline.settings import SETTINGS_FILE, Settings
    from dagster_pipeline.workspace import dagster_home, make_work_folder, remembered

    last_run = remembered(Path(flags["out"] or Settings.model_fields["out"].default))
    is_described = config or flags["source"] or SETTINGS_FILE.is_file()
    settings = settings_from(config if is_described or not last_run.is_file() else last_run, flags)
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise InputError(f"Port {port} is not free ({error.strerror}). Choose a --port.") from None
    make_work_folder(settings)
    home = dagster_home(settings)
    (home / "settings.yml").write_text(settings.to_yaml(), encoding="utf-8")
    environment = os.environ | {
        "DAGSTER_HOME": str(home),
        "STATUSFLOW_CONFIG": str(home / "settings.yml"),
        # Dagster starts its web server and daemon by name.
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
    }
    click.echo(f"Dagster is starting at http://{_HOST}:{port}. Stop it with Ctrl-C.")
    # A shell makes background jobs ignore SIGINT, and Dagster would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.chdir(home)
    command = ["-m", "dagster", "dev", "-m", "dagster_pipeline.code_location"]
    options = ["--host", _HOST, "--port", str(port), "--log-level", "warning"]
    os.execve(sys.executable, [sys.executable, *command, *options], environment)
