"""The few lines that a run ends with, read from the published tables."""

import re

from duckdb import DuckDBPyConnection

from dagster_pipeline.settings import Settings
from dagster_pipeline.sql import connect
from python_models.wording import counted, duration, percent

_PROCESSES_SHOWN = 3
_EDGES_SHOWN = 8
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def summary(settings: Settings) -> str:
    with connect(settings.published_database, read_only=True) as connection:
        lines = _rows(connection)
        processes = connection.execute(
            "select process from fct_variants group by 1 order by sum(object_count) desc, 1"
        ).fetchall()
        for (process,) in processes[:_PROCESSES_SHOWN]:
            lines += ["", f"Process {process}"] if len(processes) > 1 else [""]
            lines += _edges(connection, process)
        if len(processes) > _PROCESSES_SHOWN:
            more = counted(len(processes) - _PROCESSES_SHOWN, "more process", "more processes")
            lines += ["", f"The tables hold {more}."]
        notes = connection.execute("select message from rpt_notes order by all").fetchall()
    lines += [""] * bool(notes) + [f"Note: {message}" for (message,) in notes]
    lines += ["", f"Tables: {settings.published_database}"]
    return "\n".join(_CONTROL_CHARACTERS.sub(" ", line) for line in lines)


def _rows(connection: DuckDBPyConnection) -> list[str]:
    [run] = connection.sql("select * from rpt_runs").to_arrow_table().to_pylist()
    fates = [f"{run['used_count']:,} used", f"{run['rejected_count']:,} rejected"]
    others = {"repeated": "repeats", "filtered": "filtered out", "later": "dated later"}
    fates += [
        f"{run[f'{key}_count']:,} {say}" for key, say in others.items() if run[f"{key}_count"]
    ]
    lines = [
        f"{counted(run['object_count'], 'object')} as of {run['as_of']:%Y-%m-%d %H:%M} UTC",
        f"{counted(run['read_count'], 'row')} read: {', '.join(fates)}",
    ]
    reasons = connection.execute(
        "select reason, count(*) from fct_rejected_rows group by 1 order by 2 desc, 1"
    ).fetchall()
    lines += [f"  {count:,} with {reason} (see fct_rejected_rows)" for reason, count in reasons]
    if run["gap_count"]:
        lines.append(f"  {counted(run['gap_count'], 'gap')} where the history misses a move")
    return lines


def _edges(connection: DuckDBPyConnection, process: str) -> list[str]:
    edges = connection.execute(
        """
        select from_status || ' > ' || to_status, transition_count,
            transition_count / outflow_count, median_seconds
        from fct_edges where process = ? order by transition_count desc, 1
        """,
        [process],
    ).fetchall()
    if not edges:
        return ["No object has changed its status."]
    shown = edges[:_EDGES_SHOWN]
    title = f"Main edges ({len(shown)} of {len(edges):,})"
    width = max(len(title), *(len(edge[0]) + 2 for edge in shown))
    return [f"{title:<{width}}  {'moves':>9}  share  median of completed stays"] + [
        f"  {name:<{width - 2}}  {count:>9,}  {percent(share):>5}  {duration(seconds)}"
        for name, count, share, seconds in shown
    ]
