"""Ending the runs that were killed, which Dagster would count against its queue for ever."""

import time
from pathlib import Path

import dagster as dg

from dagster_pipeline.storage.work_folder import is_running

# A live run is without the folder's lock only for a moment, next to its first and last events.
_QUIET_SECONDS = 5
_UNFINISHED = dg.RunsFilter(statuses=[dg.DagsterRunStatus.STARTED, dg.DagsterRunStatus.CANCELING])


def end_abandoned_runs(instance: dg.DagsterInstance, work_folder: Path) -> None:
    """`instance` must be the work folder's own, since every run in it is judged by that lock."""
    for run in instance.get_runs(_UNFINISHED):
        latest = instance.get_records_for_run(run.run_id, limit=1, ascending=False).records
        quiet_seconds = time.time() - max((record.timestamp for record in latest), default=0)
        if quiet_seconds > _QUIET_SECONDS and not is_running(work_folder):
            instance.report_run_failed(run, "The run's process was killed before it could finish.")
