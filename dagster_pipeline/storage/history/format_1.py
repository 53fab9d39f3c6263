"""Migrating a history of format 1.

It had no table of sources. Its runs and forecasts carry a hash of the path and the settings that
they were read with, which says nothing of the source until that source is read again. So they keep
that key until a run recognises them as its own.
"""

import hashlib
import json
from collections.abc import Collection
from dataclasses import replace

from duckdb import DuckDBPyConnection

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.history.loaded import LoadedRows
from dagster_pipeline.storage.history.source import Source

TABLES = {
    "meta": "from previous.meta",
    "recorded_statuses": """
        select *, is_deleted and changed_at is null as is_missing from previous.recorded_statuses
    """,
    "runs": "from previous.runs",
    "forecasts": "from previous.forecasts",
}
_UNCLAIMED_RUNS = "from history.runs anti join history.sources using (source_key)"
_MOST_KEYS = 500
_ROW_TOLERANCE = 0.01  # Rows arrive late, and are corrected.


def old_key(settings: Settings) -> str:
    """The key that format 1 gave the source of these settings."""
    names = ("source", "table", "query", "shape", "id", "status", "process", "where")
    text = json.dumps(
        {name: getattr(settings, name) for name in names}, separators=(",", ":"), ensure_ascii=False
    )
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def recorded_table(
    connection: DuckDBPyConnection, settings: Settings, source: Source
) -> Source | None:
    """What can be known of the live table that was recorded, whose runs now take its key."""
    keys = [
        key
        for (key,) in connection.execute(
            f"""
            select source_key from ({_UNCLAIMED_RUNS})
            where source_key = ? or started_at in (select recorded_at from history.recorded_statuses)
            group by source_key order by max(started_at) desc
            """,
            [old_key(settings)],
        ).fetchall()
    ]
    if not connection.table("history.recorded_statuses").limit(1).fetchall():
        return None
    claim(connection, keys, source.source_key)
    if keys[:1] == [old_key(settings)]:
        return source
    if keys[:1] == [old_key(settings.model_copy(update={"where": {}}))]:
        unfiltered = json.loads(source.reading) | {"where": {}}
        return replace(source, reading=json.dumps(unfiltered, sort_keys=True))
    return replace(source, name="another file or table", location="", modified_at=None)


def keys_of_log(connection: DuckDBPyConnection, settings: Settings, rows: LoadedRows) -> list[str]:
    """The old keys of this log: its own, and those of runs that read it under another name.

    Such a run read as many rows as the log had then, and started or ended on one of its moments.
    """
    last_runs = connection.execute(f"""
        select
            source_key,
            max_by(source_row_count, started_at),
            max_by(as_of, started_at),
            (select min(history_started_at) from history.forecasts where source_key = runs.source_key)
        from ({_UNCLAIMED_RUNS}) as runs
        group by source_key order by source_key = '{old_key(settings)}' desc, max(started_at) desc
        limit {_MOST_KEYS}
    """).fetchall()
    if not last_runs:
        return []
    moments = rows.moments_among([moment for run in last_runs for moment in run[2:] if moment])
    keys = [key for key, *_ in last_runs if key == old_key(settings)]
    for key, row_count, as_of, started_at in last_runs:
        if key not in keys and (as_of in moments or started_at in moments):
            counts = (rows.count, rows.count - rows.count_after(as_of))
            if any(abs(count - row_count) <= _ROW_TOLERANCE * row_count for count in counts):
                keys.append(key)
    return keys


def claim(connection: DuckDBPyConnection, old_keys: Collection[str], key: str) -> None:
    """Give the runs and forecasts of these old keys to the source with this key."""
    for table in ("runs", "forecasts"):
        connection.execute(
            f"update history.{table} set source_key = ? where source_key in ?",
            [key, list(old_keys)],
        )
