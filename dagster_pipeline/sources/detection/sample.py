"""The evidence that detection has: a table's header, and its first rows."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.storage.connections import connect

SAMPLE_ROWS = 5000  # Enough for ids to repeat, and quick to read from any source.


@dataclass(frozen=True)
class Sample:
    """The rows are read only when first asked for, since most headers leave no doubt."""

    table: Table

    @property
    def columns(self) -> list[str]:
        """The table's header."""
        return self.table.columns

    def named(self, *names: str) -> str | None:
        """The header's own spelling of the earliest of these names that it has."""
        index = self.table.first_match(*names)
        return None if index is None else self.columns[index]

    def values(self, column: str) -> list[str | None]:
        """A column's text in the first rows. A row that repeats another is left out."""
        index = self.columns.index(column)
        return [row[index] for row in self._rows]

    def filled_values(self, column: str) -> list[str]:
        """The values that are not empty."""
        return [value for value in self.values(column) if value]

    def repeats(self, column: str) -> bool:
        """Whether two rows have the same value in this column."""
        values = self.filled_values(column)
        return len(set(values)) < len(values)

    @cached_property
    def _rows(self) -> list[tuple[str | None, ...]]:
        with connect() as connection, self.table.reading():
            for query in islice(self.table.scan(connection), 1):
                rows = connection.execute(
                    rf"select cast(columns('^c\d+$') as varchar) from ({query} limit {SAMPLE_ROWS})"
                ).fetchall()
                return list(dict.fromkeys(rows))
        return []
