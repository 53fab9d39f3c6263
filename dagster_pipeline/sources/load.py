"""Writing the raw tables."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from importlib.metadata import version

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline import history
from dagster_pipeline.errors import InputError
from dagster_pipeline.limits import parse_limit
from dagster_pipeline.setting_types import nearest
from dagster_pipeline.settings import Settings
from dagster_pipeline.sources.events import load_events
from dagster_pipeline.sources.inputs import Inputs
from dagster_pipeline.sql import transaction

_BESIDE_THE_RESULTS = {
    "only",
    "out",
    "allow_shrink",
    "memory_gb",
    "parquet",
    "warehouse",
    "warehouse_schema",
} | {"schedule", "schedule_timezone", "watch", "watch_seconds"}


def load_raw(
    connection: DuckDBPyConnection, inputs: Inputs, *, run_id: str, clock: datetime
) -> None:
    """Replace the tables of the raw schema, all or none. `clock` is naive UTC."""
    history.restore(connection, inputs.settings)
    settings = inputs.settings
    mapping = [
        *(("lookup", *pair) for pair in inputs.status_names),
        *(("rename", old.strip(), new.strip()) for old, new in settings.rename.items()),
        *(("ignore", status.strip(), None) for status in settings.ignore),
    ]
    with transaction(connection):
        filtered_count, notes = load_events(connection, inputs.tables, settings)
        notes += [("chosen", f"Chosen from the headers: {inputs.chosen}")] * bool(inputs.chosen)
        _check_named_statuses(connection, settings, [name for *_, name in mapping if name])
        history.check_continuity(connection, settings)
        run = {
            "run_id": pa.array([run_id]),
            "started_at": pa.array([clock]),
            "source": pa.array([settings.source_name]),
            "shape": pa.array([settings.shape]),
            "source_key": pa.array([history.source_key(settings)]),
            "source_row_count": pa.array([connection.table("raw.events").shape[0]]),
            "filtered_count": pa.array([filtered_count]),
            "requested_as_of": pa.array([settings.requested_as_of(clock)], pa.timestamp("us")),
            "url_template": pa.array([settings.url], pa.string()),
            "fingerprint": pa.array([_fingerprint(connection, inputs)]),
        } | {f"{role}_name": pa.array([name]) for role, name in settings.numbered_columns().items()}
        tables = {
            "run": pa.table(run),
            "named_statuses": _named_statuses(settings),
            "status_mapping": _text_table(mapping, "kind", "spelling", "name"),
            "holidays": pa.table({"holiday_date": pa.array(settings.holidays, pa.date32())}),
            "schema_edges": _text_table(inputs.schema_edges, "from_status", "to_status", "process"),
            "source_notes": _text_table(notes, "topic", "message"),
        }
        for name, rows in tables.items():
            connection.execute(f"drop table if exists raw.{name}")
            connection.from_arrow(rows).create(f"raw.{name}")


def _fingerprint(connection: DuckDBPyConnection, inputs: Inputs) -> str:
    rows = connection.execute("select bit_xor(hash(row_id, row_hash)) from raw.events").fetchall()
    chosen = inputs.settings.model_dump_json(exclude=_BESIDE_THE_RESULTS)
    headers = [table.columns for table, _ in inputs.tables]
    parts = (version("statusflow"), rows, headers, inputs.schema_edges, inputs.status_names, chosen)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _named_statuses(settings: Settings) -> pa.Table:
    rows = [
        {"role": role, "status": status.strip()}
        | (asdict(parse_limit(settings.limits[status])) if role == "limits" else {})
        for role, status in settings.named_statuses()
    ]
    texts = dict.fromkeys(("role", "status", "words"), pa.string())
    schema = pa.schema(texts | {"seconds": pa.float64(), "is_working_time": pa.bool_()})
    return pa.Table.from_pylist(rows, schema)


def _check_named_statuses(
    connection: DuckDBPyConnection, settings: Settings, mapped: list[str]
) -> None:
    """A misspelt ending would silently leave its objects open. A live table need not show them all."""
    if not settings.named_statuses() or settings.shape == "current":
        return
    rows = connection.execute("select distinct unnest([status, from_status]) from raw.events")
    statuses = sorted({status for (status,) in rows.fetchall() if status} | set(mapped))
    known = {" ".join(status.lower().split()) for status in statuses}
    for role, status in settings.named_statuses():
        if " ".join(status.lower().split()) not in known:
            raise InputError(
                f"The status {status!r} (setting {role}) is not in the source."
                f"{nearest(status, statuses)}\nStatuses found: {', '.join(statuses[:50])}"
            )


def _text_table(rows: Sequence[Sequence[str | None]], *names: str) -> pa.Table:
    schema = pa.schema([(name, pa.string()) for name in names])
    return pa.Table.from_pylist([dict(zip(names, row, strict=True)) for row in rows], schema)
