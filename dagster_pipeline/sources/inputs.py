"""Opening everything that a run reads, without yet reading the source's rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.choices import Peek, as_flags, choose, wanted_names
from dagster_pipeline.sources.columns import Columns, find_column, resolve_columns
from dagster_pipeline.sources.containers import open_file, open_source
from dagster_pipeline.sources.events import ONLY_STATUS, as_text, reading
from dagster_pipeline.sources.table import Table
from dagster_pipeline.storage.connections import connect

Rows = list[tuple[str | None, ...]]
_LOOKUP = {
    "id": ("id", "status_id", "stage_id", "value", "key", "code"),
    "name": ("name", "label", "status"),
}
_SCHEMA = {"from": ("from", "from_status"), "to": ("to", "to_status")}


@dataclass(frozen=True)
class Inputs:
    """`settings` include what was chosen from the headers, which `chosen` spells as flags."""

    settings: Settings
    chosen: str
    tables: list[tuple[Table, Columns]]
    schema_edges: Rows
    status_names: Rows


def open_inputs(settings: Settings) -> Inputs:
    return inputs_for(open_source(settings, wanted_names(settings)), settings)


def inputs_for(tables: list[Table], settings: Settings) -> Inputs:
    chosen = choose(Peek(tables[0]), settings)
    settings = Settings.model_validate(settings.model_dump(by_alias=True) | chosen)
    if settings.end and settings.shape != "intervals":
        raise InputError(f"--end belongs to the shape intervals, not {settings.shape}.")
    if settings.status is None:
        settings = settings.model_copy(update={"terminal": (ONLY_STATUS,)})
    resolved = [(table, resolve_columns(table, settings)) for table in tables]
    return Inputs(settings, as_flags(chosen), resolved, _schema_edges(settings), _lookup(settings))


def _schema_edges(settings: Settings) -> Rows:
    if settings.schema_file is None:
        return []
    table = open_file(settings.schema_file, list(_SCHEMA), settings.encoding)
    return _read(table, "schema", _SCHEMA, optional=("process",))


def _lookup(settings: Settings) -> Rows:
    wanted = [name for names in _LOOKUP.values() for name in names]
    if settings.lookup is not None:
        table = open_file(settings.lookup, wanted, settings.encoding, table=settings.lookup_table)
    elif settings.lookup_table is not None:
        beside = settings.model_copy(update={"table": settings.lookup_table, "query": None})
        table = open_source(beside, wanted)[0]
    else:
        return []
    names: dict[str | None, str | None] = {}
    for key, name in _read(table, "lookup", _LOOKUP):
        if names.setdefault(key, name) != name:
            raise InputError(
                f"The lookup gives the id {key!r} two names: {names[key]!r} and {name!r}."
            )
    return list(names.items())


def _read(
    table: Table, kind: str, needed: Mapping[str, Sequence[str]], optional: Sequence[str] = ()
) -> Rows:
    """A small table's needed columns, each under the first of its names, then its optional ones."""
    found = [
        next((index for name in names for index in find_column(table, name)), None)
        for names in (*needed.values(), *((name,) for name in optional))
    ]
    if None in found[: len(needed)]:
        raise InputError(
            f"The {kind} {table.name} needs the columns {' and '.join(needed)}. "
            f"Columns found: {', '.join(table.columns)}"
        )
    cells = ", ".join("null" if at is None else as_text(f"c{at}", table.types[at]) for at in found)
    with connect() as connection, reading(table):
        rows = [
            row
            for query in table.scan(connection)
            for row in connection.execute(f"select row_number, {cells} from ({query})").fetchall()
        ]
    for number, *values in rows:
        if None in values[: len(needed)]:
            raise InputError(
                f"Row {number} of the {kind} {table.name} lacks its {' or '.join(needed)}."
            )
    if not rows:
        raise InputError(f"The {kind} {table.name} has no rows.")
    return [row[1:] for row in rows]
