"""The table `compared_objects`, which the checks on a live table read.

It has a row for each object that the history or the extract holds. `old_status` is null for a new
object, and `is_present` is null for a missing one.
"""

from duckdb import DuckDBPyConnection

from dagster_pipeline.storage.spellings import spelling_key

OBJECT_KEY = f"{spelling_key('process')} as process_key, object_id"
STATUS_KEY = spelling_key("status")
_OBJECTS = f"""
    create or replace temp table compared_objects as
    with recorded as (
        select {OBJECT_KEY}, max_by({STATUS_KEY}, recorded_at) as old_status, max(process) as old_process
        from history.recorded_statuses where dbt_valid_to is null and not is_deleted group by all
    ), extract as (
        select {OBJECT_KEY}, min({STATUS_KEY}) as new_status, max(process) as new_process,
            true as is_present
        from raw.events where object_id is not null group by all
    )
    from recorded full join extract using (process_key, object_id)
"""


def compare_objects(connection: DuckDBPyConnection) -> None:
    """Make the table anew, from the history's working copy and raw.events."""
    connection.execute(_OBJECTS)
