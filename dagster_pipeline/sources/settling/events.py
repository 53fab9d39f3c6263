"""raw.events as the steps of settling see it, on either engine."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.storage.text_tables import table_of_texts

OBJECT = "process, object_id"
# A row that lacks these is left as it is, for dbt to reject.
IS_PLACED = "object_id is not null and event_at is not null"
IN_TIME = "event_at, try_cast(order_text as double), row_id"


class Events(ABC):
    """The loaded rows, which each step reads and replaces."""

    relation: str

    @abstractmethod
    def query(self, sql: str) -> list[tuple[Any, ...]]:
        """The rows of a small result."""

    @abstractmethod
    def columns(self) -> list[str]:
        """The columns' names, in their order."""

    @abstractmethod
    def replace(self, sql: str) -> None:
        """Put the rows of a query, which may read the present ones, in their place."""

    @abstractmethod
    def register(self, name: str, rows: pa.Table) -> None:
        """Let queries read these rows under this name."""

    def offer(self, name: str, rows: Sequence[Sequence[str | None]], *columns: str) -> None:
        """Let queries read a few rows of text. This is how users' text reaches the SQL."""
        self.register(name, table_of_texts(rows, *columns))

    def count(self, condition: str = "true") -> int:
        """The rows that meet the condition."""
        [(count,)] = self.query(f"select count(*) from {self.relation} where {condition}")
        return count

    def select_list(self, **changes: str) -> str:
        """All the columns of a relation called `events`, some of them with new values in SQL."""
        return ", ".join(
            f"{changes.get(column, f'events.{column}')} as {column}" for column in self.columns()
        )


class DuckDBEvents(Events):
    """raw.events is a view, which comes to stand for a table of the settled rows."""

    relation = "raw.events"
    _SETTLED = "raw.settled_events"

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.connection = connection

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        """Run it in the work database."""
        return self.connection.execute(sql).fetchall()

    def columns(self) -> list[str]:
        """Those of the view."""
        return self.connection.sql(f"select * from {self.relation}").columns

    def replace(self, sql: str) -> None:
        """DuckDB reads the old table to its end before it puts the new one in its place."""
        self.connection.execute(f"create or replace table {self._SETTLED} as {sql}")
        self.connection.execute(f"create or replace view {self.relation} as from {self._SETTLED}")

    def register(self, name: str, rows: pa.Table) -> None:
        """As a temporary view."""
        self.connection.register(name, rows)
