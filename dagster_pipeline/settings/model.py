"""The one settings object behind flags, the settings file, dbt's vars and the assets."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from pydantic import model_validator

from dagster_pipeline.analyses import ANALYSIS_NAMES, with_prerequisites
from dagster_pipeline.settings.declaration import About, Use
from dagster_pipeline.settings.fields import Fields
from dagster_pipeline.settings.limits import Limit, parse_limit
from dagster_pipeline.settings.locations import POSTGRES_SCHEMES
from dagster_pipeline.settings.spans import CYCLE, Span, Target
from dagster_pipeline.settings.working_week import WEEKDAYS, WHOLE_DAY, WorkingWeek, parse_shifts
from python_models.scenarios.change import Change

SETTINGS_FILE = Path("statusflow.yml")
WORK_FOLDER = ".statusflow"
PUBLISHED_DATABASE = "statusflow.duckdb"
_LONGEST_TARGET_DAYS = 3650  # The calendar of working time must reach as far as any due date.


class Settings(Fields):
    """What a run reads, and how. fields.py declares each setting."""

    @model_validator(mode="after")
    def _check_lengths_of_time(self) -> Self:
        for limit in self._limits_and_targets:
            if limit.needs_working_hours and not self.working_hours:
                raise ValueError(
                    f"To count {limit.words}, say when you work: set working_hours, such as "
                    "09:00-17:00."
                )
        for target in self.targets:
            day = Limit(1, "day", target.limit.is_working_time).seconds(self.working_week)
            if target.limit.seconds(self.working_week) > _LONGEST_TARGET_DAYS * day:
                raise ValueError(
                    f"Setting spans: {target.limit.words} is over {_LONGEST_TARGET_DAYS:,} days."
                )
        return self

    @classmethod
    def about(cls, field: str) -> About:
        """The rest of a field's declaration."""
        return next(item for item in cls.model_fields[field].metadata if isinstance(item, About))

    @classmethod
    def public_name(cls, field: str) -> str:
        """A field's name as users write it. Python reserves `from`, and pydantic `schema`."""
        return cls.model_fields[field].alias or field

    @classmethod
    def fields_for(cls, use: Use) -> list[str]:
        """The fields that are declared with this use."""
        return [field for field in cls.model_fields if use in cls.about(field).use]

    @property
    def local_timezone(self) -> str:
        """The zone in which days begin."""
        return self.report_timezone or self.timezone

    @property
    def working_week(self) -> WorkingWeek:
        """The working days and hours, as numbers."""
        days = sorted({WEEKDAYS.index(day) for day in self.working_days})
        shifts = parse_shifts(self.working_hours) if self.working_hours else (WHOLE_DAY,)
        return WorkingWeek(tuple(days), shifts)

    @property
    def all_spans(self) -> dict[str, Span]:
        """`cycle`, and then the others as they were declared."""
        return {CYCLE: Span.model_validate({})} | self.spans

    @property
    def targets(self) -> list[Target]:
        """Those of all spans."""
        return [target for span in self.spans.values() for target in span.ranked_targets()]

    @property
    def changes(self) -> dict[str, Change]:
        """What each scenario changes."""
        return {name: scenario.change for name, scenario in self.scenarios.items()}

    @property
    def _limits_and_targets(self) -> list[Limit]:
        return [*map(parse_limit, self.limits.values()), *(target.limit for target in self.targets)]

    @property
    def working_seconds_ahead(self) -> float | None:
        """How far past as_of a due date can lie, in working time. None if none is counted."""
        if not any(limit.is_working_time for limit in self._limits_and_targets):
            return None
        working = [target.limit for target in self.targets if target.limit.is_working_time]
        return max((limit.seconds(self.working_week) for limit in working), default=0)

    def idle_setting_notes(self) -> list[str]:
        """A sentence for each setting about time that has no effect."""
        paused = {status.casefold() for status in self.paused}
        notes = [
            f"The limit on {status} does nothing, as that status is paused."
            for status in self.limits
            if status.casefold() in paused
        ]
        if (self.working_hours or self.holidays) and self.working_seconds_ahead is None:
            notes.append(
                "Working hours and holidays are not used. They count only for a target or a limit "
                "in working time, such as 5 working days."
            )
        return notes

    @property
    def analyses(self) -> set[str]:
        """Those that are asked for, and those that they build on."""
        return with_prerequisites(self.only or ANALYSIS_NAMES)

    @property
    def skipped_analyses(self) -> list[str]:
        """Those that `only` leaves out."""
        return [name for name in ANALYSIS_NAMES if name not in self.analyses]

    @property
    def work_folder(self) -> Path:
        """The hidden folder of work files."""
        return self.out / WORK_FOLDER

    @property
    def published_database(self) -> Path:
        """On Spark the results are in the catalog, and this is a digest that the report reads."""
        if self.engine == "spark":
            return self.work_folder / "digest.duckdb"
        return self.out / PUBLISHED_DATABASE

    @property
    def history_database(self) -> Path:
        """What no run can rebuild."""
        return self.out / "history.duckdb"

    @property
    def report(self) -> Path:
        """The page that each run writes."""
        return self.out / "report.html"

    @property
    def source_name(self) -> str:
        """A short name for the source, without its folder or its server."""
        first = self.source[0] if self.source else ""
        if first.startswith(POSTGRES_SCHEMES):
            name = first.partition("?")[0].rpartition("/")[2]
        else:
            name = Path(first).name
        if len(self.source) > 1:
            name += f" and {len(self.source) - 1} more"
        return " ".join(filter(None, [name, self.table]))

    def requested_as_of(self, clock: datetime) -> datetime | None:
        """`as_of` in naive UTC. Without an offset it is read like the source's times."""
        if self.as_of is None:
            return clock if self.shape == "current" else None
        if self.as_of == "now":
            return clock
        moment = datetime.fromisoformat(self.as_of)
        zoned = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.timezone))
        return zoned.astimezone(UTC).replace(tzinfo=None)

    def carried_columns(self) -> dict[str, list[str]]:
        """The further columns that are carried along with each row, by their kind.

        A column that decides a target is a predictor too, since urgent objects are hurried along.
        """
        deciding = [target.column for target in self.targets if target.column]
        return {
            "attribute": _each_once([*self.attributes, *deciding]),
            "predictor": _each_once([*self.predictors, *self.scores, *deciding]),
            "customer": [self.customer] if self.customer else [],
        }

    def numbered_columns(self) -> dict[str, str]:
        """The carried columns by their names in raw.events, such as `attribute_1`."""
        return {
            f"{column_kind}_{number}": name
            for column_kind, names in self.carried_columns().items()
            for number, name in enumerate(names, 1)
        }

    def named_statuses(self) -> list[tuple[str, str]]:
        """Each status that a setting names, after the setting's name."""
        fields = self.fields_for(Use.STATUSES)
        named = [(field, status) for field in fields for status in getattr(self, field)]
        for name, span in self.spans.items():
            named += [(f"spans.{name}", status) for status in (*span.from_, *span.to)]
        for name, change in self.changes.items():
            named += [(f"scenarios.{name}", status) for status in change.statuses]
        return named


def _each_once(columns: list[str]) -> list[str]:
    """The first spelling of each, as columns are found in any letter case."""
    spellings: dict[str, str] = {}
    for column in columns:
        spellings.setdefault(column.casefold(), column)
    return list(spellings.values())
