"""Opening the engine that the settings name."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dagster_pipeline.engines.duckdb import DuckDBEngine
from dagster_pipeline.engines.protocol import Engine
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.reading import Inputs
from dagster_pipeline.storage.connections import connect, remove_database
from dagster_pipeline.storage.results import attach_results, restore_results, results_file
from dagster_pipeline.storage.work_folder import make_work_folder, running


@contextmanager
def open_engine(
    settings: Settings, *, is_fresh: bool, checked_source: Callable[[], Inputs] | None = None
) -> Iterator[Engine]:
    """Hold the output folder for one run. A fresh one starts without the last run's work tables."""
    make_work_folder(settings)
    with running(settings):
        path = settings.work_folder / "work.duckdb"
        is_fresh = is_fresh or not restore_results(settings)
        if is_fresh:
            remove_database(path)
            remove_database(results_file(settings))
        os.environ["STATUSFLOW_WORK_DATABASE"] = str(path)  # For dbt's profiles.yml.
        with connect(path) as connection:
            # Work files are disposable, and `Drafts` flushes the others itself.
            connection.execute("set fsync_mode = 'none'; create schema if not exists inferred")
            attach_results(connection, settings)
            engine: Engine
            if settings.engine == "spark":
                # Spark is an extra, which need not be installed.
                from dagster_pipeline.engines.spark.engine import SparkEngine

                engine = SparkEngine(connection, settings, is_fresh=is_fresh)
            else:
                engine = DuckDBEngine(connection, checked_source)
            yield engine
