"""Opening everything that a run reads, and writing the raw tables from it."""

import hashlib
from dataclasses import asdict, dataclass
from datetime import datetime
from importlib.metadata import version

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.limits import parse_limit
from dagster_pipeline.settings import Settings, nearest
from dagster_pipeline.sources.columns import Columns, find_column, resolve_columns, wanted_names
from dagster_pipeline.sources.containers import open_file
from dagster_pipeline.sources.events import load_events
from dagster_pipeline.sources.table import Table
from dagster_pipeline.sql import connect

SchemaEdge = tuple[str | None, str, str]


@dataclass(frozen=True)
class Inputs:
    table: Table
    columns: Columns
    schema_edges: list[SchemaEdge]


def open_inputs(settings: Settings) -> Inputs:
    """Check all that can be checked without reading the whole source."""
    table = open_file(settings.source, wanted_names(settings), settings.encoding)
    return Inputs(table, resolve_columns(table, settings), _schema_edges(settings))


def load_raw(
    connection: DuckDBPyConnection, settings: Settings, *, run_id: str, clock: datetime
) -> None:
    """Replace every table of the raw schema, all or none. `clock` is naive UTC."""
    inputs = open_inputs(settings)
    connection.begin()
    try:
        connection.execute("create schema if not exists raw")
        notes = load_events(connection, inputs.table, inputs.columns, settings)
        _check_named_statuses(connection, settings)
        run = {
            "run_id": pa.array([run_id]),
            "started_at": pa.array([clock]),
            "source": pa.array([inputs.table.name]),
            "requested_as_of": pa.array([settings.requested_as_of(clock)], pa.timestamp("us")),
            "url_template": pa.array([settings.url], pa.string()),
            "fingerprint": pa.array([_fingerprint(connection, settings, inputs)]),
        } | {f"{role}_name": pa.array([name]) for role, name in settings.numbered_columns().items()}
        tables = {
            "run": pa.table(run),
            "named_statuses": _named_statuses(settings),
            "holidays": pa.table({"holiday_date": pa.array(settings.holidays, pa.date32())}),
            "schema_edges": _text_table(inputs.schema_edges, "process", "from_status", "to_status"),
            "source_notes": _text_table(notes, "topic", "message"),
        }
        for name, rows in tables.items():
            connection.execute(f"drop table if exists raw.{name}")
            connection.from_arrow(rows).create(f"raw.{name}")
    except BaseException:
        connection.rollback()
        raise
    connection.commit()


def _fingerprint(connection: DuckDBPyConnection, settings: Settings, inputs: Inputs) -> str:
    rows = connection.execute("select bit_xor(hash(row_id, row_hash)) from raw.events").fetchall()
    chosen = settings.model_dump_json(exclude={"only", "out"})
    parts = (version("statusflow"), rows, inputs.table.columns, inputs.schema_edges, chosen)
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


def _check_named_statuses(connection: DuckDBPyConnection, settings: Settings) -> None:
    """A misspelt ending would silently leave its objects open."""
    if not settings.named_statuses():
        return
    rows = connection.execute("select distinct status from raw.events where status is not null")
    statuses = sorted(status for (status,) in rows.fetchall())
    known = {" ".join(status.lower().split()) for status in statuses}
    for role, status in settings.named_statuses():
        if " ".join(status.lower().split()) not in known:
            raise InputError(
                f"The status {status!r} (setting {role}) is not in the source.{nearest(status, statuses)}\n"
                f"Statuses found: {', '.join(statuses[:50])}"
            )


def _text_table(rows: list, *names: str) -> pa.Table:
    schema = pa.schema([(name, pa.string()) for name in names])
    return pa.Table.from_pylist([dict(zip(names, row, strict=True)) for row in rows], schema)


def _schema_edges(settings: Settings) -> list[SchemaEdge]:
    if settings.schema_file is None:
        return []
    table = open_file(settings.schema_file, ("from", "to"), settings.encoding)
    process, start, end = (
        find_column(table, name) or find_column(table, f"{name}_status")
        for name in ("process", "from", "to")
    )
    if not (start and end):
        raise InputError(
            f"The schema {table.name} needs the columns from and to. "
            f"Columns found: {', '.join(table.columns)}"
        )
    cells = ", ".join(
        f"nullif(trim(cast(c{found[0]} as varchar)), '')" if found else "null"
        for found in (process, start, end)
    )
    edges = []
    with connect() as connection:
        for query in table.scan(connection):
            rows = connection.execute(f"select row_number, {cells} from ({query})").fetchall()
            for number, own_process, from_status, to_status in rows:
                if from_status is None or to_status is None:
                    raise InputError(f"Row {number} of the schema {table.name} lacks a status.")
                edges.append((own_process, from_status, to_status))
    if not edges:
        raise InputError(f"The schema {table.name} lists no edges.")
    return edges
