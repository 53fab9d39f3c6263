"""Reading the rows that detection looks at: the first ones, or whole objects from all over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from duckdb import DuckDBPyConnection

from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.values.texts import as_text
from dagster_pipeline.storage.connections import connect

SAMPLE_ROWS = 20_000  # Enough for most logs' objects to move, and quick to read from any source.
_SAMPLE_CELLS = 1_000_000  # A wide table gives fewer rows.
LONGEST_CELL = 200  # Characters. No id, status or time needs more to be told from another.
_HASHES = 2**64

# Given id columns, it draws some of each one's values and reads all their rows. It returns the rows
# as text, and beside them for each of the columns whether the row was drawn for it.
ObjectReader = Callable[["Sample", Sequence[str]], tuple[pd.DataFrame, pd.DataFrame]]


def scan_objects(sample: "Sample", id_columns: Sequence[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """An ObjectReader that goes through the tables once, by distinct sampling (Gibbons, 2001).

    A value is drawn if its hash is below a bound, which falls as more rows are seen.
    """
    indexes = [sample.columns.index(name) for name in id_columns]
    hashes = [f"if(c{index} is null, 1, hash(c{index}) / {_HASHES})" for index in indexes]
    parts, row_count, share = [], 0, 1.0
    with _connect() as connection:
        for table in sample.tables:
            for query in table.scan(connection):
                with table.reading():
                    [(count,)] = connection.execute(f"select count(*) from ({query})").fetchall()
                    row_count += count
                    share = min(1, sample.most_rows / max(row_count, 1))
                    rows = connection.sql(f"select {_cells(sample, table)} from ({query})")
                    parts.append(rows.filter(f"least({', '.join(hashes)}) < {share}").df())
        texts = pd.concat(parts, ignore_index=True).astype("str")
        draws = ", ".join(f"{value} < {share}" for value in hashes)
        is_drawn = connection.from_df(texts).project(draws).df().set_axis(id_columns, axis=1)
    is_kept = is_drawn.any(axis="columns")
    return sample.with_header(texts[is_kept]), is_drawn[is_kept]


@dataclass(frozen=True)
class Sample:
    """A source's header and rows, as text. The rows are read only when first asked for.

    Attributes:
        tables: The source. Its header is that of the first.
        read_objects: How to look beyond the first rows.
    """

    tables: Sequence[Table]
    read_objects: ObjectReader = scan_objects

    @cached_property
    def columns(self) -> list[str]:
        """The header, with its repeated names numbered."""
        return self.tables[0].distinct_names()

    def named(self, *names: str) -> str | None:
        """The header's own spelling of the earliest of these names that it has."""
        index = self.tables[0].first_match(*names)
        return None if index is None else self.columns[index]

    def filled_values(self, column: str) -> list[str]:
        """A column's text in the first rows, where it is not empty."""
        return self.first_rows[column].dropna().tolist()

    @cached_property
    def first_rows(self) -> pd.DataFrame:
        """The first rows of the source, from as many of its tables as it takes."""
        parts = [pd.DataFrame(columns=[f"c{index}" for index in range(len(self.columns))])]
        room = self.most_rows
        with _connect() as connection:
            scans = ((table, query) for table in self.tables for query in table.scan(connection))
            for table, query in scans:
                with table.reading():
                    selection = f"select {_cells(self, table)} from ({query}) limit {room}"
                    parts.append(connection.execute(selection).df())
                room -= len(parts[-1])
                if not room:
                    break
        return self.with_header(pd.concat(parts, ignore_index=True))

    @property
    def most_rows(self) -> int:
        """How many rows a sample of this source should have."""
        return min(SAMPLE_ROWS, _SAMPLE_CELLS // len(self.columns))

    @property
    def is_whole(self) -> bool:
        """Whether the first rows are all that the source has."""
        return len(self.first_rows) < self.most_rows

    def with_header(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows as text, under the header's names."""
        rows = rows.astype("str").set_axis(self.columns, axis="columns")
        return rows.loc[:, ~rows.columns.duplicated()]


def _connect() -> DuckDBPyConnection:
    """DuckDB's search for repeated expressions would take minutes over thousands of columns."""
    connection = connect()
    connection.execute("set disabled_optimizers = 'common_subexpressions'")
    return connection


def _cells(sample: Sample, table: Table) -> str:
    """SQL for a table's text in the header's columns, which another file may order otherwise."""
    cells = []
    for number, name in enumerate(sample.columns):
        index = number if table.columns == sample.tables[0].columns else table.first_match(name)
        text = "null" if index is None else as_text(f"c{index}", table.types[index])
        cells.append(f"left(cast({text} as varchar), {LONGEST_CELL}) as c{number}")
    return ", ".join(cells)
