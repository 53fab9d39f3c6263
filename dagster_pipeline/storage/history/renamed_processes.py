"""Carrying a live table's records over when one of its processes gets a new name."""

from datetime import datetime

from duckdb import DuckDBPyConnection

from dagster_pipeline.storage.spellings import spelling_key

_PROCESS = spelling_key("process")
# A process is renamed if it is gone, and most of its objects are found, in the same status, in one
# that was never recorded. Processes may reuse each other's ids, so the ids alone would not tell.
_RENAMED = f"""
    with gone as (
        select *, count(*) over (partition by process_key) as size from compared_objects
        qualify count(is_present) over (partition by process_key) = 0
    ), unknown as (
        from compared_objects
        where process_key not in (select {_PROCESS} from history.recorded_statuses)
    ), matches as (
        select
            gone.process_key as old_key, any_value(gone.old_process) as old_name,
            unknown.process_key as new_key, any_value(unknown.new_process) as new_name
        from gone
        join unknown on gone.object_id = unknown.object_id and gone.old_status = unknown.new_status
        group by old_key, new_key having 2 * count(*) > any_value(gone.size)
    )
    select old_key, old_name, new_name from matches
    qualify count(*) over (partition by old_key) = 1 and count(*) over (partition by new_key) = 1
    order by old_key
"""


def follow_renamed_processes(
    connection: DuckDBPyConnection, source_key: str, clock: datetime
) -> list[tuple[str, str]]:
    """Give the records their process's new name. Returns a (topic, message) note for each."""
    notes = []
    for old_key, old_name, new_name in connection.execute(_RENAMED).fetchall():
        # An object's key is made from its process's name, which must be free to be used again.
        connection.execute(
            "update history.recorded_statuses "
            f"set process = ?, object_key = md5(object_key || ?) where {_PROCESS} = ?",
            [new_name, str(clock), old_key],
        )
        for table in ("runs", "forecasts"):
            connection.execute(
                f"update history.{table} set process = ? where source_key = ? and {_PROCESS} = ?",
                [new_name, source_key, old_key],
            )
        message = f"The process {old_name!r} is now called {new_name!r}, and keeps its history."
        notes.append(("renamed", message))
    return notes
