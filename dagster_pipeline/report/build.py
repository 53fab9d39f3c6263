"""Querying the published tables and filling the page."""

import json
import math
import re
from datetime import date
from pathlib import Path
from typing import Any, TypedDict

import duckdb
import jinja2
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import RunError
from dagster_pipeline.report.headlines import headlines
from dagster_pipeline.storage.connections import connect

_FOLDER = Path(__file__).parent
_LIBRARIES = ("d3.min.js", "plot.umd.min.js", "viz-global.js")  # Plot needs d3 before it.
# A line "-- name: edges", and then a query up to the first semicolon that ends a line.
_NAMED_QUERY = re.compile(r"^-- name: (\w+)\n(.*?);$", re.MULTILINE | re.DOTALL)

# These keep the file under 8 MB, of which the scripts take about 2, so that it can be mailed.
_MOST_PROCESSES = 30
_MOST_DATA_BYTES = 5_500_000
_LONGEST_TEXT = 400
_SIGNIFICANT_DIGITS = 4
_LEAST_WHOLE_NUMBER = 10 ** (_SIGNIFICANT_DIGITS - 1)  # From here on, no decimal is significant.


class _Table(TypedDict):
    """A query's result. Rows are sequences, as the columns' names in each would fill the file."""

    columns: list[str]
    rows: list[Any]


def write_report(database: Path, report: Path, *, title: str) -> None:
    """Write the page for the latest run in a published database. It needs no other file."""
    with connect(database, read_only=True) as connection:
        data = _page_data(connection)
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True)
    template = environment.get_template("page.html")
    page = template.render(source=title, data=data, scripts=_scripts())
    report.write_text(page, encoding="utf-8")


def largest_first(connection: DuckDBPyConnection) -> list[str]:
    """The processes of the published run, by their numbers of objects."""
    query = """
        select process
        from rpt_run_history
        semi join rpt_runs using (as_of)
        semi join rpt_noise using (process)
        order by object_count desc, process
    """
    return [process for (process,) in connection.execute(query).fetchall()]


def _scripts() -> list[str]:
    """The text of every script, in the order in which the page runs them."""
    files = [
        *(_FOLDER / "vendor" / name for name in _LIBRARIES),
        *sorted(_FOLDER.glob("shared/*.js")),
        *sorted(_FOLDER.glob("sections/*.js")),
    ]
    return [file.read_text(encoding="utf-8") for file in files]


def _named_queries() -> dict[str, str]:
    """The queries of all sections, by name. Any section may read the rows of any of them."""
    queries: dict[str, str] = {}
    for file in sorted(_FOLDER.glob("sections/*.sql")):
        for name, query in _NAMED_QUERY.findall(file.read_text(encoding="utf-8")):
            if name in queries:
                raise ValueError(f"Two queries are named {name}. Rename one; see {file.name}.")
            queries[name] = query
    return queries


def _page_data(connection: DuckDBPyConnection) -> str:
    """JSON of the largest processes, as many as fit. The largest of all is cut to fit."""
    queries = _named_queries()
    process_names = largest_first(connection)
    processes: list[dict[str, Any]] = []
    free_bytes = _MOST_DATA_BYTES
    for name in process_names[:_MOST_PROCESSES]:
        process = {"name": name, "tables": _process_tables(connection, queries, name)}
        if not processes:
            _cut_to_fit(process, free_bytes)
        free_bytes -= _json_bytes(process)
        if free_bytes < 0:
            break
        processes.append(process)
    return _json({"processCount": len(process_names), "processes": processes})


def _process_tables(
    connection: DuckDBPyConnection, queries: dict[str, str], process: str
) -> dict[str, _Table]:
    """Each query's result for one process, and its headlines as one more table."""
    tables = {}
    for name, query in queries.items():
        try:
            tables[name] = _query_table(connection, query, process)
        except (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException) as error:
            raise RunError(f"The query {name} in report/sections is wrong. {error}") from error
    tables["headlines"] = _Table(columns=["topic", "text"], rows=headlines(connection, process))
    return tables


def _query_table(connection: DuckDBPyConnection, query: str, process: str) -> _Table:
    # DuckDB refuses a parameter that the query does not use.
    parameters = {"process": process} if "$process" in query else {}
    result = connection.execute(query, parameters)
    columns = [column[0] for column in result.description]
    return _Table(columns=columns, rows=[_json_value(row) for row in result.fetchall()])


def _cut_to_fit(process: dict[str, Any], most_bytes: int) -> None:
    """Drop the second half of the largest table's rows, again and again, until the process fits."""
    while _json_bytes(process) > most_bytes:
        rows = max(process["tables"].values(), key=_json_bytes)["rows"]
        del rows[len(rows) // 2 :]


def _json_value(value: Any) -> Any:
    """A row or a value from DuckDB as JSON can hold it, and no longer than the page needs."""
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    if isinstance(value, float):
        return _rounded(value)
    if isinstance(value, str) and len(value) > _LONGEST_TEXT:
        return value[:_LONGEST_TEXT] + "…"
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


def _json(value: Any) -> str:
    """Compact ASCII JSON with no "<", so that users' text cannot end its script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _json_bytes(value: Any) -> int:
    return len(_json(value))
