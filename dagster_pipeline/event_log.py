"""Dagster's log of run events, in one SQLite file over pooled connections.

Dagster's own SQLite storage makes a new engine for every event, which doubles a small run's time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import sqlalchemy
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage


class PooledEventLog(ConsolidatedSqliteEventLogStorage):
    @cached_property
    def _engine(self) -> sqlalchemy.Engine:
        engine = sqlalchemy.create_engine(
            self._conn_string, connect_args={"timeout": 30}, max_overflow=-1
        )
        # With SQLite's write-ahead log this is still safe against crashes.
        sqlalchemy.event.listen(
            engine, "connect", lambda own, _: own.execute("pragma synchronous = normal")
        )
        return engine

    @cached_property
    def _tables(self) -> list[str]:
        return sqlalchemy.inspect(self._engine).get_table_names()

    @cached_property
    def _asset_columns(self) -> list[str]:
        return [
            column["name"] for column in sqlalchemy.inspect(self._engine).get_columns("asset_keys")
        ]

    @contextmanager
    def _connect(self) -> Iterator[sqlalchemy.Connection]:
        with self._engine.begin() as connection:
            yield connection

    def has_table(self, table_name: str) -> bool:
        return table_name in self._tables

    def _has_asset_key_col_on_connection(
        self, conn: sqlalchemy.Connection, column_name: str
    ) -> bool:
        return column_name in self._asset_columns

    def dispose(self) -> None:
        super().dispose()
        self._engine.dispose()
