"""The published tables as they would be if a process had only the objects that pass some filters."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import duckdb
import jinja2
from duckdb import DuckDBPyConnection

from dagster_pipeline.dbt.cache import PROJECT_FOLDER
from dagster_pipeline.errors import InputError
from dagster_pipeline.explorer.filters import Filter, condition
from dagster_pipeline.report.queries import queries_in, run_query

_TEMPLATE_FOLDERS = [Path(__file__).parent, PROJECT_FOLDER / "macros"]
# A word after "from" or "join". With "published." before it, it is not one of ours.
_READ_NAME = re.compile(r"\b(?:from|join)\s+(\w+)\b(?!\.)", re.IGNORECASE)
_MOST_EXACT_OBJECTS = 100_000  # As in a run. Beyond, percentiles come from bins, to within 1%.
_SELECTED = "selected"
_SELECTED_QUERY = """
    create or replace temp table selected as
    select
        object_key, path_key, started_at, finished_at, deleted_at, cycle_seconds, stuck_probability,
        state = 'stuck' as is_stuck
    from published.int_object_states
    where process = $process and {condition}
"""
_OF_SELECTED_OBJECTS = """
    view as from published.{table}
    where process = getvariable('process') and object_id in (from selected_ids)
"""


def is_public_name(table: str) -> bool:
    """Whether a table is named as the public ones are. Users may keep their own in the same file."""
    return bool(re.fullmatch(r"(fct|rpt)_\w+", table))


def stand_ins(columns: Mapping[str, Collection[str]], shape: str) -> dict[str, str]:
    """How to make each temporary table or view, given the columns of each published one."""
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_TEMPLATE_FOLDERS))
    text = environment.get_template("selection.sql").render(published=columns, shape=shape)
    of_objects = {
        table: _OF_SELECTED_OBJECTS.format(table=table)
        for table, names in columns.items()
        if is_public_name(table) and "process" in names and "object_id" in names
    }
    return of_objects | dict(queries_in(text))


class Selection:
    """Runs queries for one process and some filters, on a connection of its own."""

    def __init__(
        self,
        connection: DuckDBPyConnection,
        definitions: Mapping[str, str],
        process: str,
        filters: Sequence[Filter],
        zone: ZoneInfo,
    ) -> None:
        self.connection, self.process, self.filters, self.zone = connection, process, filters, zone
        self._unmade = {_SELECTED: "", **definitions}
        connection.execute("set search_path = 'published.main,memory.main'")
        connection.execute("set variable process = ?", [process])
        connection.execute("set variable as_of = (select as_of from rpt_runs)")

    def execute(self, query: str, parameters: Any = None, /) -> DuckDBPyConnection:
        """Run a query, once the temporary tables that it reads are there."""
        for name in _READ_NAME.findall(query):
            self._make(name.lower())
        return self.connection.execute(query, parameters)

    def _make(self, name: str) -> None:
        if name not in self._unmade:
            return
        definition = self._unmade.pop(name)
        try:
            if name == _SELECTED:
                self._select()
            else:
                kind, query = re.split(r"\bas\b", re.sub("--.*", "", definition), maxsplit=1)
                self.execute(f"create temp {kind} {name} as {query}")
        except BaseException:  # An interrupted one is made again when it is next read.
            self._unmade[name] = definition
            raise

    def _select(self) -> None:
        sql, parameters = condition(self.filters, self.zone)
        query = _SELECTED_QUERY.format(condition=sql)
        try:
            created = run_query(self, query, parameters | {"process": self.process})
        except (duckdb.BinderException, duckdb.CatalogException):
            raise InputError(
                "A filter needs a column or an analysis that this run does not have. Remove it."
            ) from None
        [(object_count,)] = created.fetchall()
        self.connection.execute("set variable is_exact = ?", [object_count <= _MOST_EXACT_OBJECTS])
