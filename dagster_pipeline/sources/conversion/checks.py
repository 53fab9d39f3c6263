"""Refusing events that are beyond the limits or have no amounts for weights, in SQL that both engines read."""

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.limits import LARGEST_WEIGHT, MOST_PROCESSES, MOST_STATUSES
from dagster_pipeline.sources.values.texts import is_placeholder
from dagster_pipeline.storage.connections import Query
from python_models.wording import counted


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
            f"Process {process!r} has more than {MOST_STATUSES:,} different statuses, such as {first!r} "
            f"and {last!r}. Is --status an id or free text? If the log holds several processes, "
            "split it with --process."
        )
    [(process_count,)] = query(f"select count(distinct process) from {events}")
    if process_count > MOST_PROCESSES:
        raise InputError(
            f"--process has {process_count:,} values, and at most {MOST_PROCESSES:,} are analysed. "
            "To group objects within a process, use --attribute."
        )


def check_weights(query: Query, events: str, plan: Plan) -> list[tuple[str, str]]:
    """Refuse weights that are too large, or mostly no numbers. If a few are none, return a note."""
    if not plan.has("weight"):
        return []
    _check_largest_weight(query, events)
    [(unread_count, row_number, text, wrong_count, wrong_text)] = query(f"""
        select
            count(*), min_by(row_number, row_id), min_by(weight_text, row_id),
            count(*) filter (where is_wrong), min_by(weight_text, row_id) filter (where is_wrong)
        from (
            select row_id, row_number, weight_text, not {is_placeholder("weight_text")} as is_wrong
            from {events} where weight_text is not null
        )
    """)
    if not unread_count:
        return []
    [(number_count,)] = query(f"select count(weight) from {events}")
    name = plan.completed_settings.weight
    if wrong_count > number_count:
        raise InputError(
            f"The column {name!r} is the weight, but most of its values are no numbers, such as "
            f"{wrong_text!r}. Name the column of amounts with --weight. If there is none, leave "
            "out --weight, and rename any column that is called `weight`. If the text stands for no "
            "amount, name it with --empty."
        )
    note = (
        f"The weight is not a number in {counted(unread_count, 'row')} of the column {name!r} (row "
        f"{row_number}: {text!r}). Such a row still counts, with the object's last known weight."
    )
    return [("weights", note)]


def _check_largest_weight(query: Query, events: str) -> None:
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
