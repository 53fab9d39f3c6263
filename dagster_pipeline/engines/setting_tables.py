"""The raw tables that say which statuses the settings name, and how long things may take."""

from typing import Any

import pyarrow as pa

from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.limits import Limit, parse_limit
from dagster_pipeline.settings.model import Settings
from python_models.wording import listed

_LIMIT_COLUMNS = {
    "words": pa.string(),
    "seconds": pa.float64(),
    "is_working_time": pa.bool_(),
    "unit_words": pa.string(),
    "unit_seconds": pa.int64(),
}
_NAMED_STATUSES = {"role": pa.string(), "status": pa.string(), "span_id": pa.int32()}
_SPANS = {
    "span_id": pa.int32(),
    "span": pa.string(),
    "from_statuses": pa.string(),
    "to_statuses": pa.string(),
    "target_id": pa.int32(),
    "attribute": pa.string(),
    "attribute_value": pa.string(),
}


def named_statuses(settings: Settings) -> pa.Table:
    """A row for each status and role: the setting's name, a span's `from` or `to`, or `scenario`."""
    rows = []
    for setting in Settings.fields_for(Use.STATUSES):
        for status in getattr(settings, setting):
            row: dict[str, Any] = {"role": setting, "status": status.strip()}
            if setting == "limits":
                row |= _limit_values(parse_limit(settings.limits[status]), settings)
            rows.append(row)
    for span_id, span in enumerate(settings.all_spans.values()):
        for role, statuses in (("from", span.from_), ("to", span.to)):
            rows += [
                {"role": role, "status": name.strip(), "span_id": span_id} for name in statuses
            ]
    for name in {name for change in settings.changes.values() for name in change.statuses}:
        rows.append({"role": "scenario", "status": name.strip(), "words": name})
    return pa.Table.from_pylist(rows, pa.schema(_NAMED_STATUSES | _LIMIT_COLUMNS))


def spans(settings: Settings) -> pa.Table:
    """A row for each span, and one more for each of its targets. `cycle` is span 0."""
    attributes = {name.casefold(): name for name in settings.carried_columns()["attribute"]}
    rows: list[dict[str, Any]] = []
    for span_id, (name, span) in enumerate(settings.all_spans.items()):
        about_span = {
            "span_id": span_id,
            "span": name,
            "from_statuses": listed(span.from_, "or") if span.from_ else None,
            "to_statuses": listed(span.to, "or") if span.to else None,
        }
        words = span.targets_in_words()
        if words and settings.paused:
            words += f", not counting time in {listed(settings.paused, 'or')}"
        rows.append(about_span | {"words": words})
        for target in span.ranked_targets():
            about_target = {
                "target_id": len(rows),
                "attribute": attributes[target.column.casefold()] if target.column else None,
                "attribute_value": target.value.strip() if target.value is not None else None,
            }
            rows.append(about_span | about_target | _limit_values(target.limit, settings))
    return pa.Table.from_pylist(rows, pa.schema(_SPANS | _LIMIT_COLUMNS))


def _limit_values(limit: Limit, settings: Settings) -> dict[str, Any]:
    return {
        "words": limit.words,
        "seconds": limit.seconds(settings.working_week),
        "is_working_time": limit.is_working_time,
        "unit_words": limit.unit_words,
        "unit_seconds": limit.unit_seconds(settings.working_week),
    }
