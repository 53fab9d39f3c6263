"""history.duckdb: what no run can rebuild. docs/history.md describes its format.

A run works on copies of its tables, in the schema `history`, and stores them back in one rename.
"""

from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, RunError, is_disk_full
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.connections import transaction
from dagster_pipeline.storage.files import Drafts, check_target, reading
from dagster_pipeline.storage.history import format_1

FORMAT_VERSION = 2
TABLES = {
    "meta": "key varchar, value varchar",
    "sources": """
        source_key varchar, name varchar, location varchar, reading varchar, header varchar[],
        modified_at timestamp, read_at timestamp, latest_at timestamp, dated_row_count bigint
    """,
    "sampled_rows": "source_key varchar, object_id varchar, status varchar, event_at timestamp",
    "recorded_statuses": """
        object_key varchar, process varchar, object_id varchar, status varchar, weight double,
        actor varchar, extras varchar, is_deleted boolean, changed_at timestamp,
        recorded_at timestamp, dbt_scd_id varchar, dbt_updated_at timestamp,
        dbt_valid_from timestamp, dbt_valid_to timestamp, is_missing boolean
    """,
    "runs": """
        run_id varchar, started_at timestamp, source_key varchar, source_row_count bigint,
        as_of timestamp, process varchar, rejected_share double, object_count bigint,
        open_count bigint, overdue_count bigint, stuck_count bigint, noise_share double,
        cycle_p50_seconds double
    """,
    "forecasts": """
        run_id varchar, started_at timestamp, source_key varchar, history_started_at timestamp,
        process varchar, as_of timestamp, status varchar,
        horizon_days double, object_count double, object_count_low double,
        object_count_high double, current_count bigint, actual_count bigint
    """,
}
AS_RAW = {
    "recorded_statuses": "recorded_statuses",
    "runs": "past_runs",
    "forecasts": "past_forecasts",
}
STORED_MODELS = ("hist_run_figures", "hist_forecast_record")  # The dbt models that it reads.
_AFTER_A_RUN = {name: f"from history.{name}" for name in TABLES} | {
    "runs": "from history.runs union all by name from hist_run_figures",
    "forecasts": "from hist_forecast_record",
}


def restore(connection: DuckDBPyConnection, settings: Settings) -> None:
    """Fill the schema `history` from the stored file, if there is one."""
    connection.execute("create schema if not exists history; create schema if not exists raw")
    for name, columns in TABLES.items():
        connection.execute(f"create or replace table history.{name} ({columns})")
    check_target(settings.history_database)
    if settings.history_database.exists():
        _read(connection, settings.history_database)
    _check_is_up_to_date(connection, settings)
    set_meta(connection, "format_version", str(FORMAT_VERSION))


def copy_to_raw(connection: DuckDBPyConnection) -> None:
    """Give dbt the history as it stood before this run."""
    for name, raw in AS_RAW.items():
        connection.execute(f"create or replace table raw.{raw} as from history.{name}")


def store(connection: DuckDBPyConnection, settings: Settings, drafts: Drafts) -> None:
    """Draft the stored history with this run in it."""
    with drafts.database(connection, settings.history_database), transaction(connection):
        connection.execute(f"create table if not exists draft.runs ({TABLES['runs']})")
        if connection.execute(
            f"from draft.runs anti join ({_AFTER_A_RUN['runs']}) using (run_id) limit 1"
        ).fetchall():
            raise RunError(
                f"{settings.history_database} has changed since the source was read. "
                "Run the whole job again."
            )
        for name, rows in _AFTER_A_RUN.items():
            connection.execute(f"create or replace table draft.{name} ({TABLES[name]})")
            connection.execute(f"insert into draft.{name} by name {rows}")


def set_meta(connection: DuckDBPyConnection, key: str, value: str) -> None:
    """Set one entry of the working copy's table `meta`."""
    connection.execute("delete from history.meta where key = ?", [key])
    connection.execute("insert into history.meta values (?, ?)", [key, value])


def _read(connection: DuckDBPyConnection, path: Path) -> None:
    try:
        with reading(connection, path):
            [(version,)] = connection.execute(
                "select cast(value as integer) from previous.meta "
                "where key = 'format_version' and value is not null"
            ).fetchall()
            if version > FORMAT_VERSION:
                raise InputError(
                    f"{path} was written by a newer statusflow (format {version}). Upgrade to use it."
                )
            stored = {name: f"from previous.{name}" for name in TABLES}
            for name, rows in (format_1.TABLES if version == 1 else stored).items():
                connection.execute(f"insert into history.{name} by name {rows}")
    except duckdb.OutOfMemoryException:
        raise
    except (duckdb.Error, ValueError) as error:
        if is_disk_full(error):
            raise
        raise InputError(
            f"{path} is damaged, or is not statusflow's history. It was left as it is. Restore it "
            "from a backup, or choose another --out to start a new history.\n"
            f"({str(error).splitlines()[0]})"
        ) from None


def _check_is_up_to_date(connection: DuckDBPyConnection, settings: Settings) -> None:
    """What was published of a live table is the only other copy of what its runs recorded."""
    published = settings.published_database
    if not published.is_file():
        return
    try:
        with reading(connection, published):
            is_ahead = connection.execute("""
                from previous.rpt_runs anti join history.runs using (run_id) where shape = 'current'
            """).fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        return  # The file holds only the user's own tables.
    if not is_ahead:
        return
    is_empty = not connection.table("history.recorded_statuses").limit(1).fetchall()
    state, rest = ("missing or empty", "a new one") if is_empty else ("out of date", "this one")
    raise InputError(
        f"{settings.history_database} is {state}, and {published.name} holds the last copy of what "
        f"was recorded. Put the latest history back. To go on with {rest}, move {published.name} "
        "away."
    )
