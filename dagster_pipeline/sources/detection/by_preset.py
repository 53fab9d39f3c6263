"""The settings that a preset gives a source: the one asked for, or the first that fits."""

import re
from collections.abc import Mapping
from typing import Any

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.systems.lifecycle import has_several_rows_per_activity
from dagster_pipeline.sources.systems.presets import Preset, preset_name, presets
from dagster_pipeline.storage.spellings import column_key


def preset_settings(sample: Sample, settings: Settings) -> dict[str, Any]:
    """The settings that the preset adds to the user's. Its `where` includes the user's own."""
    name = _preset_name(sample, settings)
    if name is None:
        return {}
    preset = presets()[name]
    columns = {role: _column(role, preset, sample) for role in preset.columns}
    status_keys = map(column_key, preset.columns.get("status", ()))
    if settings.status and column_key(settings.status) in status_keys:
        columns["status"] = settings.status
    lifecycle = columns.get("lifecycle")
    if lifecycle and not (
        settings.shape in (None, "activities")
        and has_several_rows_per_activity(sample.filled_values(lifecycle))
    ):
        del columns["lifecycle"]
    # A preset that was not asked for gives way to a user who reads the table differently.
    if settings.preset is None and _contradicts(columns, settings):
        return {}
    if not settings.id and not columns.get("id"):
        _refuse_wrong_id(preset, sample)
    currency = sample.named(*preset.currency)
    if currency and len(set(sample.filled_values(currency))) > 1:
        columns["weight"] = None  # Amounts in different currencies cannot be added up.
    given = settings.model_dump(by_alias=True)
    offered = {"preset": name, "shape": preset.shape, **columns}
    added: dict[str, Any] = {
        setting: value for setting, value in offered.items() if value and not given[setting]
    }
    if filters := _filters(preset, sample, settings):
        added["where"] = filters | settings.where
    return added


def _preset_name(sample: Sample, settings: Settings) -> str | None:
    if settings.preset is not None:
        return preset_name(settings.preset)
    if settings.id and settings.status and settings.time and settings.shape:
        return None
    return _first_fitting(sample)


def _first_fitting(sample: Sample) -> str | None:
    for name, preset in presets().items():
        for signature in (preset.signature, *preset.other_signatures):
            if all(map(sample.named, signature)):
                return name
    return None


def _column(role: str, preset: Preset, sample: Sample) -> str | None:
    """The role's column by its name, or else the only one whose name fits the role's pattern."""
    column = sample.named(*preset.columns[role])
    if column or role not in preset.columns_like:
        return column
    fitting = [
        name
        for name in sample.columns
        # Loaders such as Fivetran and Airbyte begin their own columns with an underscore.
        if re.fullmatch(preset.columns_like[role], column_key(name)) and not name.startswith("_")
    ]
    return fitting[0] if len(fitting) == 1 else None


def _refuse_wrong_id(preset: Preset, sample: Sample) -> None:
    """Ask for the id where detection, left to itself, could take a column that is never one."""
    if wrong_id := sample.named(*preset.never_id):
        raise InputError(
            f"Say which column holds the id, with --id. It is not {wrong_id}, which says who made "
            "the change. If the export lacks the id of the record that was changed, add it.\n"
            f"Columns found: {', '.join(sample.columns)}"
        )


def _contradicts(columns: Mapping[str, str | None], settings: Settings) -> bool:
    """Whether the user names another column than the preset for the status or the time."""
    pairs = [(settings.status, columns.get("status")), (settings.time, columns.get("time"))]
    return any(
        given and offered and column_key(given) != column_key(offered) for given, offered in pairs
    )


def _filters(preset: Preset, sample: Sample, settings: Settings) -> dict[str, tuple[str, ...]]:
    """The preset's filters on columns that the source has, and that the user does not filter."""
    user_keys = {column_key(column) for column in settings.where}
    if user_keys.intersection(map(column_key, preset.definition)):  # A metric has one field.
        return {}
    filters = {}
    for name, values in preset.where.items():
        column = sample.named(name)
        if column and column_key(column) not in user_keys:
            filters[column] = tuple(values)
    return filters
