"""What every kind of source is turned into."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.storage.quoting import identifier
from dagster_pipeline.storage.spellings import column_key
from python_models.wording import counted, listed


class EmptyFileError(InputError):
    """A file holds nothing, not even a header. Among several files, that is no fault."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is empty.")


@dataclass(frozen=True)
class Table:
    """A source whose header has been read, and whose rows have not.

    Attributes:
        name: What messages and the column `source` call it.
        columns: The header, in which a name may occur twice.
        types: DuckDB's type of each column.
        scan: Yields queries, each to be run before the next is asked for. Together they give every
            row once, as row_number, has_extra_fields and c0, c1, ... in the header's order.
        file: The source's file that holds it, if it is in one.
        is_semicolon_separated: Such files tend to have decimal commas.
        is_costly_to_peek_at: Asking for its first rows may make a database work out all of them.
        has_no_rows: It is known to be a header alone, or an empty page.
        notes: What the user should know of how it was read.
    """

    name: str
    columns: list[str]
    types: list[str]
    scan: Callable[[DuckDBPyConnection], Iterator[str]]
    file: Path | None = None
    is_semicolon_separated: bool = False
    is_costly_to_peek_at: bool = False
    has_no_rows: bool = False
    notes: Sequence[str] = ()

    def distinct_names(self) -> list[str]:
        """The header with its repeats numbered: a second `kind` goes by `kind_2`."""
        counts: Counter[str] = Counter()
        names = []
        for name in self.columns:
            counts[name] += 1
            names.append(name if counts[name] == 1 else f"{name}_{counts[name]}")
        return names

    def matches(self, name: str) -> list[int]:
        """The indexes of the columns that go by this name: exactly, or else in another spelling."""
        for header in (self.columns, self.distinct_names()):
            for spell in (str, column_key):
                key = spell(name)
                indexes = [index for index, column in enumerate(header) if spell(column) == key]
                if indexes:
                    return indexes
        return []

    def first_match(self, *names: str) -> int | None:
        """The index of the column that goes by the earliest of these names, if any does."""
        return next((index for name in names for index in self.matches(name)), None)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Run the scan's queries within this, and DuckDB's complaints will name the table."""
        try:
            yield
        except duckdb.InvalidInputException as error:
            raise InputError(f"Cannot read {self.name}: {error}") from None


def some_names(names: Sequence[str], most: int = 3) -> str:
    """The first few of these files' names, and how many more there are."""
    if len(names) <= most:
        return listed(names)
    return listed([*names[:most], counted(len(names) - most, "other file")])


def typed_query(relation: str, columns: Sequence[str], row_number: str) -> str:
    """A scan's query over a DuckDB relation that has these columns. `row_number` is SQL."""
    cells = ", ".join(f"{identifier(name)} as c{index}" for index, name in enumerate(columns))
    return f"select {row_number} as row_number, false as has_extra_fields, {cells} from {relation}"


class Batch:
    """The rows that queries read as `batch`. Set `rows` to give them the next ones.

    It is registered once: a transaction would keep every batch that was registered by itself.
    """

    def __init__(self, connection: DuckDBPyConnection, rows: pa.Table | pa.RecordBatch) -> None:
        self.rows = rows
        connection.register("batch", self)

    def __arrow_c_schema__(self) -> object:
        return self.rows.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.rows.__arrow_c_stream__(requested_schema)
