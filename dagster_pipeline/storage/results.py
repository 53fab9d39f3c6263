"""The file in the work folder in which a run builds what gets published.

dbt puts the public models there (macros/results_database.sql), so publishing copies no rows.
"""

import shutil
from pathlib import Path

from duckdb import DuckDBPyConnection

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.connections import attach


def results_file(settings: Settings) -> Path:
    """Where it is, from the start of a run until its results are published."""
    return settings.work_folder / "results.duckdb"


def restore_results(settings: Settings) -> bool:
    """Take back what the last run published, for part of a run to build on. False if it is gone."""
    path, published = results_file(settings), settings.published_database
    # A run that was killed just after publishing leaves two names for the published file.
    if published.is_file() and (not path.exists() or path.samefile(published)):
        partial = path.with_suffix(".partial")
        shutil.copyfile(published, partial)
        partial.replace(path)
    return path.exists()


def attach_results(connection: DuckDBPyConnection, settings: Settings) -> None:
    """Open it as `results`. Queries find its tables by their bare names, too."""
    attach(connection, results_file(settings), "results")
    connection.execute("set search_path = 'work.main,results.main'")


def close_results(connection: DuckDBPyConnection) -> None:
    """Leave all of it in its one file."""
    connection.execute("reset search_path; checkpoint results; detach results")
