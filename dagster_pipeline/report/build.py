"""Querying the published tables and filling the page."""

import json
import math
import re
from datetime import date
from pathlib import Path
from typing import Any

import jinja2
from duckdb import DuckDBPyConnection

from dagster_pipeline.report.headlines import headlines
from dagster_pipeline.storage.connections import connect

FOLDER = Path(__file__).parent
_LATEST_FIGURES = (
    "from rpt_run_history semi join rpt_runs using (as_of) semi join rpt_noise using (process)"
)
MOST_PROCESSES = 30
_DATA_BYTES = 5_500_000
_LONGEST_TEXT = 400
_LIBRARIES = ("d3.min.js", "plot.umd.min.js", "viz-global.js")
_SHARED_SCRIPTS = ("format.js", "elements.js", "charts.js", "map.js", "page.js")


def write_report(database: Path, report: Path, *, title: str) -> None:
    with connect(database, read_only=True) as connection:
        data = _page_data(connection)
    scripts = [
        *(FOLDER / "vendor" / name for name in _LIBRARIES),
        *(FOLDER / name for name in _SHARED_SCRIPTS),
        *sorted(FOLDER.glob("sections/*.js")),
    ]
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(FOLDER), autoescape=True)
    page = environment.get_template("page.html").render(
        source=title,
        data=data,
        scripts=[script.read_text(encoding="utf-8") for script in scripts],
    )
    report.write_text(page, encoding="utf-8")


def largest_first(connection: DuckDBPyConnection) -> list[str]:
    """The processes of the published run, by their numbers of objects."""
    query = f"select process from ({_LATEST_FIGURES}) order by object_count desc, 1"
    return [process for (process,) in connection.execute(query).fetchall()]


def _page_data(connection: DuckDBPyConnection) -> str:
    """JSON of the largest processes, as many as fit, that is safe inside a script element."""
    queries = {
        name: query
        for file in sorted(FOLDER.glob("sections/*.sql"))
        for name, query in re.findall(
            r"^-- name: (\w+)\n(.*?);$", file.read_text("utf-8"), re.M | re.S
        )
    }
    names = largest_first(connection)
    processes: list[str] = []
    for process in names[:MOST_PROCESSES]:
        room = _DATA_BYTES - sum(map(len, processes))
        tables = {name: _rows(connection, query, process) for name, query in queries.items()}
        tables["headlines"] = {"columns": ["topic", "text"], "rows": headlines(connection, process)}
        while len(text := _json({"name": process, "tables": tables})) > room and not processes:
            longest = max(tables.values(), key=lambda table: len(_json(table)))
            del longest["rows"][len(longest["rows"]) // 2 :]
        if len(text) > room:
            break
        processes.append(text)
    return f'{{"processCount":{len(names)},"processes":[{",".join(processes)}]}}'


def _rows(connection: DuckDBPyConnection, query: str, process: str) -> dict[str, Any]:
    result = connection.execute(query, {"process": process} if "$process" in query else {})
    columns = [column[0] for column in result.description]
    return {"columns": columns, "rows": [_plain(row) for row in result.fetchall()]}


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        rounded = float(f"{value:.4g}") if abs(value) < 1000 else round(value, 0)
        return (
            None if not math.isfinite(value) else int(rounded) if rounded.is_integer() else rounded
        )
    if isinstance(value, str):
        return value if len(value) <= _LONGEST_TEXT else value[:_LONGEST_TEXT] + "…"
    if isinstance(value, date):
        return value.isoformat()[:19]
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
