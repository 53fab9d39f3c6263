"""Refusing an extract of a live table that is older than the last one recorded."""

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.storage.history.compared_objects import OBJECT_KEY, STATUS_KEY
from dagster_pipeline.storage.history.source import Source
from python_models.wording import counted

# Where no date tells, nearly all moves must be back, and some of them against the flow.
_NEARLY_ALL = 0.9
_FEWEST_REVERSED = 5  # A few objects may well be reopened at once.

# A move is back if it returns to a status that the object had, or is against the flow: along an
# edge that was recorded over twice as often the other way.
_MOVES_BACK = f"""
    with records as (
        select {OBJECT_KEY}, {STATUS_KEY} as status, recorded_at from history.recorded_statuses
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


def check_age(connection: DuckDBPyConnection, known: Source, source: Source) -> None:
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
    is_older_file = (
        source.modified_at and known.modified_at and source.modified_at < known.modified_at
    )
    is_all_back = back_count >= _NEARLY_ALL * moved_count and against_count >= _FEWEST_REVERSED
    if is_older_file or has_older_rows or (is_all_back and not new_count):
        raise InputError(
            f"{source.name} seems older than the last extract, {known.name}, and would move "
            f"{counted(back_count, 'object')} back. Nothing was changed. Export the table again. "
            "If this is how it stands now, run once with --same-source."
        )
