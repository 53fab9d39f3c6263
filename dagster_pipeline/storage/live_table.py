"""The checks that an extract of a live table must pass before anything of it is recorded."""

import json
from collections import Counter
from dataclasses import replace
from datetime import datetime

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings import Settings
from dagster_pipeline.sql import spelling_key
from dagster_pipeline.storage import format_1
from dagster_pipeline.storage.extracts import Comparison, sign_of_another_table
from dagster_pipeline.storage.history import set_meta
from dagster_pipeline.storage.renamed_processes import follow_renamed_processes
from dagster_pipeline.storage.source import Source, key_columns, known_sources, save
from python_models.wording import counted

# A loss is sudden if half the objects are gone, or if the table is over a fifth smaller. The second
# allows for a table of open objects, in which new ones take the places of those that finish.
_FEWEST_HALVED = 5
_MOST_SHRINKAGE = 0.2
_FEWEST_SHRUNK = 10
_NEARLY_ALL = 0.9
_FEWEST_REVERSED = 5  # A few objects may well be reopened at once.

_KEYS = f"{spelling_key('process')} as process_key, object_id"
_STATUS = spelling_key("status")
_OBJECTS = f"""
    create or replace temp table compared_objects as
    with recorded as (
        select {_KEYS}, max_by({_STATUS}, recorded_at) as old_status, max(process) as old_process
        from history.recorded_statuses where dbt_valid_to is null and not is_deleted group by all
    ), extract as (
        select {_KEYS}, min({_STATUS}) as new_status, max(process) as new_process,
            true as is_present
        from raw.events where object_id is not null group by all
    )
    from recorded full join extract using (process_key, object_id)
"""
# A move is back if it returns to a status that the object had, or is against the flow: along an
# edge that was recorded over twice as often the other way.
_MOVES_BACK = f"""
    with records as (
        select {_KEYS}, {_STATUS} as status, recorded_at from history.recorded_statuses
    ), steps as (
        select lag(status) over (partition by process_key, object_id order by recorded_at) as start,
            status
        from records
    ), edges as (
        select start, status, count(*) as count from steps where start != status group by all
    ), moves as (
        select
            (process_key, object_id, new_status) in (
                select (process_key, object_id, status) from records
            ) as is_held,
            coalesce(opposite.count, 0) > 2 * coalesce(same.count, 0) as is_against
        from compared_objects
        left join edges as same on (same.start, same.status) = (old_status, new_status)
        left join edges as opposite on (opposite.status, opposite.start) = (old_status, new_status)
        where old_status != new_status
    )
    select count(*), count(*) filter (is_held or is_against), count(*) filter (is_against) from moves
"""


def admit(
    connection: DuckDBPyConnection, settings: Settings, source: Source
) -> tuple[str, list[tuple[str, str]]]:
    """Note the extract in the history, or refuse it. Returns its key and (topic, message) notes."""
    _check_columns(connection, settings)
    _check_clock(connection, source.read_at)
    known = next((each for each in known_sources(connection) if each.is_live), None)
    known = known or format_1.recorded_table(connection, settings, source)
    notes: list[tuple[str, str]] = []
    if known:
        connection.execute(_OBJECTS)
        if notes := follow_renamed_processes(connection, known.source_key, source.read_at):
            connection.execute(_OBJECTS)
        if not settings.same_source:
            _check_filter(known, source, settings)
            _check_table(connection, known, source, settings)
            _check_age(connection, known, source)
        _check_loss(connection, settings)
        notes += _notes_on_loss(connection)
        connection.execute("drop table compared_objects")
        source = replace(source, source_key=known.source_key)
    save(connection, source)
    return source.source_key, notes


def _check_columns(connection: DuckDBPyConnection, settings: Settings) -> None:
    columns = key_columns(settings)
    for (text,) in connection.execute(
        "select value from history.meta where key = 'recorded_columns'"
    ).fetchall():
        changed = [
            f"--{role} {name or '(none)'}"
            for role, name in json.loads(text).items()
            if name != columns[role]
        ]
        if changed:
            raise InputError(
                f"{settings.history_database} was recorded with {' and '.join(changed)}. "
                "Go back to that, or choose another --out for a new history."
            )
    set_meta(connection, "recorded_columns", json.dumps(columns))


def _check_clock(connection: DuckDBPyConnection, clock: datetime) -> None:
    [(latest,)] = connection.sql(
        "select max(recorded_at) from history.recorded_statuses"
    ).fetchall()
    if latest and clock <= latest:
        raise RunError(
            f"This machine's clock says {clock:%Y-%m-%d %H:%M} UTC, but the history reaches to "
            f"{latest:%Y-%m-%d %H:%M}. Nothing was changed. Set the clock, or run again later."
        )


def _check_filter(known: Source, source: Source, settings: Settings) -> None:
    if known.filter != source.filter:
        raise InputError(
            f"{settings.history_database} was recorded with {known.filter}, and this run has "
            f"{source.filter}. Nothing was changed. Choose another --out for this filter. To change "
            "the history's filter for good, run once with --same-source: objects that it leaves out "
            "then count as deleted."
        )


def _check_table(
    connection: DuckDBPyConnection, known: Source, source: Source, settings: Settings
) -> None:
    pairs = connection.execute(
        "select old_status, new_status, count(*) from compared_objects group by all order by all"
    ).fetchall()
    statuses = connection.execute(
        f"select {_STATUS} from (select distinct status from history.recorded_statuses)"
    ).fetchall()
    found = Comparison(
        Counter({(old, new): count for old, new, count in pairs}), {name for (name,) in statuses}
    )
    if sign := sign_of_another_table(known, source, found):
        raise InputError(
            f"{settings.history_database} is the history of {known.name}, and {source.name} now "
            f"looks like another source: {sign}. Nothing was changed. Give each source its own "
            "--out. If it is the same table after all, run once with --same-source."
        )


def _check_age(connection: DuckDBPyConnection, known: Source, source: Source) -> None:
    """Yesterday's file, read after today's, would record every move again, backwards.

    Copying a file gives it a new date, so its rows must be able to tell as well.
    """
    [(moved_count, back_count, against_count)] = connection.execute(_MOVES_BACK).fetchall()
    if 2 * back_count <= moved_count:
        return
    [(new_count, has_older_rows)] = connection.execute("""
        select
            (select count(*) from compared_objects where old_status is null),
            (select max(event_at) from raw.events) < (
                select max(changed_at) from history.recorded_statuses
                where dbt_valid_to is null and changed_at <= recorded_at
            )
    """).fetchall()
    is_older = source.modified_at and known.modified_at and source.modified_at < known.modified_at
    is_all_back = back_count >= _NEARLY_ALL * moved_count and against_count >= _FEWEST_REVERSED
    if is_older or has_older_rows or (is_all_back and not new_count):
        raise InputError(
            f"{source.name} seems older than the last extract, {known.name}, and would move "
            f"{counted(back_count, 'object')} back. Nothing was changed. Export the table again. "
            "If this is how it stands now, run once with --same-source."
        )


def _check_loss(connection: DuckDBPyConnection, settings: Settings) -> None:
    """Objects in a status that `terminal` names may be archived in any number."""
    processes = connection.execute(
        f"""
        select
            any_value(old_process), count(old_status), count(is_present),
            count(*) - count(is_present)
        from compared_objects
        where is_present or old_status not in (select {spelling_key("name")} from unnest(?) t(name))
        group by process_key order by process_key
        """,
        [["", *(status.strip() for status in settings.terminal)]],
    ).fetchall()
    before, now, lost = (sum(row[place] for row in processes) for place in (1, 2, 3))
    is_halved = lost >= _FEWEST_HALVED and 2 * lost >= before
    is_shrunk = before - now >= _FEWEST_SHRUNK and before - now > _MOST_SHRINKAGE * before
    emptied = [name for name, had, has, _ in processes if had >= _FEWEST_SHRUNK and not has]
    if (is_halved or is_shrunk or emptied) and not settings.allow_shrink:
        whole = f", with all of the process {emptied[0]!r}" if emptied and settings.process else ""
        flags = "--same-source --allow-shrink" if settings.same_source else "--allow-shrink"
        raise InputError(
            f"The source has lost {lost:,} of the last extract's {before:,} objects{whole}. Nothing "
            f"was changed.{_hint_on_loss(connection)} If they were really deleted, run once with "
            f"{flags}."
        )


def _hint_on_loss(connection: DuckDBPyConnection) -> str:
    [(lost_count, lost_id, lost_statuses, new_count, new_id)] = connection.execute("""
        select
            count(*) filter (is_present is null), min(object_id) filter (is_present is null),
            list(distinct old_status) filter (is_present is null),
            count(*) filter (old_status is null), min(object_id) filter (old_status is null)
        from compared_objects
    """).fetchall()
    if 2 * new_count > lost_count and new_id != lost_id:
        return (
            f" Ids such as {new_id!r} have come in place of those such as {lost_id!r}. If they are "
            "only written differently, export them as before."
        )
    if len(lost_statuses) == 1:
        return f" All were {lost_statuses[0]!r}. If you archive those, name it with --terminal."
    return ""


def _notes_on_loss(connection: DuckDBPyConnection) -> list[tuple[str, str]]:
    [(count,)] = connection.execute(
        "select count(*) - count(is_present) from compared_objects"
    ).fetchall()
    message = f"Missing since the last extract, so deleted: {counted(count, 'object')}."
    return [("missing", message)] if count else []
