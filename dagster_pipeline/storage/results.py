"""The file in the work folder in which a run builds what gets published.

dbt puts the public models there (macros/results_database.sql), so publishing is one copy of a file.
"""

import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.connections import attach, remove_database


def results_file(settings: Settings) -> Path:
    """Where it is, from the start of a run until its results are published."""
    return settings.work_folder / "results.duckdb"


def restore_results(settings: Settings) -> bool:
    """Take back what the last run published, for part of a run to build on. False if it is gone."""
    path = results_file(settings)
    if not path.exists() and settings.published_database.is_file():
        partial = path.with_suffix(".partial")
        shutil.copyfile(settings.published_database, partial)
        partial.replace(path)
    return path.exists()


def attach_results(connection: DuckDBPyConnection, settings: Settings) -> None:
    """Open it as `results`. Queries find its tables by their bare names, too."""
    attach(connection, results_file(settings), "results")
    connection.execute("set search_path = 'work.main,results.main'")


def discard_results(connection: DuckDBPyConnection, settings: Settings) -> None:
    """Delete it once it is published, so that no row stays on disk twice."""
    connection.execute("reset search_path; detach results")
    remove_database(results_file(settings))
