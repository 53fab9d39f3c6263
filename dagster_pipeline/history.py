"""history.duckdb: what no run can rebuild. docs/scheduling.md describes its format.

A run works on copies of its tables, in the schema `history`, and stores them back in one rename.
"""

import hashlib
import json

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings import Settings
from dagster_pipeline.sources.columns import column_key
from dagster_pipeline.sql import attached_copy, replacing, transaction

FORMAT_VERSION = 1
TABLES = {
    "meta": "key varchar, value varchar",
    "recorded_statuses": """
        object_key varchar, process varchar, object_id varchar, status varchar, weight double,
        actor varchar, extras varchar, is_deleted boolean, changed_at timestamp,
        recorded_at timestamp, dbt_scd_id varchar, dbt_updated_at timestamp,
        dbt_valid_from timestamp, dbt_valid_to timestamp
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
_AFTER_A_RUN = {
    "meta": "from history.meta",
    "recorded_statuses": "from history.recorded_statuses",
    "runs": "from history.runs union all by name from int_run_figures",
    "forecasts": "select * exclude (is_comparable) from int_forecast_record",
}
_FEW_ROWS = 20


def restore(connection: DuckDBPyConnection, settings: Settings) -> None:
    """Fill the schema `history` from the stored file, if there is one."""
    connection.execute("create schema if not exists history; create schema if not exists raw")
    for name, columns in TABLES.items():
        connection.execute(f"create or replace table history.{name} ({columns})")
    if settings.history_database.exists():
        _read(connection, settings)
    for name, raw in AS_RAW.items():
        connection.execute(f"create or replace table raw.{raw} as from history.{name}")


def _read(connection: DuckDBPyConnection, settings: Settings) -> None:
    path = settings.history_database
    try:
        with attached_copy(connection, path, settings.work_folder / "previous.duckdb"):
            [(version,)] = connection.execute(
                "select value from previous.meta where key = 'format_version'"
            ).fetchall()
            if int(version) > FORMAT_VERSION:
                raise InputError(
                    f"{path} was written by a newer statusflow (format {version}). Upgrade to use it."
                )
            for name in TABLES:
                connection.execute(
                    f"insert into history.{name} by name select * from previous.{name}"
                )
    except (
        duckdb.CatalogException,
        duckdb.BinderException,
        duckdb.IOException,
        ValueError,
    ) as error:
        raise InputError(
            f"{path} cannot be read as statusflow's history ({error}). It was left as it is: "
            "restore it from a backup, or move it away to start a new history."
        ) from None


def store(connection: DuckDBPyConnection, settings: Settings) -> dict[str, int]:
    """Add this run to the stored history, and return each table's rows."""
    _set(connection, "format_version", str(FORMAT_VERSION))
    counts = {}
    draft = settings.work_folder / "draft_history.duckdb"
    with replacing(connection, settings.history_database, draft), transaction(connection):
        for name, rows in _AFTER_A_RUN.items():
            connection.execute(f"create table if not exists draft.{name} ({TABLES[name]})")
            [(before,)] = connection.execute(f"delete from draft.{name}").fetchall()
            [(counts[name],)] = connection.execute(
                f"insert into draft.{name} by name {rows}"
            ).fetchall()
            if counts[name] < before:
                raise RunError(
                    "The work files are older than the stored history. Run the whole job."
                )
    return counts


def source_key(settings: Settings) -> str:
    """Equal for runs that read the same thing, and whose figures can therefore be compared."""
    names = ("source", "table", "query", "where", "id", "status", "process", "shape")
    return hashlib.sha256(settings.model_dump_json(include=set(names)).encode()).hexdigest()[:16]


def check_continuity(connection: DuckDBPyConnection, settings: Settings, row_count: int) -> None:
    """Refuse a source that would spoil the recorded history or replace good results."""
    if settings.shape == "current":
        _check_same_objects(connection, settings)
        [(before, now)] = connection.execute("""
            select count(*), count(*) filter (object_id in (select object_id from raw.events))
            from history.recorded_statuses where dbt_valid_to is null and not is_deleted
        """).fetchall()
    else:
        [(before, now)] = connection.execute(
            "select coalesce(max_by(source_row_count, started_at), 0), ? "
            "from history.runs where source_key = ?",
            [row_count, source_key(settings)],
        ).fetchall()
    if before >= _FEW_ROWS and 2 * now < before and not settings.allow_shrink:
        raise InputError(
            f"The source has lost most of its rows: {now:,} are left of the last run's {before:,}. "
            "Nothing was changed. If that is as it should be, run once with --allow-shrink."
        )


def _check_same_objects(connection: DuckDBPyConnection, settings: Settings) -> None:
    columns = {
        role: column_key(getattr(settings, role) or "") for role in ("id", "status", "process")
    }
    for (text,) in connection.execute(
        "select value from history.meta where key = 'recorded_columns'"
    ).fetchall():
        if changed := [
            f"--{role} {name or '(none)'}"
            for role, name in json.loads(text).items()
            if name != columns[role]
        ]:
            raise InputError(
                f"{settings.history_database} was recorded with {' and '.join(changed)}. "
                "Go back to that, or choose another --out for a new history."
            )
    _set(connection, "recorded_columns", json.dumps(columns))


def _set(connection: DuckDBPyConnection, key: str, value: str) -> None:
    connection.execute("delete from history.meta where key = ?", [key])
    connection.execute("insert into history.meta values (?, ?)", [key, value])
