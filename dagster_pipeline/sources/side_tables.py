"""The two small tables that can come with a source: the schema and the lookup."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.formats.containers import open_file
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.opening import open_tables
from dagster_pipeline.sources.values.texts import as_text
from dagster_pipeline.storage.connections import connect

Rows = list[tuple[str | None, ...]]
# The columns that each table needs, with the names that they may have, the best first.
_SCHEMA_COLUMNS = {"from": ("from", "from_status"), "to": ("to", "to_status")}
_LOOKUP_COLUMNS = {
    "id": ("id", "status_id", "stage_id", "value", "key", "code"),
    "name": ("name", "label", "status"),
}


@dataclass(frozen=True)
class SideTables:
    """Both tables, read whole. One that the settings do not name has no rows.

    Attributes:
        schema_edges: The allowed (from, to, process), where the process may be None.
        status_names: The lookup's (id, name), with each id once.
    """

    schema_edges: Rows
    status_names: Rows


def read_side_tables(settings: Settings) -> SideTables:
    """Refuses a table that is empty, lacks a column or a value, or gives an id two names."""
    return SideTables(_schema_edges(settings), _status_names(settings))


def _schema_edges(settings: Settings) -> Rows:
    if settings.schema_file is None:
        return []
    table = open_file(settings.schema_file, list(_SCHEMA_COLUMNS), settings.encoding)
    return _read(table, "schema", _SCHEMA_COLUMNS, optional=("process",))


def _status_names(settings: Settings) -> Rows:
    table = _open_lookup(settings)
    if table is None:
        return []
    names: dict[str | None, str | None] = {}
    for key, name in _read(table, "lookup", _LOOKUP_COLUMNS):
        if names.setdefault(key, name) != name:
            raise InputError(
                f"The lookup gives the id {key!r} two names: {names[key]!r} and {name!r}."
            )
    return list(names.items())


def _open_lookup(settings: Settings) -> Table | None:
    header_hints = [name for names in _LOOKUP_COLUMNS.values() for name in names]
    if settings.lookup is not None:
        return open_file(
            settings.lookup, header_hints, settings.encoding, table=settings.lookup_table
        )
    if settings.lookup_table is not None:
        in_source = settings.model_copy(update={"table": settings.lookup_table, "query": None})
        return open_tables(in_source, header_hints)[0]
    return None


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
