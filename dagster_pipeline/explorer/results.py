"""The published file, held open for reading until a run replaces it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from dagster_pipeline.errors import InputError
from dagster_pipeline.explorer.filters import Filter
from dagster_pipeline.explorer.selection import Selection, is_public_name, stand_ins
from dagster_pipeline.report.build import largest_first, process_tables
from dagster_pipeline.report.queries import Table, reporting_zone
from dagster_pipeline.storage.connections import connect
from dagster_pipeline.storage.quoting import literal

if TYPE_CHECKING:
    from dagster_pipeline.explorer.planning import Planning

LIST_ROWS = 50  # Of a long list. The page asks for more as the reader turns to them.
_KEPT_SELECTIONS = 4  # Enough to compare two, and to go back to the two before.
_NEEDED_TABLES = ("int_object_states", "rpt_levers")  # Earlier versions lack one or both.


class Results:
    """One run's tables. Only one thread at a time may use them."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.version = version_of(path)
        self._connection = connect()
        self._selections: dict[tuple[str, tuple[Filter, ...]], Selection] = {}
        self._process_tables: dict[str, dict[str, Table]] = {}
        self._planning: tuple[str, Planning] | None = None
        try:
            self._open(path, scratch)
        except BaseException:
            self.close()
            raise

    def _open(self, path: Path, scratch: Path) -> None:
        execute = self._connection.execute
        execute(f"set temp_directory = {literal(scratch)}")
        execute(Path(__file__).with_name("macros.sql").read_text(encoding="utf-8"))
        try:
            execute(f"attach {literal(path)} as published (type duckdb, read_only)")
        except duckdb.Error as error:
            raise InputError(f"{path} cannot be opened. {str(error).splitlines()[0]}") from None
        execute("use published")
        tables = execute("""
            select table_name, list(column_name) from duckdb_columns()
            where database_name = 'published' and schema_name = 'main' group by table_name
        """).fetchall()
        columns = dict(tables)
        if not columns.keys() >= set(_NEEDED_TABLES):
            raise InputError(f"{path} was not made by this version of statusflow. Run it again.")
        self.zone = reporting_zone(self._connection)
        self.processes = largest_first(self._connection)
        [(self.source, shape)] = execute("select source, shape from rpt_runs").fetchall()
        self._stand_ins = stand_ins(columns, shape)

    def selection(self, process: str, filters: Sequence[Filter]) -> Selection:
        """The objects that pass the filters. The latest selections keep what they have counted."""
        if process not in self.processes:
            raise InputError("This run has no such process.")
        key = (process, tuple(filters))
        if key in self._selections:
            self._selections[key] = self._selections.pop(key)  # It is now the latest.
        else:
            self._selections[key] = self._new_selection(*key)
        if len(self._selections) > _KEPT_SELECTIONS:
            self._selections.pop(next(iter(self._selections))).connection.close()
        return self._selections[key]

    def _new_selection(self, process: str, filters: Sequence[Filter]) -> Selection:
        definitions = self._stand_ins
        if not filters:  # The published tables are then right as they are.
            definitions = {
                name: sql for name, sql in definitions.items() if not is_public_name(name)
            }
        return Selection(self._connection.cursor(), definitions, process, filters, self.zone)

    def whole_process(self, process: str) -> dict[str, Table]:
        """The rows of every section, with no filter."""
        if process not in self._process_tables:
            tables = process_tables(self.selection(process, ()), process, list_rows=LIST_ROWS)
            self._process_tables[process] = tables
        return self._process_tables[process]

    def planning(self, process: str) -> "Planning":
        """The process's model. Only the latest is kept."""
        from dagster_pipeline.explorer.planning import Planning  # SciPy would slow the start.

        if not self._planning or self._planning[0] != process:
            self._planning = process, Planning(self.selection(process, ()))
        return self._planning[1]

    def interrupt(self) -> None:
        """Stop the query that is running. Any thread may call this."""
        for selection in list(self._selections.values()):
            selection.connection.interrupt()

    def close(self) -> None:
        """Let go of the file. A process sees its old copy for as long as any connection is open."""
        for selection in self._selections.values():
            selection.connection.close()
        self._connection.close()


def version_of(path: Path) -> str:
    """Text that changes when a run renames a new file into place."""
    try:
        status = path.stat()
    except OSError:
        raise InputError(f"There are no results in {path.parent}.") from None
    return f"{status.st_ino}-{status.st_mtime_ns}"


def run_start(path: Path) -> float | None:
    """When the run began, in seconds since 1970. None unless the explorer can serve its file."""
    try:
        with connect(path, read_only=True) as connection:
            for table in _NEEDED_TABLES:
                connection.execute(f"describe {table}")
            return connection.execute("select epoch(started_at) from rpt_runs").fetchall()[0][0]
    except duckdb.Error:
        return None
