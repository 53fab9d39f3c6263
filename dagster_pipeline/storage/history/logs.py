"""Recognising a log that earlier runs have read, so that it gets their figures and forecasts.

The history keeps a random sample of each log's rows. A log is the same if it still has them.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.history import format_1
from dagster_pipeline.storage.history.loaded import LoadedRows, Row
from dagster_pipeline.storage.history.source import Source, known_sources, save

_SAMPLE_SIZE = 100
_MOST_CANDIDATES = 20
_ZONE_SHIFT = timedelta(hours=14)  # The most by which a corrected --timezone moves a row.
# The share of the sample that must be found again, in the same place and in another.
_FOUND_IN_PLACE = 0.1
_FOUND_ELSEWHERE = 0.9
_MOST_LATE_ROWS = 0.25  # With more in the same period, the earlier file was only a part of this.
_FEW_ROWS = 20


def recognise(
    connection: DuckDBPyConnection, settings: Settings, source: Source, rows: LoadedRows
) -> str:
    """Note the log in the history, and return its key. Refuses one that has lost half its rows."""
    period = rows.period()
    known = _earlier_reading(connection, source, rows, period)
    key = known.source_key if known else source.source_key
    old_keys = format_1.keys_of_log(connection, settings, rows)
    format_1.claim(connection, old_keys, key)
    is_in_place = known is not None and known.location == source.location
    if is_in_place or format_1.old_key(settings) in old_keys:
        _check_size(connection, settings, key, rows.count)
    if period:
        source = replace(source, latest_at=period[1], dated_row_count=rows.count_until(period[1]))
    save(connection, replace(source, source_key=key))
    connection.execute("delete from history.sampled_rows where source_key = ?", [key])
    if sample := rows.sample(_SAMPLE_SIZE):
        connection.execute(
            "insert into history.sampled_rows select ?, unnest(?), unnest(?), unnest(?)",
            [key, *map(list, zip(*sample, strict=True))],
        )
    return key


def _earlier_reading(
    connection: DuckDBPyConnection,
    source: Source,
    rows: LoadedRows,
    period: tuple[datetime, datetime] | None,
) -> Source | None:
    """The known source that is this log. Those that were read from the same place are tried first."""
    candidates = [known for known in known_sources(connection) if known.reading == source.reading]
    candidates.sort(key=lambda known: known.location != source.location)
    for known in candidates[:_MOST_CANDIDATES]:
        if _is_same(known, _sample_of(connection, known), source, rows, period):
            return known
    return None


def _sample_of(connection: DuckDBPyConnection, source: Source) -> list[Row]:
    query = "select object_id, status, event_at from history.sampled_rows where source_key = ?"
    return [Row(*row) for row in connection.execute(query, [source.source_key]).fetchall()]


def _is_same(
    known: Source,
    sample: list[Row],
    source: Source,
    rows: LoadedRows,
    period: tuple[datetime, datetime] | None,
) -> bool:
    is_in_place = known.location == source.location
    if period is None or known.latest_at is None:
        return is_in_place
    # An export of the last 90 days drops its oldest rows, so only the shared period can tell.
    expected = [row for row in sample if period[0] <= row.event_at <= period[1]]
    if not expected:
        return is_in_place and not rows.statuses().isdisjoint(row.status for row in sample)
    found_share = _found_count(expected, rows) / len(expected)
    if is_in_place:
        return found_share >= _FOUND_IN_PLACE
    if found_share < _FOUND_ELSEWHERE:
        return False
    return rows.count_until(known.latest_at) <= (1 + _MOST_LATE_ROWS) * known.dated_row_count


def _found_count(expected: list[Row], rows: LoadedRows) -> int:
    times = defaultdict(list)
    for row in rows.of_objects({row.object_id for row in expected}):
        times[row.object_id, row.status].append(row.event_at)
    return sum(
        any(abs(time - row.event_at) <= _ZONE_SHIFT for time in times[row.object_id, row.status])
        for row in expected
    )


def _check_size(connection: DuckDBPyConnection, settings: Settings, key: str, now: int) -> None:
    [(before,)] = connection.execute(
        "select coalesce(max_by(source_row_count, started_at), 0) "
        "from history.runs where source_key = ?",
        [key],
    ).fetchall()
    if before >= _FEW_ROWS and 2 * now <= before and not settings.allow_shrink:
        raise InputError(
            f"The source has lost most of its rows: {now:,} are left of the last run's {before:,}. "
            "Nothing was changed. If that is as it should be, run once with --allow-shrink."
        )
