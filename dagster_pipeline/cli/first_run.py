"""Whether `statusflow explore` has to run before it serves, and with which settings."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from dagster_pipeline.cli.run import run_and_summarise
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.fields import DEFAULT_OUT
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.settings.model import PUBLISHED_DATABASE, Settings
from dagster_pipeline.storage.work_folder import remembered


def results_to_explore(file: Path | None, flags: dict[str, Any]) -> Path:
    """The published file, after a run if there has to be one. `file` is the settings file."""
    out = Path(flags["out"] or DEFAULT_OUT)
    if file and not flags["out"]:
        out = load_settings(file, flags).out
    has_settings = any(value not in (None, ()) for name, value in flags.items() if name != "out")
    if not has_settings and (out / PUBLISHED_DATABASE).exists():
        _say_if_outdated(out)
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
    if settings != earlier or _is_on_a_server(settings) or _is_outdated(settings):
        run_and_summarise(settings, is_verbose=False)
    return settings.published_database


def _say_if_outdated(out: Path) -> None:
    with suppress(InputError):  # Results can be explored without their source or its settings.
        settings = load_settings(remembered(out), {"out": out})
        if not _is_on_a_server(settings) and _is_outdated(settings):
            click.echo("These results are older than their source. `statusflow run` renews them.")


def _is_same_source(earlier: Settings, flags: dict[str, Any]) -> bool:
    return not flags["source"] or load_settings(flags=flags).source == earlier.source


def _is_on_a_server(settings: Settings) -> bool:
    """Its rows may then have changed unseen."""
    return not settings.source or "://" in settings.source[0]


def _is_outdated(settings: Settings) -> bool:
    """Whether another version made the results, or a file that they are from has changed since."""
    from dagster_pipeline.explorer.results import run_start
    from dagster_pipeline.sources.files import source_files

    started_at = run_start(settings.published_database)
    if started_at is None:
        return True
    files = [*source_files(settings), *filter(None, [settings.schema_file, settings.lookup])]
    # Unlike the time of the last write, ctime also moves when an older file is put in its place.
    return any(not file.exists() or file.stat().st_ctime >= started_at for file in files)
