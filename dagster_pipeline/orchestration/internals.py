"""Every use of Dagster's private parts. tests/unit/test_private_parts.py fails if an upgrade moves one."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import sqlalchemy
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage

# Dagster would copy the terminal's output through helper processes, which Ctrl-C ends in tracebacks.
NO_OUTPUT_CAPTURE = {
    "compute_logs": {
        "module": "dagster._core.storage.noop_compute_log_manager",
        "class": "NoOpComputeLogManager",
    }
}
_LOCK_WAIT_SECONDS = 30


class PooledEventLog(ConsolidatedSqliteEventLogStorage):
    """Dagster's log of run events, in one SQLite file over pooled connections.

    Dagster's own class makes a new engine for every event, which doubles a small run's time.
    """

    @cached_property
    def _engine(self) -> sqlalchemy.Engine:
        engine = sqlalchemy.create_engine(
            self._conn_string, connect_args={"timeout": _LOCK_WAIT_SECONDS}, max_overflow=-1
        )
        # With SQLite's write-ahead log this is still safe against crashes.
        sqlalchemy.event.listen(
            engine, "connect", lambda opened, _: opened.execute("pragma synchronous = normal")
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
