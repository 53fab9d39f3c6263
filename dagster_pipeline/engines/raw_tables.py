"""Writing the raw tables."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from importlib.metadata import version
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.engines.protocol import Engine, Outline
from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.limits import parse_limit
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.containers import source_files
from dagster_pipeline.sources.events import load_events
from dagster_pipeline.sources.inputs import Inputs
from dagster_pipeline.storage.connections import transaction
from dagster_pipeline.storage.history import database as history
from dagster_pipeline.storage.history import live_table, logs
from dagster_pipeline.storage.history.loaded import LoadedRows
from dagster_pipeline.storage.history.source import describe


def load_raw(
    connection: DuckDBPyConnection, inputs: Inputs, *, run_id: str, clock: datetime
) -> Outline:
    """Replace the tables of the raw schema, all or none, and return the outline of the source."""
    history.restore(connection, inputs.settings)
    with transaction(connection):
        filtered_count, notes = load_events(connection, inputs.tables, inputs.settings)
        found = profile(
            lambda query: connection.execute(query).fetchall(), "raw.events", inputs.settings, clock
        )
        for name, rows in small_tables(
            connection, inputs, found, filtered_count, notes, run_id
        ).items():
            connection.execute(f"drop table if exists raw.{name}")
            connection.from_arrow(rows).create(f"raw.{name}")
    table = inputs.tables[0][0]
    types = dict(zip(table.columns, map(str.lower, table.types), strict=True))
    return Outline(found.rows.count + filtered_count, types)


def source_vars(engine: Engine) -> dict[str, Any]:
    """dbt's vars for what may have been detected in the source, and so is not in the settings."""
    names = ("shape", "has_from", "has_process", "has_weight", "has_actor")
    [values] = engine.query(f"select {', '.join(names)} from {engine.name('raw', 'run')}")
    return dict(zip(names, values, strict=True))


@dataclass(frozen=True)
class Profile:
    """What the checks need to know of the loaded rows."""

    rows: LoadedRows
    digest: int
    statuses: set[str]


def profile(
    query: Callable[[str], list[tuple[Any, ...]]], events: str, settings: Settings, clock: datetime
) -> Profile:
    [(row_count, digest)] = query(f"select count(*), bit_xor(hash(row_id, row_hash)) from {events}")
    pairs = (
        query(f"select distinct status, from_status from {events}")
        if settings.named_statuses()
        else []
    )
    statuses = {status for pair in pairs for status in pair if status}
    return Profile(LoadedRows(query, events, row_count, clock), digest, statuses)


def small_tables(
    connection: DuckDBPyConnection,
    inputs: Inputs,
    found: Profile,
    filtered_count: int,
    notes: list[tuple[str, str]],
    run_id: str,
) -> dict[str, pa.Table]:
    """The raw tables beside the events, once those have passed their checks."""
    settings, clock = inputs.settings, found.rows.clock
    mapping = [
        *(("lookup", *pair) for pair in inputs.status_names),
        *(("rename", old.strip(), new.strip()) for old, new in settings.rename.items()),
        *(("ignore", status.strip(), None) for status in settings.ignore),
    ]
    _check_named_statuses(settings, sorted(found.statuses | {name for *_, name in mapping if name}))
    source_key, history_notes = _find_in_history(connection, inputs, found.rows, run_id)
    history.copy_to_raw(connection)
    chosen = [("chosen", f"Chosen from the headers: {inputs.chosen}")] * bool(inputs.chosen)
    run = {
        "run_id": pa.array([run_id]),
        "started_at": pa.array([clock]),
        "source": pa.array([settings.source_name]),
        "shape": pa.array([settings.shape]),
        "has_from": pa.array([settings.from_ is not None]),
        **{
            # Recorded history may hold values of a column that is no longer read.
            f"has_{role}": pa.array(
                [role in inputs.tables[0][1].index or settings.shape == "current"]
            )
            for role in ("process", "weight", "actor")
        },
        "source_key": pa.array([source_key]),
        "source_row_count": pa.array([found.rows.count]),
        "filtered_count": pa.array([filtered_count]),
        "requested_as_of": pa.array([settings.requested_as_of(clock)], pa.timestamp("us")),
        "url_template": pa.array([settings.url], pa.string()),
        "fingerprint": pa.array([_fingerprint(found, inputs)]),
    } | {f"{role}_name": pa.array([name]) for role, name in settings.numbered_columns().items()}
    return {
        "run": pa.table(run),
        "named_statuses": _named_statuses(settings),
        "status_mapping": _text_table(mapping, "kind", "spelling", "name"),
        "system_actors": _text_table(
            [(actor.strip(),) for actor in settings.system_actors], "actor"
        ),
        "holidays": pa.table({"holiday_date": pa.array(settings.holidays, pa.date32())}),
        "schema_edges": _text_table(inputs.schema_edges, "from_status", "to_status", "process"),
        "source_notes": _text_table([*notes, *history_notes, *chosen], "topic", "message"),
    }


def _find_in_history(
    connection: DuckDBPyConnection, inputs: Inputs, rows: LoadedRows, run_id: str
) -> tuple[str, list[tuple[str, str]]]:
    """The key of this source's records, and notes. A new source takes its first run's id."""
    settings, header = inputs.settings, inputs.tables[0][0].columns
    if settings.shape != "current":
        source = describe(settings, header, [], key=run_id, clock=rows.clock)
        return logs.recognise(connection, settings, source, rows), []
    files = [] if settings.source[0].startswith(POSTGRES_SCHEMES) else source_files(settings)
    source = describe(settings, header, files, key=run_id, clock=rows.clock)
    return live_table.admit(connection, settings, source)


def _fingerprint(found: Profile, inputs: Inputs) -> str:
    chosen = inputs.settings.model_dump_json(exclude=set(Settings.fields_for(Use.NOT_IN_RESULTS)))
    headers = [table.columns for table, _ in inputs.tables]
    parts = (
        version("statusflow"),
        found.digest,
        headers,
        inputs.schema_edges,
        inputs.status_names,
        chosen,
    )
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


def _check_named_statuses(settings: Settings, statuses: list[str]) -> None:
    """A misspelt ending would silently leave its objects open. A live table need not show them all."""
    if settings.shape == "current":
        return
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
