"""Keeping one account of each change, where an export of all fields may hold several."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.settling.events import OBJECT, Events
from dagster_pipeline.sources.systems.presets import preset_named
from dagster_pipeline.sources.systems.row_rules import field_filter
from dagster_pipeline.storage.spellings import column_key
from python_models.wording import listed

_IS_CHANGE = "not (is_creation or is_deletion or is_recovery)"
_STATUS_METRIC = r"(?i)\b(state|status)\b"  # Found in a name such as Incident State Duration.


@dataclass(frozen=True)
class _Series:
    """The rows that one metric, if the export has metrics, wrote about one field in one process."""

    process: str
    field: str | None
    definition: str | None
    is_stand_in: bool
    status_count: int


def keep_status_field(events: Events, settings: Settings, first_table: Table) -> list[str]:
    """Drop the rows of stand-ins and metrics that are not needed. Returns notes."""
    every_series = [
        _Series(*row)
        for row in events.query(f"""
            select process, field_name, definition_name, is_stand_in, count(distinct status)
            from {events.relation} where {_IS_CHANGE} group by 1, 2, 3, 4
        """)
    ]
    column, fields = field_filter(settings)
    if fields and not every_series:
        raise InputError(
            f"No row has {column} = {' or '.join(fields)}. "
            f"Say which field holds the status, with --where {column}=NAME."
        )
    preset = preset_named(settings.preset)
    # Where the system has a table for each process, each table has its own fields.
    by_table = defaultdict(list)
    for series in every_series:
        by_table[series.process if "process" in preset.columns else None].append(series)
    definition_index = first_table.first_match(*preset.definition)
    kept: list[_Series] = []
    for candidates in by_table.values():
        if definition_index is None:
            kept += _of_best_field(candidates, settings)
        else:
            kept += _of_one_metric(candidates, settings, first_table.columns[definition_index])
    kept = kept or every_series  # With no status in any row, dbt rejects them and says so.
    if len(kept) < len(every_series):
        _keep(events, kept)
    stand_ins = sorted({str(series.field) for series in kept if series.is_stand_in})
    if not stand_ins:
        return []
    return [f"Where no row has {' or '.join(fields)}, the status is read from {listed(stand_ins)}."]


def drop_twins(events: Events) -> None:
    """Salesforce writes a change of a reference twice, with names and with ids. The names stay."""
    if not events.count("is_twin"):
        return
    events.replace(f"""
        select {events.select_list()}
        from (
            select
                *,
                bool_and(is_twin) over (partition by {OBJECT}, field_name, event_at) as has_only_ids
            from {events.relation}
        ) as events
        where has_only_ids or not is_twin
    """)


def _of_best_field(candidates: Sequence[_Series], settings: Settings) -> Sequence[_Series]:
    """Those of the fields that the filter names, or else of the one best stand-in."""
    if named := [series for series in candidates if not series.is_stand_in]:
        return named
    best: list[_Series] = []
    for pattern in preset_named(settings.preset).stand_ins:
        best = [series for series in candidates if re.fullmatch(pattern, str(series.field).lower())]
        if best:
            break
    names = sorted({str(series.field) for series in best})
    if len(set(map(str.lower, names))) > 1:
        column, _ = field_filter(settings)
        raise InputError(
            f"The fields {listed(names)} could each hold the status. "
            f"Say which does, as in --where {column}={names[0]}."
        )
    return best


def _of_one_metric(
    candidates: Sequence[_Series], settings: Settings, definition_column: str
) -> Sequence[_Series]:
    """Those of the metric that follows the status. One that times a span has one value or none."""
    if column_key(definition_column) in map(column_key, settings.where):
        return _of_best_field(candidates, settings)
    filled = [series for series in candidates if series.status_count]
    changing = [series for series in filled if series.status_count > 1]
    of_field = _of_best_field(changing or filled, settings)
    named = [series for series in of_field if re.search(_STATUS_METRIC, str(series.definition))]
    best = named or of_field
    names = sorted({str(series.definition) for series in best})
    if len(names) > 1:
        raise InputError(
            f"The metrics {listed([repr(name) for name in names])} could each follow the status. "
            f'Say which does, as in --where "{definition_column}={names[0]}".'
        )
    return best


def _keep(events: Events, kept: Sequence[_Series]) -> None:
    rows = {(series.process, series.field, series.definition) for series in kept}
    events.offer("kept_series", list(rows), "process", "field_name", "definition_name")
    events.replace(f"""
        select {events.select_list()}
        from {events.relation} as events
        left join kept_series as kept
            on events.process = kept.process
            and events.field_name is not distinct from kept.field_name
            and events.definition_name is not distinct from kept.definition_name
        where kept.process is not null or not ({_IS_CHANGE})
    """)
