"""The sections' named queries, and their rows as the page takes them."""

import math
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, Protocol, TypedDict
from zoneinfo import ZoneInfo

from duckdb import DuckDBPyConnection

# A line "-- name: edges", and then a query up to the first semicolon that ends a line.
_NAMED_QUERY = re.compile(r"^-- name: (\w+)\n(.*?);$", re.MULTILINE | re.DOTALL)
_PARAMETER = re.compile(r"\$(\w+)")
_LOCAL_PREFIX = "local_"  # A time in such a column is in the reporting zone already.

_LONGEST_TEXT = 2_000
_SIGNIFICANT_DIGITS = 4
_LEAST_WHOLE_NUMBER = 10 ** (_SIGNIFICANT_DIGITS - 1)  # From here on, no decimal is significant.


class Tables(Protocol):
    """What runs queries on the published tables: a connection, or a selection of the explorer's."""

    def execute(self, query: str, parameters: Any = None, /) -> DuckDBPyConnection:
        """Run a query, whose rows can then be fetched."""


class Table(TypedDict):
    """A query's result. Rows are sequences, as the columns' names in each would fill the file."""

    columns: list[str]
    rows: list[Any]


def named_queries(files: Iterable[Path]) -> dict[str, str]:
    """The queries in these files, by name."""
    queries: dict[str, str] = {}
    for file in sorted(files):
        for name, query in queries_in(file.read_text(encoding="utf-8")):
            if name in queries:
                raise ValueError(f"Two queries are named {name}. Rename one; see {file.name}.")
            queries[name] = query
    return queries


def queries_in(text: str) -> list[tuple[str, str]]:
    """The name and the SQL of each query in a file's text."""
    return _NAMED_QUERY.findall(text)


def run_query(tables: Tables, query: str, parameters: Mapping[str, Any]) -> DuckDBPyConnection:
    """Run a query with those of the parameters that it names."""
    return tables.execute(query, named_in(query, parameters))


def named_in(query: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters that a query names. DuckDB refuses any other."""
    return {name: parameters[name] for name in _PARAMETER.findall(query) if name in parameters}


def reporting_zone(tables: Tables) -> ZoneInfo:
    """The zone in which the run's days begin."""
    [(name,)] = tables.execute("select report_timezone from rpt_runs").fetchall()
    return ZoneInfo(name)


def is_in_utc(column: str) -> bool:
    """Whether a column of times has yet to be put into the reporting zone."""
    return not column.startswith(_LOCAL_PREFIX)


def page_table(result: DuckDBPyConnection, zone: ZoneInfo) -> Table:
    """A query's rows as JSON can hold them, with times in the reporting zone."""
    columns = [column[0] for column in result.description]
    zones = [zone if is_in_utc(column) else None for column in columns]
    return Table(
        columns=columns, rows=[list(map(_json_value, row, zones)) for row in result.fetchall()]
    )


def _json_value(value: Any, zone: ZoneInfo | None) -> Any:
    """A value from DuckDB, no longer than the page needs."""
    if isinstance(value, str):
        return value if len(value) <= _LONGEST_TEXT else value[:_LONGEST_TEXT] + "…"
    if isinstance(value, float):
        return _rounded(value)
    if isinstance(value, list | tuple):
        return [_json_value(item, zone) for item in value]
    if isinstance(value, datetime) and zone:
        value = value.replace(tzinfo=UTC).astimezone(zone)
    if isinstance(value, date):
        return value.isoformat()[: len("2025-01-31T23:59:59")]
    return value


def _rounded(number: float) -> float | None:
    """The significant digits, or all those before the point. None for NaN and infinity."""
    if not math.isfinite(number):
        return None
    if abs(number) >= _LEAST_WHOLE_NUMBER:
        return round(number)
    rounded = float(f"{number:.{_SIGNIFICANT_DIGITS}g}")
    return int(rounded) if rounded.is_integer() else rounded  # "3" is shorter than "3.0".
