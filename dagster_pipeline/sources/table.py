"""What every kind of source is turned into."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.storage.quoting import identifier


@dataclass(frozen=True)
class Table:
    """A source whose header has been read, and whose rows have not.

    `scan` yields queries, each to be run before the next is asked for. Together they give every
    row once, as row_number, has_extra_fields and the columns c0, c1, ... in the header's order.
    """

    name: str
    columns: list[str]
    types: list[str]
    scan: Callable[[DuckDBPyConnection], Iterator[str]]
    is_semicolon_separated: bool = False
    is_costly_to_peek_at: bool = False
    notes: Sequence[str] = ()


def typed_query(relation: str, columns: Sequence[str], number: str) -> str:
    """A scan's query over a DuckDB relation that has these columns."""
    cells = ", ".join(f"{identifier(name)} as c{index}" for index, name in enumerate(columns))
    return f"select {number} as row_number, false as has_extra_fields, {cells} from {relation}"


class Batch:
    """The rows that queries read as `batch`, one lot after another.

    It is registered once: a transaction would keep every lot that was registered by itself.
    """

    def __init__(self, connection: DuckDBPyConnection, rows: pa.Table | pa.RecordBatch) -> None:
        self.rows = rows
        connection.register("batch", self)

    def __arrow_c_schema__(self) -> object:
        return self.rows.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.rows.__arrow_c_stream__(requested_schema)
