"""The settings of well-known exports, as presets.yml states them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml

from dagster_pipeline.errors import InputError, nearest


@dataclass(frozen=True)
class Preset:
    """How to read one system's export.

    A pattern is a regular expression for a whole text in lower case.

    Attributes:
        signature: The columns that, all together, mark a source as this export.
        columns: For each role, the names that its column may have, the best first. Under
            `deleted`, each one that the source has counts.
        shape: The export's shape, if the roles do not imply it.
        where: The values to keep, by column.
        other_signatures: Each marks a source as this export too.
        columns_like: For a role that `columns` leaves empty, a pattern for its column's name.
        never_id: Columns that look like the object's id, and are not.
        currency: The names of the column of the weight's currency. With several there is no weight.
        stand_ins: Patterns for the fields to read if no row has one that `where` names, the best
            first.
        marks: For each kind of special row, the patterns by column, one of which such a row fits.
            `is_creation`, `is_deletion` and `is_recovery` record that, and name no status.
            `is_twin` repeats a change with ids in place of names.
        removal_flags: Columns that say that the row itself was deleted, at an unknown time.
        definition: The names of the column that says which of several metrics wrote the row.
        ends_delete: Whether an interval that ends with no other beginning deletes its object.
    """

    signature: Sequence[str]
    columns: Mapping[str, Sequence[str]]
    shape: str | None = None
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)
    other_signatures: Sequence[Sequence[str]] = ()
    columns_like: Mapping[str, str] = field(default_factory=dict)
    never_id: Sequence[str] = ()
    currency: Sequence[str] = ()
    stand_ins: Sequence[str] = ()
    marks: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    removal_flags: Sequence[str] = ()
    definition: Sequence[str] = ()
    ends_delete: bool = True


NO_PRESET = Preset(signature=(), columns={})


@cache
def presets() -> dict[str, Preset]:
    """The presets by name, in the order in which they are tried."""
    entries = yaml.safe_load(Path(__file__).with_name("presets.yml").read_bytes())
    return {name: Preset(**entry) for name, entry in entries.items()}


def preset_name(spelling: str | None) -> str | None:
    """The name of the preset that the setting `preset` asks for, if it asks for one."""
    name = (spelling or "none").lower().replace("_", "-")
    if name == "none":
        return None
    if name not in presets():
        known = list(presets())
        raise InputError(
            f"Unknown preset {name!r}.{nearest(name, known)} Presets: {', '.join(known)}"
        )
    return name


def preset_named(spelling: str | None) -> Preset:
    """The preset that the setting `preset` asks for, or one that says nothing."""
    name = preset_name(spelling)
    return presets()[name] if name else NO_PRESET
