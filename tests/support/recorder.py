"""The history's own part of a run, without the analyses: load, record with dbt, and store."""

import os
from datetime import datetime, timedelta

import duckdb

from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.storage.files import Drafts
from dagster_pipeline.storage.history import database as history
from tests.support.models import build_all

NODES = [
    "model.statusflow.int_checked_rows",
    "model.statusflow.int_row_faults",
    "model.statusflow.int_usual_dates",
    "model.statusflow.int_stray_times",
    "model.statusflow.int_source_rows",
    "model.statusflow.int_live_rows",
    "snapshot.statusflow.recorded_statuses",
    "model.statusflow.int_process_rows",
    "model.statusflow.int_passed_objects",
    "model.statusflow.int_recorded_changes",
]
CHANGES = """
    select object_id, case when not is_deleted then status end
    from int_recorded_changes order by recorded_at
"""


def table(statuses, header="id,status", rest=""):
    """The text of an extract, from statuses by id."""
    return "".join(
        [f"{header}\n", *(f"{key},{status}{rest}\n" for key, status in statuses.items())]
    )


class Recorder:
    def __init__(self, folder):
        self.folder, self.clock = folder, datetime(2030, 1, 1)
        self.history = folder / "out" / "history.duckdb"

    def load(self, text, name="tickets.csv", **flags):
        """Only load and check the source. Returns the key of its records."""
        return self._run(
            text, name, flags, lambda work, _: work.query("select source_key from raw.run")[0][0]
        )

    def read(self, text, name="log.csv", **flags):
        """A run on a log. Returns the key of its records."""

        def store(work, settings):
            self._store(work, settings)
            return work.query("select source_key from raw.run")[0][0]

        return self._run(text, name, {"shape": "events", **flags}, store)

    def record(self, text, name="tickets.csv", before_commit=None, **flags):
        """A run on a live table. Returns each object's statuses in turn, with None for a delete."""

        def record(work, settings):
            build_all(work, settings, NODES)
            self._store(work, settings, before_commit)
            paths = {}
            for key, status in work.query(CHANGES):
                paths.setdefault(key, []).append(status)
            return paths

        return self._run(text, name, flags, record)

    def stored(self, query):
        with duckdb.connect(self.history, read_only=True) as connection:
            return connection.sql(query).fetchall()

    def _run(self, text, name, flags, then):
        """With no text, the file is read as it is."""
        self.clock += timedelta(days=1)
        path = self.folder / name
        if text is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            os.utime(path, (self.clock.timestamp(),) * 2)
        flags = {"source": path, "out": self.history.parent, "shape": "current", **flags}
        settings = load_settings(flags=flags)
        with open_engine(settings, is_fresh=True) as work:
            work.load(settings, run_id=f"run {self.clock}", clock=self.clock)
            return then(work, settings)

    def _store(self, work, settings, before_commit=None):
        work.connection.execute("""
            create or replace table hist_forecast_record as from raw.past_forecasts;
            create or replace table hist_run_figures as
            select run_id, started_at, source_key, source_row_count from raw.run
        """)
        with Drafts() as drafts:
            history.store(work.connection, settings, drafts)
            drafts.finish()
            if before_commit:
                before_commit()
            drafts.commit()
