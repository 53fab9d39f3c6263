"""The fourth stage: rewriting raw.events where a row's meaning depends on other rows.

A source with neither a lookup nor a preset that marks rows is left untouched, at no cost.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.conversion.rows import DEFAULT_PROCESS
from dagster_pipeline.sources.lookups.naming import Naming, Usage, match_lookup
from dagster_pipeline.sources.reading import Inputs
from dagster_pipeline.sources.settling.creations import UNMOVED, settle_creations
from dagster_pipeline.sources.settling.deletes import (
    join_intervals,
    settle_deletions,
    settle_removals,
)
from dagster_pipeline.sources.settling.events import IN_TIME, Events
from dagster_pipeline.sources.settling.fields import drop_twins, keep_status_field
from dagster_pipeline.sources.systems.presets import preset_named
from dagster_pipeline.sources.systems.row_rules import has_marks


@dataclass(frozen=True)
class Settlement:
    """What settling did.

    Attributes:
        filtered_count: The rows that it dropped, which count as filtered out.
        status_names: The lookup's (process, id, name). A process of None stands for all.
        has_pipelines: Whether the rows got their process from the lookup.
        has_undated_deletes: Whether some rows are `is_removed`.
        notes: (topic, message) pairs.
    """

    filtered_count: int
    status_names: Sequence[tuple[str | None, str, str]]
    has_pipelines: bool
    has_undated_deletes: bool
    notes: Sequence[tuple[str, str]]


def settle(events: Events, inputs: Inputs) -> Settlement:
    """Apply the preset's marks and the lookup to the converted rows, or refuse them."""
    settings, lookup = inputs.plan.completed_settings, inputs.side_tables.lookup
    is_marked = has_marks(preset_named(settings.preset))
    filtered_count, mark_notes = 0, []
    if is_marked:
        row_count = events.count()
        mark_notes = _settle_marks(events, inputs)
        filtered_count = row_count - events.count()
    naming = Naming()
    if lookup:
        naming = match_lookup(lookup, _usage(events, settings, is_marked=is_marked), settings)
    if naming.pipelines:
        _split_by_pipeline(events, naming.pipelines)
    return Settlement(
        filtered_count=filtered_count,
        status_names=naming.names,
        has_pipelines=bool(naming.pipelines),
        has_undated_deletes=is_marked and events.count("is_removed") > 0,
        notes=[
            *(("preset", note) for note in mark_notes),
            *(("lookup", note) for note in naming.notes),
        ],
    )


def _settle_marks(events: Events, inputs: Inputs) -> list[str]:
    """Each step works on the rows that those before it have left. Returns notes."""
    settings = inputs.plan.completed_settings
    notes = keep_status_field(events, settings, inputs.tables[0])
    drop_twins(events)
    notes += settle_creations(events, settings)
    settle_deletions(events)
    if settings.shape in ("events", "intervals"):
        notes += settle_removals(events, settings.shape)
    if settings.shape == "intervals" and not preset_named(settings.preset).ends_delete:
        join_intervals(events)
    return notes


def _usage(events: Events, settings: Settings, *, is_marked: bool) -> dict[str, Usage]:
    """For each process, the statuses that its rows name and the fields that those come from."""
    field = "field_name" if is_marked else "cast(null as string)"
    usage: dict[str, Usage] = defaultdict(Usage)
    for process, status, from_status, field_name in events.query(
        f"select distinct process, status, from_status, {field} from {events.relation}"
    ):
        usage[process].statuses |= {status, from_status} - {None, UNMOVED}
        usage[process].fields.add((field_name or settings.status or "").lower())
    return dict(usage)


def _split_by_pipeline(events: Events, pipelines: Mapping[str, str]) -> None:
    """A row's process is its status's pipeline. Without one, it is that of the nearest row."""
    events.offer("pipelines", list(pipelines.items()), "status", "pipeline")
    columns = events.select_list(
        process=f"coalesce(pipeline_so_far, first_pipeline, '{DEFAULT_PROCESS}')",
        has_empty_process="first_pipeline is null",
    )
    events.replace(f"""
        with numbered as (
            select *, row_number() over (partition by object_id order by {IN_TIME}) as place
            from {events.relation} left join pipelines using (status)
        ),
        placed as (
            select *, case when pipeline is not null then place end as known_place from numbered
        ),
        events as (
            select
                *,
                max_by(pipeline, known_place)
                    over (partition by object_id order by place rows unbounded preceding)
                    as pipeline_so_far,
                min_by(pipeline, known_place) over (partition by object_id) as first_pipeline
            from placed
        )
        select {columns} from events
    """)
