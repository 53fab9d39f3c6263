"""statusflow run and statusflow demo."""

import atexit
import gc
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from dagster_pipeline.cli.options import SettingsCommand, settings_file
from dagster_pipeline.cli.signals import stoppable
from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.settings.model import Settings

_RARE_COLLECTION = (1_000_000, 20, 100)  # Python's own thresholds start at 700 or 2,000.
_verbose = click.option(
    "--verbose", "-v", is_flag=True, help="Show Dagster's log, and where an error arose."
)


@click.command(cls=SettingsCommand)
@_verbose
def run(config: str | None, verbose: bool, **flags: Any) -> None:
    """Analyse a history of statuses and publish the results.

    Columns named id, from, to, logtime and weight need no flags.
    """
    run_and_summarise(load_settings(settings_file(config), flags), is_verbose=verbose)


@click.command()
@click.option("--out", metavar="DIR", default="statusflow_demo", help="Where the results go.")
@_verbose
def demo(out: str, verbose: bool) -> None:
    """Simulate a year of order fulfilment and analyse it."""
    from dagster_pipeline.storage.work_folder import make_work_folder
    from python_models import simulator

    log, schema = Path(out, "demo_orders.csv"), Path(out, "demo_orders_schema.csv")
    settings = load_settings(
        flags={
            "source": log,
            "out": out,
            "schema": schema,
            "actor": "actor",
            "success": ("Delivered",),
            "customer": "customer",
            "predictors": ("priority",),
            "attributes": ("region", "priority", "carrier"),
            "active": ("Payment review", "Picking", "Shipped"),
            "spans": {
                "payment": {"to": "Paid"},
                "dispatch": {"to": "Shipped"},
                "delivery": {
                    "to": "Delivered",
                    "target": "15 working days",
                    "targets": {"priority": {"Express": "5 working days"}},
                },
            },
        }
    )
    is_earlier_demo = settings.work_folder.is_dir()
    for file in (log, schema):
        if file.exists() and not is_earlier_demo:
            raise InputError(f"The demo would replace {file}. Choose another --out.")
    make_work_folder(settings)
    midnight = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    simulation = simulator.demo(end=midnight, has_carriers=True)
    simulator.with_customers(simulation.log).to_csv(settings.source[0], index=False)
    simulation.schema.to_csv(settings.schema_file, index=False)
    run_and_summarise(settings, is_verbose=verbose)


def run_and_summarise(settings: Settings, *, is_verbose: bool) -> None:
    """Run with progress on the terminal, and print the summary."""
    # dbt and Dagster import millions of objects that live to the end. Looking through them for
    # garbage again and again, and once more at exit, takes a quarter of a small run.
    gc.set_threshold(*_RARE_COLLECTION)
    atexit.register(gc.freeze)
    with stoppable(settings.published_database) as was_told_to_stop:
        _execute(settings, was_told_to_stop, is_verbose=is_verbose)


def _execute(settings: Settings, was_told_to_stop: Callable[[], bool], *, is_verbose: bool) -> None:
    from dagster_pipeline.cli.progress import TerminalProgress
    from dagster_pipeline.orchestration.execution import execute
    from dagster_pipeline.publishing.summary import summary

    try:
        with TerminalProgress(was_told_to_stop) as progress:
            execute(settings, progress=progress, is_verbose=is_verbose)
    except (InputError, RunError):
        raise
    except Exception as error:
        if is_verbose:
            raise
        cause = getattr(error, "user_exception", error)
        raise RunError(
            f"{type(cause).__name__}: {cause}\nRun again with --verbose to see where."
        ) from None
    click.echo("\n" + summary(settings))
