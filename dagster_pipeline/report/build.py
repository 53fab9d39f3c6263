"""Querying the published tables and filling the page."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import duckdb
import jinja2

from dagster_pipeline.errors import RunError
from dagster_pipeline.report.headlines import headlines
from dagster_pipeline.report.queries import (
    Table,
    Tables,
    named_queries,
    page_table,
    reporting_zone,
    run_query,
)
from dagster_pipeline.storage.connections import connect

_FOLDER = Path(__file__).parent
_LIBRARIES = ("d3.min.js", "plot.umd.min.js", "viz-global.js")  # Plot needs d3 before it.

# These keep the file under 8 MB, of which the scripts take about 2, so that it can be mailed.
_MOST_PROCESSES = 30
_MOST_DATA_BYTES = 5_500_000
_LIST_ROWS = 1_000
_LEAST_CUT_BYTES = 25_000  # A list is cut to about this before a process is left out for it.
_KEPT_SHARE = 0.75  # Of a list, at each cut.

_Process = dict[str, Table]


def write_report(database: Path, report: Path, *, title: str) -> None:
    """Write the page for the latest run in a published database. It needs no other file."""
    with connect(database, read_only=True) as connection:
        data = _file_data(connection)
    report.write_text(page(title=title, data=data), encoding="utf-8")


def page(*, title: str, data: str | None = None, live_files: Iterable[Path] = ()) -> str:
    """The page with its `data`, or else with the explorer's scripts, which fetch that."""
    files = [
        *(_FOLDER / "vendor" / name for name in _LIBRARIES),
        *sorted(_FOLDER.glob("shared/*.js")),
        *sorted(_FOLDER.glob("sections/*.js")),
        *sorted(_FOLDER.glob("styles/*.css")),
        *sorted(live_files),
    ]

    def texts(suffix: str) -> list[str]:
        return [file.read_text(encoding="utf-8") for file in files if file.suffix == suffix]

    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True)
    template = environment.get_template("page.html")
    return template.render(source=title, data=data, scripts=texts(".js"), styles=texts(".css"))


def largest_first(tables: Tables) -> list[str]:
    """The processes of the published run, by their numbers of objects."""
    query = """
        select process
        from rpt_run_history
        semi join rpt_runs using (as_of)
        semi join rpt_noise using (process)
        order by object_count desc, process
    """
    return [process for (process,) in tables.execute(query).fetchall()]


def section_queries() -> dict[str, str]:
    """The queries of all sections, by name. Any section may read the rows of any of them."""
    return named_queries(_FOLDER.glob("sections/*.sql"))


def process_tables(tables: Tables, process: str, *, list_rows: int) -> _Process:
    """Each section's rows for one process, and its headlines as one more table."""
    zone, parameters = reporting_zone(tables), {"process": process, "list_rows": list_rows}
    results = {}
    for name, query in section_queries().items():
        try:
            results[name] = page_table(run_query(tables, query, parameters), zone)
        except (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException) as error:
            raise RunError(f"The query {name} in report/sections is wrong. {error}") from error
    results["headlines"] = Table(columns=["topic", "text"], rows=headlines(tables, process))
    return results


def _file_data(tables: Tables) -> str:
    """JSON of the largest processes, as many as fit."""
    names = largest_first(tables)
    processes = [
        process_tables(tables, name, list_rows=_LIST_ROWS) for name in names[:_MOST_PROCESSES]
    ]
    is_cut = _cut_to_fit(processes)
    packed = [{"name": name, "tables": rows} for name, rows in zip(names, processes, strict=False)]
    return _json({"processCount": len(names), "isCut": is_cut, "processes": packed})


def _cut_to_fit(processes: list[_Process]) -> bool:
    """Shorten the largest table again and again, or once all are short, drop the last process.

    Returns whether any table was shortened.
    """
    sizes = {
        (number, name): len(_json(table))
        for number, process in enumerate(processes)
        for name, table in process.items()
    }
    is_cut = False
    while sum(sizes.values()) > _MOST_DATA_BYTES:
        number, name = max(sizes, key=lambda place: sizes[place])
        if sizes[number, name] < _LEAST_CUT_BYTES and len(processes) > 1:
            for dropped in processes.pop():
                del sizes[len(processes), dropped]
        else:
            table = processes[number][name]
            del table["rows"][int(_KEPT_SHARE * len(table["rows"])) :]
            sizes[number, name], is_cut = len(_json(table)), True
    return is_cut


def _json(value: Any) -> str:
    """Compact ASCII JSON with no "<", so that users' text cannot end its script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
