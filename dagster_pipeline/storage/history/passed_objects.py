"""Objects that an extract of a live table shows under another process, and so does not lack."""

from duckdb import DuckDBPyConnection

# An id that leaves one process as it enters another is one object, unless most of the ids that
# the two processes share are in both at once. Then they merely use the same ids.
_PASSED = """
    create or replace temp table passed_objects as
    with changed as (
        select
            object_id,
            any_value(process_key) filter (is_present is null) as old_key,
            any_value(process_key) filter (old_status is null) as new_key,
            any_value(old_status) filter (is_present is null) as old_status
        from compared_objects
        group by object_id
        having count(*) filter (is_present is null) = 1 and count(*) filter (old_status is null) = 1
    ), pairs as (
        select old_key, new_key, count(*) as changed_count from changed group by all
    ), held as (
        select object_id, list(process_key) as process_keys from compared_objects
        where is_present group by object_id having count(*) > 1
    ), reusing as (
        select old_key, new_key from pairs
        join held on list_has_all(process_keys, [old_key, new_key])
        group by old_key, new_key, changed_count having count(*) >= changed_count
    )
    from changed anti join reusing using (old_key, new_key)
"""


def follow_passed_objects(connection: DuckDBPyConnection) -> None:
    """Give each such object one row of `compared_objects`, under its new process."""
    connection.execute(_PASSED)
    connection.execute("""
        update compared_objects set old_status = passed.old_status, old_process = new_process
        from passed_objects as passed
        where compared_objects.object_id = passed.object_id and process_key = passed.new_key;

        delete from compared_objects using passed_objects as passed
        where compared_objects.object_id = passed.object_id and process_key = passed.old_key;

        drop table passed_objects
    """)
