"""The second stage: all that is decided about a source before its rows are converted."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.detection.columns import locate_columns
from dagster_pipeline.sources.detection.description import describe
from dagster_pipeline.sources.detection.detect import detect_settings
from dagster_pipeline.sources.detection.milestones import FEWEST_MILESTONES
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.roles import (
    filter_columns,
    milestone_columns,
    named_columns,
)
from dagster_pipeline.sources.values.numbers import NumberFormat, pointed_example
from dagster_pipeline.sources.values.times import TimeFormat

ONLY_STATUS = "Ordered"  # Of every object in a plain table of purchases.
_TIME_ROLES_BY_SHAPE = {
    "events": ("time",),
    "intervals": ("time", "end"),
    "snapshots": ("time",),
    "current": (),
    "activities": ("time",),
}
# For each fixed role that is a time, the columns of its value, and of its text where that is unread.
FIXED_TIME_COLUMNS = {
    "time": ("event_at", "time_text"),
    "end": ("end_at", "end_text"),
    "created": ("created_at", "created_text"),
}


@dataclass(frozen=True)
class Filter:
    """Keeps the rows that have one of the `values` in the column that has this role and name."""

    role: str
    column: str
    values: tuple[str, ...]

    @property
    def folded_values(self) -> list[str]:
        """The values as they are compared: trimmed, and in lower case."""
        return [value.strip().lower() for value in self.values]


@dataclass(frozen=True)
class Plan:
    """How to read a source's tables, on either engine.

    Attributes:
        source_name: What messages call the source as a whole.
        shape: What one row says.
        columns: For each table in turn, the header index of each role. All have the same roles.
        carried_roles: The numbered roles that raw.events keeps as text, such as `attribute_1`.
        filters: A row is read only if it passes all of them.
        empty_texts: Texts that stand for no value.
        time_format: How times are written, as far as is known before all of them are seen.
        number_format: The same for weights.
        description: How the source is read, in sentences. Empty if nothing needs saying.
        notes: What the user should know of the tables and their columns.
        completed_settings: The user's settings with the detected ones added. The history and the
            run's fingerprint are keyed by them. Conversion needs only the fields above.
    """

    source_name: str
    shape: str
    columns: tuple[Mapping[str, int], ...]
    carried_roles: tuple[str, ...]
    filters: tuple[Filter, ...]
    empty_texts: tuple[str, ...]
    time_format: TimeFormat
    number_format: NumberFormat
    description: str
    notes: tuple[str, ...]
    completed_settings: Settings

    def has(self, role: str) -> bool:
        """Whether the source has a column for this role."""
        return role in self.columns[0]

    @property
    def time_columns(self) -> dict[str, tuple[str, str]]:
        """For each role that is a time, the columns of raw.events for its value and its text."""
        roles = milestone_columns(self.completed_settings)
        return FIXED_TIME_COLUMNS | {role: (f"{role}_at", f"{role}_text") for role in roles}

    @property
    def status_without_column(self) -> str | None:
        """Every row's status, if the source has no column for it."""
        return None if self.shape == "milestones" else ONLY_STATUS

    def empty_texts_for(self, role: str) -> tuple[str, ...]:
        """The texts that stand for no value in this role. An id is never taken for empty."""
        return () if role == "id" else self.empty_texts


def make_plan(sample: Sample, given: Settings) -> Plan:
    """Detect what the settings leave open, or ask about it, and locate the columns in each table."""
    findings = detect_settings(sample, given)
    if findings.questions:
        questions = findings.questions.values()
        raise InputError("\n".join([*questions, f"Columns found: {', '.join(sample.columns)}"]))
    settings = _completed(given, findings.detected)
    shape = settings.shape or "events"
    names, required_roles = named_columns(settings), _required_roles(settings, shape)
    columns, notes = [], []
    for table in sample.tables:
        indexes, column_notes = locate_columns(table, names, required_roles)
        columns.append(indexes)
        notes += [*column_notes, *table.notes]
    return Plan(
        source_name=settings.source_name,
        shape=shape,
        columns=tuple(columns),
        carried_roles=tuple(settings.numbered_columns()),
        filters=_filters(settings),
        empty_texts=settings.empty,
        time_format=TimeFormat.from_setting(settings.time_format, settings.timezone),
        number_format=_number_format(sample, settings, columns[0].get("weight")),
        description=describe(settings, findings.detected),
        notes=tuple(dict.fromkeys(notes)),
        completed_settings=settings,
    )


def _number_format(sample: Sample, settings: Settings, weight_index: int | None) -> NumberFormat:
    """If the first rows show a decimal point, most amounts can be read in one pass with the rest."""
    may_be_comma = any(table.is_semicolon_separated for table in sample.tables)
    table, example = sample.tables[0], None
    can_tell = not (settings.decimal or settings.where or table.is_costly_to_peek_at)
    if can_tell and weight_index is not None and table.types[weight_index] == "VARCHAR":
        amounts = sample.filled_values(sample.columns[weight_index])
        example = pointed_example(text for text in amounts if text not in settings.empty)
    return NumberFormat(settings.decimal, may_be_comma, example)


def _completed(given: Settings, detected: dict[str, Any]) -> Settings:
    settings = Settings.model_validate(given.model_dump(by_alias=True) | detected)
    if settings.end and settings.shape not in ("intervals", "activities"):
        raise InputError(
            f"--end belongs to the shapes intervals and activities, not {settings.shape}."
        )
    if settings.lifecycle and settings.shape != "activities":
        raise InputError(f"--lifecycle belongs to the shape activities, not {settings.shape}.")
    if settings.milestones and settings.shape != "milestones":
        raise InputError(f"--milestone belongs to the shape milestones, not {settings.shape}.")
    if settings.shape == "milestones" and (settings.from_ or settings.created or settings.order):
        raise InputError("The shape milestones takes no --from, --created or --order.")
    if settings.shape == "milestones" and len(set(settings.milestones)) < FEWEST_MILESTONES:
        raise InputError(
            "The shape milestones needs a column of times for each of two statuses or more. "
            "Name them, in their order, with --milestone."
        )
    if settings.status is None and settings.shape != "milestones":
        return settings.model_copy(update={"terminal": (ONLY_STATUS,)})
    return settings


def _required_roles(settings: Settings, shape: str) -> tuple[str, ...]:
    if shape == "milestones":
        return ()
    time_roles = _TIME_ROLES_BY_SHAPE[shape]
    # In a plain table of purchases each row is an object, with one status.
    if settings.customer and not settings.status and shape == "events":
        return time_roles
    return ("id", "status", *time_roles)


def _filters(settings: Settings) -> tuple[Filter, ...]:
    return tuple(
        Filter(role, column, settings.where[column])
        for role, column in filter_columns(settings).items()
    )
