"""The one settings object behind flags, the settings file, dbt's vars and the assets."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from dagster_pipeline import setting_types as kind
from dagster_pipeline.errors import InputError
from dagster_pipeline.locations import (
    POSTGRES_SCHEMES,
    check_holds_no_address,
    location,
    plain_path,
)
from dagster_pipeline.setting_types import WEEKDAYS, nearest

SETTINGS_FILE = Path("statusflow.yml")
WORK_FOLDER = ".statusflow"
# Each analysis, with all that it builds on.
ANALYSES = {
    "flow": (),
    "forecast": ("flow",),
    "sequence": ("flow", "forecast"),
    "outcome": ("flow", "forecast"),
    "value": ("flow", "forecast", "outcome"),
    "handoffs": ("flow",),
}
Analysis = Literal["flow", "forecast", "sequence", "outcome", "value", "handoffs"]
_LARGEST_FILE = 1_000_000
_LOCATION_SETTINGS = ("source", "out", "schema", "lookup", "parquet", "warehouse")
_OWN_PASSWORD_RULES = (*_LOCATION_SETTINGS, "query", "spark_options", "spark_master", "url")


class Settings(BaseModel):
    """What a run reads and how. docs/settings.md describes each field."""

    model_config = ConfigDict(extra="forbid", frozen=True, validate_default=True)

    source: kind.Locations = ()
    out: kind.AbsolutePath = Path("statusflow_out")
    table: str | None = None
    query: str | None = None
    preset: str | None = None
    shape: Literal["events", "intervals", "snapshots", "current"] | None = None

    id: str | None = None
    status: str | None = None
    time: str | None = None
    from_: str | None = Field(None, alias="from")
    order: str | None = None
    end: str | None = None
    deleted: str | None = None
    created: str | None = None
    process: str | None = None
    weight: str | None = None
    actor: str | None = None
    attributes: kind.Texts = ()
    predictors: kind.Texts = ()
    scores: kind.Texts = ()
    customer: str | None = None

    encoding: kind.Encoding = "utf-8"
    timezone: kind.TimeZone = "UTC"
    time_format: str | None = None
    decimal: Literal[".", ","] | None = None
    empty: kind.Texts = ()
    where: kind.Filter = {}
    lookup: kind.AbsolutePath | None = None
    lookup_table: str | None = None
    rename: kind.Pairs = {}
    ignore: kind.Texts = ()
    allow_shrink: bool = False
    same_source: bool = False
    engine: Literal["duckdb", "spark"] = "duckdb"
    spark_master: kind.Address = "local[*]"
    spark_options: kind.Pairs = {}
    memory_gb: float | None = Field(None, ge=0.5, le=1e5)

    repeats: Literal["collapse", "keep"] = "collapse"
    as_of: kind.Moment | None = None
    stale_days: float = Field(3, gt=0, le=1e5)
    schema_file: kind.AbsolutePath | None = Field(None, alias="schema")
    terminal: kind.Texts = ()
    working: kind.Texts = ()
    report_timezone: kind.TimeZone | None = None
    drift_days: int | None = Field(None, ge=1, le=3650)
    threshold: float = Field(0.05, gt=0, lt=1)
    grid_size: int = Field(500, ge=20, le=5000)

    only: Annotated[tuple[Analysis, ...], BeforeValidator(kind.listed)] = ()
    horizons: kind.Horizons = Field((1, 7, 30), min_length=1, max_length=12)
    period: Literal["day", "week", "month"] = "day"
    limits: kind.Limits = {}
    paused: kind.Texts = ()
    working_days: kind.Weekdays = Field(WEEKDAYS[:5], min_length=1)
    holidays: kind.Dates = ()
    url: kind.UrlTemplate | None = None

    decay: bool = True
    phases: int | None = Field(None, ge=2, le=20)

    success: kind.Texts = ()
    discount_rate: float = Field(0.1, ge=0, le=1)
    customer_period_days: float = Field(91, ge=1, le=366)

    system_actors: kind.Texts = ()
    unobserved_actors: kind.Texts = ()
    signature_size: int = Field(9, ge=1, le=15)
    signature_half_life_days: float = Field(90, ge=1, le=1e5)

    schedule: kind.Cron | None = None
    schedule_timezone: kind.TimeZone | None = None
    watch: bool = False
    watch_seconds: int = Field(30, ge=1)
    parquet: kind.AbsolutePath | None = None
    warehouse: kind.Warehouse | None = None
    warehouse_schema: str = Field("statusflow", min_length=1)

    @property
    def local_timezone(self) -> str:
        return self.report_timezone or self.timezone

    @property
    def analyses(self) -> set[str]:
        """Those that are asked for, and those that they build on."""
        return {each for name in self.only or ANALYSES for each in (name, *ANALYSES[name])}

    @property
    def skipped_analyses(self) -> list[str]:
        return [name for name in ANALYSES if name not in self.analyses]

    @property
    def work_folder(self) -> Path:
        return self.out / WORK_FOLDER

    @property
    def published_database(self) -> Path:
        """On Spark the results are in the catalog, and this is a digest that the report reads."""
        is_digest = self.engine == "spark"
        return self.work_folder / "digest.duckdb" if is_digest else self.out / "statusflow.duckdb"

    @property
    def report(self) -> Path:
        return self.out / "report.html"

    @property
    def source_name(self) -> str:
        first = self.source[0] if self.source else ""
        name = (
            first.partition("?")[0].rpartition("/")[2]
            if first.startswith(POSTGRES_SCHEMES)
            else Path(first).name
        )
        others = f" and {len(self.source) - 1} more" if len(self.source) > 1 else ""
        return " ".join(filter(None, [name + others, self.table]))

    @property
    def history_database(self) -> Path:
        return self.out / "history.duckdb"

    def requested_as_of(self, clock: datetime) -> datetime | None:
        """`as_of` in naive UTC. Without an offset it is read like the source's times."""
        if self.as_of is None:
            return clock if self.shape == "current" else None
        if self.as_of == "now":
            return clock
        moment = datetime.fromisoformat(self.as_of)
        zoned = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.timezone))
        return zoned.astimezone(UTC).replace(tzinfo=None)

    def dbt_vars(self) -> dict[str, Any]:
        as_they_are = {"stale_days", "threshold", "period", "discount_rate", "customer_period_days"}
        as_they_are |= {"signature_size", "signature_half_life_days"}
        return {
            **self.model_dump(include=as_they_are),
            **{f"{kind}_count": len(names) for kind, names in self._column_kinds().items()},
            "collapse_repeats": self.repeats == "collapse",
            "report_timezone": self.local_timezone,
            "has_pauses": bool(self.paused),
            "working_days": [WEEKDAYS.index(day) for day in self.working_days],
            "drift_days": self.drift_days or 0,
        }

    def _column_kinds(self) -> dict[str, list[str]]:
        return {
            "attribute": list(dict.fromkeys(self.attributes)),
            "predictor": list(dict.fromkeys([*self.predictors, *self.scores])),
            "customer": [self.customer] if self.customer else [],
        }

    def numbered_columns(self) -> dict[str, str]:
        """The columns that are carried along, by their names in raw.events."""
        return {
            f"{kind}_{number}": name
            for kind, names in self._column_kinds().items()
            for number, name in enumerate(names, 1)
        }

    def named_statuses(self) -> list[tuple[str, str]]:
        """Each status that a setting names, after the setting's name."""
        roles = {
            role: getattr(self, role)
            for role in ("terminal", "working", "paused", "limits", "success")
        }
        return [(role, status) for role, statuses in roles.items() for status in statuses]

    def to_yaml(self) -> str:
        values = self.model_dump(mode="json", by_alias=True, exclude_defaults=True) | {
            "out": str(self.out)
        }
        return yaml.safe_dump(values, allow_unicode=True, sort_keys=False)


def load_settings(file: Path | None = None, flags: Mapping[str, Any] | None = None) -> Settings:
    """Settings from a file, overridden by the flags that were given."""
    given = {name: value for name, value in (flags or {}).items() if value not in (None, ())}
    values = (_read(file) if file else {}) | given
    if "source" not in values and not (values.get("engine") == "spark" and "table" in values):
        raise InputError("Name a source: statusflow run FILE, or `source:` in statusflow.yml.")
    for name in sorted(values.keys() - _OWN_PASSWORD_RULES):
        try:
            check_holds_no_address(values[name])
        except ValueError as error:
            raise InputError(f"Setting {name}: {error}") from None
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        faults = [_explain(fault) for fault in error.errors()]
    # Raised out here, so that no log finds pydantic's error behind it, which quotes the values.
    raise InputError("\n".join(faults))


def check_settings_path(file: str | Path) -> None:
    try:
        plain_path(file)
    except ValueError as error:
        raise InputError(f"--config: {error}") from None


def _read(file: Path) -> dict[str, Any]:
    check_settings_path(file)
    try:
        if file.stat().st_size > _LARGEST_FILE:
            raise InputError(f"The settings file {file} is over 1 MB. Is it the source instead?")
        # BaseLoader keeps every value as text, so a status `No` or a column `007` survives.
        values = yaml.load(file.read_bytes(), Loader=yaml.BaseLoader) or {}
    except OSError as error:
        raise InputError(f"Cannot read the settings file {file}: {error.strerror}.") from None
    except RecursionError:
        raise InputError(f"The settings file {file} is nested too deeply.") from None
    except yaml.YAMLError as error:
        # YAML's own message quotes the line, which could hold a password.
        mark = getattr(error, "problem_mark", None)
        place = f" in line {mark.line + 1}: {getattr(error, 'problem', '')}" if mark else ""
        raise InputError(f"The settings file {file} is not valid YAML{place}.") from None
    if not isinstance(values, dict):
        raise InputError(f"The settings file {file} must hold `name: value` lines.")
    values = {name.replace("-", "_"): value for name, value in values.items() if value != ""}
    values.setdefault("out", Settings.model_fields["out"].default)
    for name in values.keys() & _LOCATION_SETTINGS:
        try:
            own = values[name]
            is_list = isinstance(own, list)
            values[name] = (
                [location(each, file.parent) for each in own]
                if is_list
                else location(own, file.parent)
            )
        except ValueError as error:
            raise InputError(f"Setting {name}: {error}") from None
    return values


def _explain(fault: Mapping[str, Any]) -> str:
    name = ".".join(part for part in fault["loc"] if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        known = [field.alias or key for key, field in Settings.model_fields.items()]
        return f"Unknown setting {name!r}.{nearest(name, known)}"
    if fault["type"] == "value_error":
        return f"Setting {name}: {fault['ctx']['error']}"
    return f"Setting {name}: {fault['msg'].lower()}."
