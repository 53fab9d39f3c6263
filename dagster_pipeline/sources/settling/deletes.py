"""The systems' own ways of recording a delete, turned into those that dbt knows."""

from dagster_pipeline.sources.settling.events import IN_TIME, IS_PLACED, OBJECT, Events
from python_models.wording import counted

# Salesforce keeps field history this long. A loader then flags the rows that it no longer finds.
_KEPT_MONTHS = 18
_OPEN_END_YEAR = 9999


def settle_deletions(events: Events) -> None:
    """A row that records a delete or a recovery takes the status that its object had before.

    It is dropped if there is none, since an audit table has the deletes of all other tables too.
    """
    if not events.count("is_deletion or is_recovery"):
        return
    columns = events.select_list(
        status="case when is_marked then coalesce(last_status, status) else status end",
        from_status="case when not is_marked then from_status end",
        is_deleted="is_deleted or is_deletion",
        # In its moment a delete comes after the changes, and a recovery after the delete.
        order_text="""case
            when is_deletion then '~'
            when is_recovery then '~~'
            when is_moment_marked then coalesce(order_text, '0')
            else order_text
        end""",
    )
    events.replace(f"""
        with marked as (select *, is_deletion or is_recovery as is_marked from {events.relation}),
        numbered as (
            select
                *,
                row_number() over (
                    partition by {OBJECT} order by event_at nulls last, is_marked, {IN_TIME}
                ) as place,
                bool_or(is_marked) over (partition by {OBJECT}, event_at) as is_moment_marked
            from marked
        ),
        events as (
            select
                *,
                max_by(status, case when status is not null and not is_marked then place end)
                    over (partition by {OBJECT} order by place rows unbounded preceding)
                    as last_status
            from numbered
        )
        select {columns} from events
        where not (is_marked and {IS_PLACED} and last_status is null)
    """)


def settle_removals(events: Events, shape: str) -> list[str]:
    """An object is deleted if its last row was. Returns a note if there are any such.

    Nobody knows when, so the object leaves right after that row, and its last stay adds no time.
    `is_removed` stays true on that row alone. An open interval is ended there; for events, dbt's
    macro `undated_deletes` adds the delete.
    """
    if not events.count("is_removed"):
        return []
    if shape == "intervals":
        is_ended = f"is_last_of_removed and coalesce(year(end_at) >= {_OPEN_END_YEAR}, true)"
        changes = {
            "end_at": f"case when {is_ended} then event_at else end_at end",
            "end_text": f"case when not ({is_ended}) then end_text end",
        }
    else:  # The delete comes after the rows of its moment only if they have an order too.
        changes = {"order_text": "coalesce(order_text, case when is_moment_removed then '0' end)"}
    columns = events.select_list(is_removed="is_last_of_removed", **changes)
    events.replace(f"""
        with period as (
            select
                min(case when not is_removed then event_at end) as first_kept_at,
                max(event_at) - interval {_KEPT_MONTHS} months as expired_before
            from {events.relation}
        ),
        judged as (
            select
                *,
                is_removed
                and {IS_PLACED}
                and not coalesce(event_at < first_kept_at and event_at < expired_before, false)
                and row_number() over (
                    partition by {OBJECT}
                    order by status is null, event_at desc nulls last, is_removed, row_id desc
                ) = 1 as is_last_of_removed
            from {events.relation} cross join period
        ),
        events as (
            select
                *,
                bool_or(is_last_of_removed) over (partition by {OBJECT}, event_at)
                    as is_moment_removed
            from judged
        )
        select {columns} from events
    """)
    count = events.count("is_removed")
    if not count:
        return []
    return [
        f"The export marks {counted(count, 'object')} as deleted, and does not say when. "
        "Such an object counts as deleted right after its last row."
    ]


def join_intervals(events: Events) -> None:
    """End each interval where the next begins, and leave the last open, so that none deletes."""
    next_start = f"""lead(event_at) over (
        partition by {OBJECT}, status is null order by event_at nulls first, end_at nulls last, row_id
    )"""
    columns = events.select_list(end_at=next_start, end_text="cast(null as string)")
    events.replace(f"select {columns} from {events.relation} as events")
