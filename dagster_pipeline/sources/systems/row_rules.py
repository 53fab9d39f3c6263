"""What a preset says of single rows, located in one table's header. Both engines apply it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.systems.presets import Preset, preset_named
from dagster_pipeline.sources.values.texts import TRUE_TEXTS
from dagster_pipeline.storage.spellings import column_key

_TRUE = "|".join(TRUE_TEXTS)
# These rows say nothing of the field that the filter asks for, and are wanted all the same.
_MARKS_THAT_PASS = ("is_creation", "is_deletion", "is_recovery", "is_stand_in")
_MARKS = (*_MARKS_THAT_PASS, "is_twin", "is_removed")


@dataclass(frozen=True)
class CellTest:
    """Met by a row whose whole cell at this index of the header, in lower case, fits the pattern."""

    index: int
    pattern: str


@dataclass(frozen=True)
class RowRules:
    """The columns that raw.events gains for settling, which are none unless the preset needs it.

    Attributes:
        marks: Columns that are true on a row that meets one of their tests.
        texts: Columns that repeat the cell at an index, if the table has such a column.
        further_deletes: A row that meets one deletes its object, as if `--deleted` said so.
    """

    marks: Mapping[str, Sequence[CellTest]]
    texts: Mapping[str, int | None]
    further_deletes: Sequence[CellTest]

    def exceptions(self, index: int) -> list[CellTest]:
        """A row that meets one of these passes the filter on the column at this index."""
        tests = [test for mark in _MARKS_THAT_PASS for test in self.marks.get(mark, ())]
        return [test for test in tests if test.index == index]


def has_marks(preset: Preset) -> bool:
    """Whether raw.events has the columns of `RowRules` under this preset."""
    return bool(preset.marks or preset.stand_ins or preset.removal_flags or preset.definition)


def row_rules(settings: Settings, columns: Sequence[str]) -> RowRules:
    """The rules of the completed settings' preset, for a table with this header."""
    preset, header = preset_named(settings.preset), _Header(columns)
    further_deletes = []
    deleted_key, delete_flags = (
        column_key(settings.deleted or ""),
        preset.columns.get("deleted", ()),
    )
    if deleted_key in map(column_key, delete_flags):
        further_deletes = header.tests(dict.fromkeys(delete_flags, _TRUE))
    if not has_marks(preset):
        return RowRules({}, {}, further_deletes)

    patterns = dict(preset.marks)
    removal_flags = [name for name in preset.removal_flags if column_key(name) != deleted_key]
    patterns["is_removed"] = dict.fromkeys(removal_flags, _TRUE)
    field_column, fields = field_filter(settings)
    if preset.stand_ins and _folded(fields) == _folded(preset.where[field_column]):
        patterns["is_stand_in"] = {field_column: "|".join(preset.stand_ins)}
    texts = {
        "field_name": header.index(*preset.where),
        "definition_name": header.index(*preset.definition),
        "current_status": header.index_in_parent(fields),
    }
    marks = {mark: header.tests(patterns.get(mark, {})) for mark in _MARKS}
    return RowRules(marks, texts, further_deletes)


def field_filter(settings: Settings) -> tuple[str, Sequence[str]]:
    """The preset's column that says which field a row is about, and the fields that are wanted."""
    column = next(iter(preset_named(settings.preset).where), "")
    filters = {column_key(name): values for name, values in settings.where.items()}
    return column, filters.get(column_key(column), ())


def _folded(values: Sequence[str]) -> set[str]:
    return {value.strip().lower() for value in values}


class _Header:
    def __init__(self, columns: Sequence[str]) -> None:
        self.keys = [column_key(name) for name in columns]

    def index(self, *names: str) -> int | None:
        """That of the earliest of these names that the header has."""
        keys = [key for key in map(column_key, names) if key in self.keys]
        return self.keys.index(keys[0]) if keys else None

    def index_in_parent(self, fields: Sequence[str]) -> int | None:
        """That of a column that gives one of these fields of the object, as `Case.Status` does."""
        field_keys = set(map(column_key, fields))
        return self.index(*(key for key in self.keys if key.partition(".")[2] in field_keys))

    def tests(self, patterns: Mapping[str, str]) -> list[CellTest]:
        """A test for each of these columns that the header has."""
        located = [(self.index(name), pattern) for name, pattern in patterns.items()]
        return [CellTest(index, pattern) for index, pattern in located if index is not None]
