"""Refusing events that are beyond the limits, in SQL that both engines read."""

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.limits import LARGEST_WEIGHT, MOST_PROCESSES, MOST_STATUSES
from dagster_pipeline.storage.connections import Query


def check_counts(query: Query, events: str) -> None:
    """Refuse too many statuses in a process, or too many processes, in the relation `events`."""
    crowded = query(f"""
        select process, min(status), max(status)
        from (select distinct process, status from {events} where not has_extra_fields)
        group by process having count(distinct lower(status)) > {MOST_STATUSES}
    """)
    if crowded:
        process, first, last = crowded[0]
        raise InputError(
            f"Process {process!r} has more than {MOST_STATUSES} different statuses, such as {first!r} "
            f"and {last!r}. Is --status an id or free text? If the log holds several processes, "
            "split it with --process."
        )
    [(process_count,)] = query(f"select count(distinct process) from {events}")
    if process_count > MOST_PROCESSES:
        raise InputError(
            f"--process has {process_count:,} values, and at most {MOST_PROCESSES:,} are analysed. "
            "To group objects within a process, use --attribute."
        )


def check_weights(query: Query, events: str) -> None:
    """Refuse a weight that is too large to add up, and name the first row that has one."""
    too_large = query(f"""
        select source, row_number, weight from {events}
        where abs(weight) > {LARGEST_WEIGHT} order by row_id limit 1
    """)
    if too_large:
        [(source, row_number, weight)] = too_large
        raise InputError(
            f"{source}, row {row_number}: the weight {weight:g} is beyond the limit of "
            f"{LARGEST_WEIGHT:g}. Is --weight an id? If the value stands for none, name it with --empty."
        )
