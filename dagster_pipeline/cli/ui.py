"""statusflow ui."""

import json
import os
import runpy
import socket
import sys
import threading
import time
from pathlib import Path
from typing import Any

import click

from dagster_pipeline.cli.options import SettingsCommand, settings_file
from dagster_pipeline.cli.signals import stop_on_signals
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.fields import DEFAULT_OUT
from dagster_pipeline.settings.loading import load_settings

_HOST = "127.0.0.1"
_WATCH_SECONDS = 5


@click.command(cls=SettingsCommand)
@click.option("--port", type=click.IntRange(1, 65535), default=3000, show_default=True)
def ui(config: str | None, port: int, **flags: Any) -> None:
    """Start Dagster on this machine only: its web UI, and the schedule and sensor.

    Without a source or a settings file, it takes the settings of the last run into --out.
    """
    from dagster_pipeline.orchestration.instance import dagster_home
    from dagster_pipeline.storage.work_folder import make_work_folder, remembered

    file = settings_file(config)
    last_run = remembered(Path(flags["out"] or DEFAULT_OUT))
    if file is None and not flags["source"] and last_run.is_file():
        file = last_run
    settings = load_settings(file, flags)
    if flags["allow_shrink"] or flags["same_source"]:
        raise InputError("--allow-shrink and --same-source confirm one run: use `statusflow run`.")
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        raise InputError(f"Port {port} is not free ({error.strerror}). Choose a --port.") from None
    make_work_folder(settings)
    home = dagster_home(settings)
    # With their paths made absolute. The results stay where Dagster's log of them is.
    values = settings.model_dump(mode="json", by_alias=True)
    given = {name: values[name] for name in flags if flags[name] or name == "out"}
    os.environ.update(
        DAGSTER_HOME=str(home),
        STATUSFLOW_CONFIG=str(file.absolute()) if file else "",
        STATUSFLOW_FLAGS=json.dumps(given),
        # Dagster starts its web server and daemon by name.
        PATH=os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
    )
    click.echo(f"Dagster is starting at http://{_HOST}:{port}. Stop it with Ctrl-C.")
    stop_on_signals()
    _watch_for_abandoned_runs(home, settings.work_folder)
    os.chdir(home)
    sys.argv = ["dagster", "dev", "-m", "dagster_pipeline.code_location"]
    sys.argv += ["--host", _HOST, "--port", str(port), "--log-level", "warning"]
    runpy.run_module("dagster", run_name="__main__")


def _watch_for_abandoned_runs(home: Path, work_folder: Path) -> None:
    import dagster as dg

    from dagster_pipeline.orchestration.abandoned_runs import end_abandoned_runs

    instance = dg.DagsterInstance.from_config(str(home))

    def watch() -> None:
        while True:
            try:
                end_abandoned_runs(instance, work_folder)
            except Exception as error:  # A busy or full disk must not end the watch.
                click.echo(f"Could not look for killed runs: {error}", err=True)
            time.sleep(_WATCH_SECONDS)

    threading.Thread(target=watch, daemon=True).start()
