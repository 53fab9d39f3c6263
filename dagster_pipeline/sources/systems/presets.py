"""The settings of well-known exports, as presets.yml states them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import yaml


@dataclass(frozen=True)
class Preset:
    """How to read one system's export.

    Attributes:
        signature: The columns that, all together, mark a source as this export.
        columns: For each role, the names that its column may have, the best first.
        shape: The export's shape, if the roles do not imply it.
        where: The values to keep, by column.
        only_if_seen: Filter on a column only if the first rows have the first of its values.
    """

    signature: Sequence[str]
    columns: Mapping[str, Sequence[str]]
    shape: str | None = None
    where: Mapping[str, Sequence[str]] = field(default_factory=dict)
    only_if_seen: bool = False


@cache
def presets() -> dict[str, Preset]:
    """The presets by name, in the order in which they are tried."""
    entries = yaml.safe_load(Path(__file__).with_name("presets.yml").read_bytes())
    return {name: Preset(**entry) for name, entry in entries.items()}
