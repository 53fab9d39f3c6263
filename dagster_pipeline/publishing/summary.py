"""The few lines that a run ends with, read from the published tables."""

import re

from duckdb import DuckDBPyConnection

from dagster_pipeline.report.build import largest_first
from dagster_pipeline.report.headlines import headlines
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.connections import connect
from python_models.wording import counted, duration, percent

_PROCESSES_SHOWN = 3
_EDGES_SHOWN = 8
_OTHER_ROWS = {
    "repeated_count": "repeated",
    "filtered_count": "filtered out",
    "later_count": "dated later",
}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def summary(settings: Settings) -> str:
    """The text for the terminal, with users' text unable to move its cursor."""
    with connect(settings.published_database, read_only=True) as connection:
        lines = _rows(connection) + _reading(connection)
        processes = largest_first(connection)
        for process in processes[:_PROCESSES_SHOWN]:
            lines += ["", f"Process {process}"] if len(processes) > 1 else [""]
            lines += _headlines(connection, process) + _edges(connection, process)
            if notes := _notes(connection, process):
                lines += ["", *notes]
        if len(processes) > _PROCESSES_SHOWN:
            more = counted(len(processes) - _PROCESSES_SHOWN, "more process", "more processes")
            lines += ["", f"The tables hold {more}."]
        if notes := _notes(connection, None):
            lines += ["", *notes]
    tables = str(settings.published_database)
    if settings.engine == "spark":
        tables = f"schema {settings.warehouse_schema} of Spark's catalog"
    lines += ["", f"Report: {settings.report}", f"Tables: {tables}"]
    return "\n".join(_CONTROL_CHARACTERS.sub(" ", line) for line in lines)


def _rows(connection: DuckDBPyConnection) -> list[str]:
    [run] = connection.sql("select * from rpt_runs").to_arrow_table().to_pylist()
    counts = [f"{run['used_count']:,} used", f"{run['rejected_count']:,} rejected"]
    for column, words in _OTHER_ROWS.items():
        if run[column]:
            counts.append(f"{run[column]:,} {words}")
    lines = [
        f"{counted(run['object_count'], 'object')} as of {run['as_of']:%Y-%m-%d %H:%M} UTC",
        f"{counted(run['read_count'], 'row')} read: {', '.join(counts)}",
    ]
    if run["shape"] == "milestones":
        # Its gaps are the endings at an unknown time, of which a note tells.
        return lines + _rejected_cells(connection)
    reasons = connection.execute(
        "select reason, count(*) from fct_rejected_rows group by 1 order by 2 desc, 1"
    ).fetchall()
    lines += [f"  {count:,}: {reason} (see fct_rejected_rows)" for reason, count in reasons]
    if run["gap_count"]:
        lines.append(f"  {counted(run['gap_count'], 'gap')} where the history misses a move")
    return lines


def _rejected_cells(connection: DuckDBPyConnection) -> list[str]:
    """In a table of milestones, a fault in one time names its column and spares the others."""
    faults = connection.execute("""
        select reason, case when time_text is not null then status end as column_name, count(*)
        from fct_rejected_rows group by all order by 3 desc, 1, 2
    """).fetchall()
    lines = []
    for reason, column, count in faults:
        place = f" in {column}" if column else ""
        lines.append(f"  {count:,}: {reason}{place} (see fct_rejected_rows)")
    if any(column for _, column, _ in faults):
        lines.append("  The other times in those rows were used.")
    return lines


def _reading(connection: DuckDBPyConnection) -> list[str]:
    """How the rows were read comes first, since all else rests on it."""
    notes = connection.execute("select message from rpt_notes where topic = 'chosen'").fetchall()
    return [f"Note: {text}" for (text,) in notes]


def _headlines(connection: DuckDBPyConnection, process: str) -> list[str]:
    return [f"{topic}: {text}" for topic, text in headlines(connection, process)]


def _edges(connection: DuckDBPyConnection, process: str) -> list[str]:
    edges = connection.execute(
        """
        select
            from_status || ' > ' || to_status, transition_count, share,
            coalesce(p50_seconds, median_seconds), is_real
        from rpt_flow_edges
        join fct_edges using (process, from_status, to_status, transition_count)
        left join rpt_waits using (process, from_status, to_status)
        where process = ? order by transition_count desc, 1
        """,
        [process],
    ).fetchall()
    if not edges:
        return ["No object has changed its status."]
    real = [
        (name, count, share, seconds) for name, count, share, seconds, is_real in edges if is_real
    ]
    shown = real[:_EDGES_SHOWN]
    title = f"Main edges ({len(real):,} real, {len(edges) - len(real):,} from errors)"
    width = max([len(title), *(len(name) + 2 for name, *_ in shown)])
    [(allows_for_open,)] = connection.execute("select count(*) > 0 from rpt_waits").fetchall()
    wait = "median wait" if allows_for_open else "median of completed stays"
    return ["", f"{title:<{width}}  {'moves':>9}  of exits  {wait}"] + [
        f"  {name:<{width - 2}}  {count:>9,}  {percent(share):>8}  {duration(seconds)}"
        for name, count, share, seconds in shown
    ]


def _notes(connection: DuckDBPyConnection, process: str | None) -> list[str]:
    notes = connection.execute(
        "select message from rpt_notes where process is not distinct from ? and topic != 'chosen' order by all",
        [process],
    ).fetchall()
    warnings = connection.execute(
        "select message from rpt_warnings where process = ? order by all", [process]
    ).fetchall()
    return [f"Note: {text}" for (text,) in notes] + [f"Warning: {text}" for (text,) in warnings]
