"""The two small tables that can come with a source: the schema and the lookup."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.formats.containers import open_file
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.lookups.lookup import ID_NAMES, NAME_NAMES, Lookup
from dagster_pipeline.sources.opening import open_tables
from dagster_pipeline.sources.values.texts import as_text
from dagster_pipeline.storage.connections import connect

Rows = list[tuple[str | None, ...]]
# The columns that each table needs, with the names that they may have, the best first.
_SCHEMA_COLUMNS = {"from": ("from", "from_status"), "to": ("to", "to_status")}
_PIPELINE_COLUMNS = {"id": ("pipeline_id", "id"), "label": ("label", "name")}
_STAGE_SUFFIX = r"(?i)(?<=pipeline)_stage"


@dataclass(frozen=True)
class SideTables:
    """Both tables, read whole.

    Attributes:
        schema_edges: The allowed (from, to, process), where the process may be None.
        lookup: The lookup, if the settings name one.
    """

    schema_edges: Rows
    lookup: Lookup | None


def read_side_tables(settings: Settings) -> SideTables:
    """Refuses a table that is empty or lacks a column, and a schema that lacks a value."""
    return SideTables(_schema_edges(settings), _lookup(settings))


def _schema_edges(settings: Settings) -> Rows:
    if settings.schema_file is None:
        return []
    table = open_file(settings.schema_file, list(_SCHEMA_COLUMNS), settings.encoding)
    return _read(table, "schema", _SCHEMA_COLUMNS, optional=("process",))


def _lookup(settings: Settings) -> Lookup | None:
    table = _open_lookup(settings)
    if table is None:
        return None
    columns = table.distinct_names()
    rows = [
        dict(zip(columns, values, strict=True))
        for _, *values in _numbered_rows(table, range(len(columns)))
    ]
    lookup = Lookup(table.name, columns, rows)
    if not lookup.id_candidates() or not lookup.name_candidates():
        raise InputError(
            f"The lookup {table.name} needs the columns id and name. "
            f"Columns found: {', '.join(columns)}"
        )
    if not rows:
        raise InputError(f"The lookup {table.name} has no rows.")
    if lookup.named("pipeline_id"):
        return replace(lookup, pipeline_labels=_pipeline_labels(settings))
    return lookup


def _open_lookup(settings: Settings) -> Table | None:
    header_hints = [*ID_NAMES, *NAME_NAMES]
    if settings.lookup is not None:
        return open_file(
            settings.lookup, header_hints, settings.encoding, table=settings.lookup_table
        )
    if settings.lookup_table is not None:
        in_source = settings.model_copy(update={"table": settings.lookup_table, "query": None})
        return open_tables(in_source, header_hints)[0]
    return None


def _pipeline_labels(settings: Settings) -> dict[str, str]:
    """The labels by id in the table beside the lookup, as deal_pipeline is by deal_pipeline_stage."""
    update: dict[str, str | Path] = {}
    if settings.lookup_table is not None:
        update["lookup_table"] = re.sub(_STAGE_SUFFIX, "", settings.lookup_table)
    elif settings.lookup is not None:
        name = re.sub(_STAGE_SUFFIX, "", settings.lookup.name)
        update["lookup"] = settings.lookup.with_name(name)
    beside = settings.model_copy(update=update)
    if beside == settings:
        return {}
    try:
        table = _open_lookup(beside)
        rows = _read(table, "pipelines", _PIPELINE_COLUMNS) if table else []
    except InputError:  # Nobody asked for this table, and the ids serve as well.
        return {}
    return {str(pipeline): str(label) for pipeline, label in rows}


def _read(
    table: Table, kind: str, needed: Mapping[str, Sequence[str]], optional: Sequence[str] = ()
) -> Rows:
    """The text of a table's needed columns, then of its optional ones."""
    indexes = [table.first_match(*names) for names in needed.values()]
    if None in indexes:
        raise InputError(
            f"The {kind} {table.name} needs the columns {' and '.join(needed)}. "
            f"Columns found: {', '.join(table.columns)}"
        )
    rows = _numbered_rows(table, [*indexes, *map(table.first_match, optional)])
    for row_number, *values in rows:
        if None in values[: len(needed)]:
            raise InputError(
                f"Row {row_number} of the {kind} {table.name} lacks its {' or '.join(needed)}."
            )
    if not rows:
        raise InputError(f"The {kind} {table.name} has no rows.")
    return [row[1:] for row in rows]


def _numbered_rows(table: Table, indexes: Sequence[int | None]) -> Rows:
    """Each row's number, then its text in these columns."""
    cells = ", ".join(
        "null" if index is None else as_text(f"c{index}", table.types[index]) for index in indexes
    )
    with connect() as connection, table.reading():
        return [
            row
            for query in table.scan(connection)
            for row in connection.execute(f"select row_number, {cells} from ({query})").fetchall()
        ]
