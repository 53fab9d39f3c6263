"""Running statusflow as a user would, for tests and benchmarks."""

import shutil
import socket
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from dagster_pipeline.orchestration.execution import execute
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.connections import connect

REPOSITORY = Path(__file__).resolve().parents[2]
PUBLIC_DATA = REPOSITORY.parent / "shared" / "data"
POSTGRES_PASSWORD = "only-for-tests"
COMMAND = [sys.executable, "-m", "dagster_pipeline"]

_CASES = {"id": "case_id", "status": "activity", "time": "timestamp"}
REAL_LOGS = {
    "servicenow_incidents": {
        "id": "number",
        "status": "ident_state",
        "time": "sys_updated_at",
        "order": "sys_mod_count",
    },
    "aea_jira": {"id": "ticket", "status": "Status", "time": "As.Of.Date"},
    "helpdesk": {"id": "Case ID", "status": "Activity", "time": "Complete Timestamp"},
    "bpi2012_a": _CASES | {"order": "seq"},
    "sepsis": _CASES,
}
EVENT_LOGS = REAL_LOGS | {
    "bpi2013_incidents": {"id": "sr_number", "status": "sub_status", "time": "changed_at"},
    "bpi2013_closed_problems": _CASES,
    "bpi2020_prepaid": _CASES,
    "bpi2020_international": _CASES,
    "road_fines_sample": _CASES,
}


@dataclass(frozen=True)
class Results:
    settings: Settings

    @property
    def source(self):
        return Path(self.settings.source[0])

    def copied_to(self, folder):
        """A copy of the output folder, work files and all, that a test may spoil."""
        shutil.copytree(self.settings.out, folder / "out")
        return Results(self.settings.model_copy(update={"out": folder / "out", "parquet": None}))

    def rows(self, query, *parameters):
        with connect(self.settings.published_database, read_only=True) as connection:
            return connection.execute(query, parameters).fetchall()

    def frame(self, query, *parameters):
        with connect(self.settings.published_database, read_only=True) as connection:
            return connection.execute(query, parameters).df()

    def value(self, query, *parameters):
        [(value,)] = self.rows(query, *parameters)
        return value


def run(folder, source, **flags):
    """Run the whole graph in this process, on a path, a DataFrame or the text of a CSV file."""
    folder.mkdir(parents=True, exist_ok=True)
    if isinstance(source, pd.DataFrame) or "\n" in str(source):
        text = source.to_csv(index=False) if isinstance(source, pd.DataFrame) else source
        source = folder / "log.csv"
        source.write_text(text, encoding="utf-8")
    settings = load_settings(flags={"source": source, "out": folder / "out", **flags})
    execute(settings)
    return Results(settings)


def run_real(folder, name, **flags):
    return run(folder, PUBLIC_DATA / "logs" / f"{name}.csv.gz", **EVENT_LOGS[name] | flags)


def command(*arguments, cwd, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, **options
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
