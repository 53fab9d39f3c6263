"""The settings that a preset gives a source: the one asked for, or the first that fits."""

from collections.abc import Mapping
from typing import Any

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.systems.presets import Preset, presets
from dagster_pipeline.storage.spellings import column_key


def preset_settings(sample: Sample, settings: Settings) -> dict[str, Any]:
    """The settings that the preset adds to the user's. Its `where` includes the user's own."""
    name = _preset_name(sample, settings)
    if name is None:
        return {}
    preset = presets()[name]
    columns = {role: sample.named(*names) for role, names in preset.columns.items()}
    # A preset that was not asked for gives way to a user who reads the table differently.
    if settings.preset is None and _contradicts(columns, settings):
        return {}
    given = settings.model_dump(by_alias=True)
    offered = {"preset": name, "shape": preset.shape, **columns}
    added: dict[str, Any] = {
        setting: value for setting, value in offered.items() if value and not given[setting]
    }
    if filters := _filters(preset, sample, settings):
        added["where"] = filters | settings.where
    return added


def _preset_name(sample: Sample, settings: Settings) -> str | None:
    if settings.preset is None:
        if settings.id and settings.status and settings.time and settings.shape:
            return None
        return _first_fitting(sample)
    name = settings.preset.lower().replace("_", "-")
    if name == "none":
        return None
    if name not in presets():
        known = list(presets())
        raise InputError(
            f"Unknown preset {name!r}.{nearest(name, known)} Presets: {', '.join(known)}"
        )
    return name


def _first_fitting(sample: Sample) -> str | None:
    for name, preset in presets().items():
        if all(map(sample.named, preset.signature)):
            return name
    return None


def _contradicts(columns: Mapping[str, str | None], settings: Settings) -> bool:
    """Whether the user names another column than the preset for the status or the time."""
    pairs = [(settings.status, columns.get("status")), (settings.time, columns.get("time"))]
    return any(
        given and offered and column_key(given) != column_key(offered) for given, offered in pairs
    )


def _filters(preset: Preset, sample: Sample, settings: Settings) -> dict[str, tuple[str, ...]]:
    """The preset's filters on columns that the source has, and that the user does not filter."""
    user_keys = {column_key(column) for column in settings.where}
    filters = {}
    for name, values in preset.where.items():
        column = sample.named(name)
        if not column or column_key(column) in user_keys:
            continue
        if not preset.only_if_seen or values[0] in map(str.lower, sample.filled_values(column)):
            filters[column] = tuple(values)
    return filters
