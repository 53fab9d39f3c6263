"""Reading the rows that detection looks at: the first ones, or whole objects from all over."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.values.texts import as_text
from dagster_pipeline.storage.connections import connect

SAMPLE_ROWS = 20_000  # Enough for most logs' objects to move, and quick to read from any source.
_SAMPLE_CELLS = 1_000_000  # A wide table gives fewer rows.
_LONGEST_CELL = 200  # Characters. No id, status or time needs more to be told from another.
_HASHES = 2**64


@dataclass(frozen=True)
class Sample:
    """A source's header and rows, as text. The rows are read only when first asked for.

    Attributes:
        tables: The source. Its header is that of the first.
        may_read_all: Whether detection may go through all rows, where the first cannot tell.
    """

    tables: Sequence[Table]
    may_read_all: bool = True

    @cached_property
    def columns(self) -> list[str]:
        """The header, with its repeated names numbered."""
        return self.tables[0].distinct_names()

    def named(self, *names: str) -> str | None:
        """The header's own spelling of the earliest of these names that it has."""
        index = self.tables[0].first_match(*names)
        return None if index is None else self.columns[index]

    def values(self, column: str) -> list[str | None]:
        """A column's text in the first rows."""
        return [None if pd.isna(value) else value for value in self.first_rows[column]]

    def filled_values(self, column: str) -> list[str]:
        """The values that are not empty."""
        return self.first_rows[column].dropna().tolist()

    @cached_property
    def first_rows(self) -> pd.DataFrame:
        """The first rows of the source, from as many of its tables as it takes."""
        parts: list[pd.DataFrame] = []
        room = self._most_rows
        with connect() as connection:
            for table in self.tables:
                for query in table.scan(connection):
                    with table.reading():
                        selection = f"select {self._cells(table)} from ({query}) limit {room}"
                        parts.append(connection.execute(selection).df())
                    room -= len(parts[-1])
                    if not room:
                        return self._joined(parts)
        return self._joined(parts)

    @property
    def is_whole(self) -> bool:
        """Whether the first rows are all that the source has."""
        return len(self.first_rows) < self._most_rows

    def whole_objects(self, id_columns: Sequence[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
        """For each of these columns, all the rows of some of its values, in one pass.

        This is adaptive hash sampling (Gibbons' distinct sampling): a value is kept if its hash is
        below a bound, which falls as more rows are seen. Returns the rows, and for each of the
        columns whether a row was sampled for it.
        """
        hashes = {
            name: f"case when c{index} is not null then hash(c{index}) / {_HASHES} end"
            for name, index in zip(id_columns, map(self.columns.index, id_columns), strict=True)
        }
        parts, row_count, share = [], 0, 1.0
        with connect() as connection:
            for table in self.tables:
                for query in table.scan(connection):
                    with table.reading():
                        [(count,)] = connection.execute(
                            f"select count(*) from ({query})"
                        ).fetchall()
                        row_count += count
                        share = min(1, self._most_rows / max(row_count, 1))
                        rows = connection.sql(f"select {self._cells(table)} from ({query})")
                        parts.append(
                            rows.filter(f"least({', '.join(hashes.values())}) < {share}").df()
                        )
            kept = connection.from_df(pd.concat(parts, ignore_index=True))
            flags = ", ".join(f"coalesce({value} < {share}, false)" for value in hashes.values())
            is_sampled = kept.project(flags).df().set_axis(list(hashes), axis="columns")
        is_kept = is_sampled.any(axis="columns")
        return self._joined(parts)[is_kept], is_sampled[is_kept]

    @property
    def _most_rows(self) -> int:
        return min(SAMPLE_ROWS, _SAMPLE_CELLS // len(self.columns))

    def _cells(self, table: Table) -> str:
        """SQL for the table's text in the header's columns, which another file may order otherwise."""
        cells = []
        for number, name in enumerate(self.columns):
            index = number if table.columns == self.tables[0].columns else table.first_match(name)
            text = "null" if index is None else as_text(f"c{index}", table.types[index])
            cells.append(f"left(cast({text} as varchar), {_LONGEST_CELL}) as c{number}")
        return ", ".join(cells)

    def _joined(self, parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
        if not parts:
            return pd.DataFrame(columns=self.columns, dtype="str")
        rows = pd.concat(parts, ignore_index=True).astype("str")
        rows = rows.set_axis(self.columns, axis="columns")
        return rows.loc[:, ~rows.columns.duplicated()]
