"""Giving a status to the rows that say only that an object was created."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.settling.events import IN_TIME, IS_PLACED, OBJECT, Events
from python_models.wording import counted, listed

# The status of objects that never moved, if the user says what to do with them under this name.
UNMOVED = "unmoved"
# A status is the usual first one if this share of the objects that moved began in it. That allows
# for a few that were imported in mid-flow, and not for a second way in.
_USUAL_SHARE = 0.9
_MOST_STARTS_LISTED = 3  # In a message.
_NO_OLD_STATUS = "('null', 'none', 'na', 'n/a', 'nan', '-')"  # As exports spell it.
_FIRST_IN_MOMENT = "'-1e18'"  # An order below any other.


def settle_creations(events: Events, settings: Settings) -> list[str]:
    """An object is created in the status that its first change leaves. Returns notes.

    One that never moved is in its current status if the export gives that, or else in the status
    that the others begin in. A creation without any status is dropped.
    """
    if not events.count("is_creation"):
        return []
    starts: dict[str, Counter[str | None]] = defaultdict(Counter)
    for process, status, count in events.query(f"""
        {_with_first_changes(events)}
        select process, first_status, count(*) from first_changes group by process, first_status
    """):
        starts[process][status] = count
    unmoved_counts = dict(
        events.query(f"""
            {_with_first_changes(events)}
            select process, count(distinct object_id)
            from {events.relation} left join first_changes using ({OBJECT})
            where is_creation and {IS_PLACED} and current_status is null and has_moved is null
            group by process order by process
        """)
    )
    if UNMOVED in {name.strip().lower() for name in (*settings.rename, *settings.ignore)}:
        _give_statuses(events, dict.fromkeys(unmoved_counts, UNMOVED))
        return []
    usual = {
        process: _usual_start(starts[process], count) for process, count in unmoved_counts.items()
    }
    _give_statuses(events, usual)
    return [_unmoved_note(unmoved_counts[process], status) for process, status in usual.items()]


def _unmoved_note(count: int, status: str | None) -> str:
    fact = f"{counted(count, 'object')} never changed status."
    if status is None:
        return f"{fact} The others begin without a status, so such an object is left out."
    return f"{fact} The others begin in {status}, so such an object is taken to be there."


def _with_first_changes(events: Events) -> str:
    """SQL that defines `first_changes`: for each object that moved, the status that it began in."""
    return f"""
        with timed as (
            select
                *,
                min(case when not is_creation then event_at end) over whole as first_change_at,
                min(case when is_creation then event_at end) over whole as creation_at
            from {events.relation}
            where {IS_PLACED}
            window whole as (partition by {OBJECT})
        ),
        earliest as (select * from timed where not is_creation and event_at = first_change_at),
        entered as (select distinct {OBJECT}, status as from_status, 1 as lateness from earliest),
        -- Of changes in one moment, the first leaves a status that none of them enters.
        ranked as (
            select
                *,
                row_number() over (
                    partition by {OBJECT} order by coalesce(lateness, 0), {IN_TIME}
                ) as place
            from earliest left join entered using ({OBJECT}, from_status)
        ),
        first_changes as (
            select
                {OBJECT},
                true as has_moved,
                case
                    when lower(from_status) not in {_NO_OLD_STATUS} then from_status
                    when event_at = creation_at then status
                end as first_status
            from ranked
            where place = 1
        )
    """


def _usual_start(starts: Counter[str | None], unmoved_count: int) -> str | None:
    """The status that nearly all objects begin in. None if they begin without one."""
    commonest = sorted(starts, key=lambda status: (-starts[status], status or ""))
    if commonest and starts[commonest[0]] >= _USUAL_SHARE * starts.total():
        return commonest[0]
    shown = [
        f"{status or 'no status'} ({starts[status]:,})"
        for status in commonest[:_MOST_STARTS_LISTED]
    ]
    others = f"The others begin in {listed(shown)}" if shown else "No other in its process did"
    example = next(filter(None, commonest), "New")
    raise InputError(
        f"{counted(unmoved_count, 'object')} never changed status, so the export does not say "
        f"which status such an object has. {others}.\n"
        "Add the current status to the export, in a column such as Case.Status (for a custom "
        "field, Parent.Status__c with --where Field=Status__c). Or give them all one status, as "
        f'in --rename "{UNMOVED}={example}", or leave them out with --ignore {UNMOVED}.'
    )


def _give_statuses(events: Events, unmoved_statuses: Mapping[str, str | None]) -> None:
    events.offer("unmoved", list(unmoved_statuses.items()), "process", "unmoved_status")
    columns = events.select_list(
        status="case when is_creation then created_status else status end",
        from_status="case when not is_creation then from_status end",
        order_text=f"case when is_creation then {_FIRST_IN_MOMENT} else order_text end",
    )
    events.replace(f"""
        {_with_first_changes(events)},
        events as (
            select
                *,
                case
                    when has_moved then first_status else coalesce(current_status, unmoved_status)
                end as created_status
            from {events.relation}
            left join first_changes using ({OBJECT})
            left join unmoved using (process)
        )
        select {columns} from events
        where not (is_creation and {IS_PLACED} and created_status is null)
    """)
