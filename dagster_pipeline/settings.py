"""The one settings object behind flags, the settings file, dbt's vars and the assets."""

import codecs
import difflib
from collections.abc import Mapping
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)

from dagster_pipeline.errors import InputError
from dagster_pipeline.limits import parse_limit

SETTINGS_FILE = Path("statusflow.yml")
ANALYSES = {"flow": (), "forecast": ("flow",)}
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_PATH_SETTINGS = ("source", "out", "schema")


def nearest(name: str, known: list[str]) -> str:
    """A sentence that offers the most similar known name, or nothing."""
    by_folded = {option.casefold(): option for option in known}
    close = difflib.get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""


def _time_zone(name: str) -> str:
    if name == "UTC":
        return name
    zones = {zone.casefold(): zone for zone in available_timezones()}
    if name.casefold() not in zones:
        hint = nearest(name, list(zones.values())) or " Use a name such as 'Europe/Berlin'."
        raise ValueError(f"{name!r} is not a time zone.{hint}")
    return zones[name.casefold()]


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"{name!r} is not an encoding. Try 'cp1252' or 'utf-16'.") from None
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name


def _moment(text: str) -> str:
    if text.casefold() == "now":
        return "now"
    try:
        datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f"write {text!r} as 2024-03-31, 2024-03-31T18:00 or now.") from None
    return text


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _paired(value: object) -> object:
    """A mapping from the NAME=VALUE texts of a repeated flag."""
    if not isinstance(value, tuple | list):
        return value
    if wrong := [text for text in value if "=" not in text]:
        raise ValueError(f"write {wrong[0]!r} as NAME=VALUE.")
    return dict(text.rsplit("=", 1) for text in value)


def _limit(text: str) -> str:
    return parse_limit(text).words


def _weekday(name: str) -> str:
    if name[:3].lower() not in WEEKDAYS:
        raise ValueError(f"{name!r} is not one of {', '.join(WEEKDAYS)}.")
    return name[:3].lower()


def _url_template(text: str) -> str:
    if not text.lower().startswith(("https://", "http://")) or "{id}" not in text:
        raise ValueError(f"write {text!r} like https://tracker.example/browse/{{id}}.")
    return text


Analysis = Literal["flow", "forecast"]
Days = Annotated[float, Field(gt=0, le=3650)]
LimitText = Annotated[str, AfterValidator(_limit)]
Weekday = Annotated[str, AfterValidator(_weekday)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
AbsolutePath = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
TimeZone = Annotated[str, AfterValidator(_time_zone)]


class Settings(BaseModel):
    """What a run reads and how. docs/settings.md describes each field."""

    model_config = ConfigDict(extra="forbid", frozen=True, validate_default=True)

    source: AbsolutePath
    out: AbsolutePath = Path("statusflow_out")

    id: str | None = None
    status: str | None = None
    time: str | None = None
    from_: str | None = Field(None, alias="from")
    order: str | None = None
    process: str | None = None
    weight: str | None = None
    actor: str | None = None
    attributes: Texts = ()
    predictors: Texts = ()

    encoding: Annotated[str, AfterValidator(_encoding)] = "utf-8"
    timezone: TimeZone = "UTC"
    time_format: str | None = None
    decimal: Literal[".", ","] | None = None
    empty: Texts = ()

    repeats: Literal["collapse", "keep"] = "collapse"
    as_of: Annotated[str, AfterValidator(_moment)] | None = None
    stale_days: float = Field(3, gt=0)
    schema_file: AbsolutePath | None = Field(None, alias="schema")
    terminal: Texts = ()
    working: Texts = ()
    report_timezone: TimeZone | None = None
    drift_days: int | None = Field(None, ge=1, le=3650)
    threshold: float = Field(0.05, gt=0, lt=1)
    grid_size: int = Field(500, ge=20, le=5000)

    only: Annotated[tuple[Analysis, ...], BeforeValidator(_listed)] = ()
    horizons: Annotated[tuple[Days, ...], BeforeValidator(_listed)] = Field(
        (1, 7, 30), min_length=1, max_length=12
    )
    period: Literal["day", "week", "month"] = "day"
    limits: Annotated[dict[str, LimitText], BeforeValidator(_paired)] = {}
    paused: Texts = ()
    working_days: Annotated[tuple[Weekday, ...], BeforeValidator(_listed)] = Field(
        WEEKDAYS[:5], min_length=1
    )
    holidays: Annotated[tuple[date, ...], BeforeValidator(_listed)] = ()
    url: Annotated[str, AfterValidator(_url_template)] | None = None

    @property
    def analyses(self) -> set[str]:
        """Those that are asked for, and those that they build on."""
        return {each for name in self.only or ANALYSES for each in (name, *ANALYSES[name])}

    @property
    def work_folder(self) -> Path:
        return self.out / ".statusflow"

    @property
    def published_database(self) -> Path:
        return self.out / "statusflow.duckdb"

    @property
    def report(self) -> Path:
        return self.out / "report.html"

    @property
    def source_name(self) -> str:
        return self.source.name

    def requested_as_of(self, clock: datetime) -> datetime | None:
        """`as_of` in naive UTC. Without an offset it is read like the source's times."""
        if self.as_of is None:
            return None
        if self.as_of == "now":
            return clock
        moment = datetime.fromisoformat(self.as_of)
        zoned = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(self.timezone))
        return zoned.astimezone(UTC).replace(tzinfo=None)

    def dbt_vars(self) -> dict[str, Any]:
        return {
            "collapse_repeats": self.repeats == "collapse",
            "attribute_count": len(self.attributes),
            "report_timezone": self.report_timezone or self.timezone,
            "predictor_count": len(self.predictors),
            "stale_days": self.stale_days,
            "threshold": self.threshold,
            "period": self.period,
            "has_pauses": bool(self.paused),
            "working_days": [WEEKDAYS.index(day) for day in self.working_days],
            "drift_days": self.drift_days or 0,
        }

    def numbered_columns(self) -> dict[str, str]:
        """The columns of which there may be several, by their names in raw.events."""
        kinds = {"attribute": self.attributes, "predictor": self.predictors}
        return {
            f"{kind}_{number}": name
            for kind, names in kinds.items()
            for number, name in enumerate(names, 1)
        }

    def named_statuses(self) -> list[tuple[str, str]]:
        """Each status that a setting names, after the setting's name."""
        roles = {role: getattr(self, role) for role in ("terminal", "working", "paused", "limits")}
        return [(role, status) for role, statuses in roles.items() for status in statuses]

    def to_yaml(self) -> str:
        values = self.model_dump(mode="json", by_alias=True, exclude_none=True)
        return yaml.safe_dump(values, allow_unicode=True, sort_keys=False)


def load_settings(file: Path | None = None, flags: Mapping[str, Any] | None = None) -> Settings:
    """Settings from a file, overridden by the flags that were given."""
    given = {name: value for name, value in (flags or {}).items() if value not in (None, ())}
    values = (_read(file) if file else {}) | given
    if "source" not in values:
        raise InputError("Name a source: statusflow run FILE, or `source:` in statusflow.yml.")
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise InputError("\n".join(_explain(fault) for fault in error.errors())) from None


def _read(file: Path) -> dict[str, Any]:
    try:
        # BaseLoader keeps every value as text, so a status `No` or a column `007` survives.
        values = yaml.load(file.read_bytes(), Loader=yaml.BaseLoader) or {}
    except OSError as error:
        raise InputError(f"Cannot read the settings file {file}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"The settings file {file} is not valid YAML: {error}") from None
    if not isinstance(values, dict):
        raise InputError(f"The settings file {file} must hold `name: value` lines.")
    values = {name.replace("-", "_"): value for name, value in values.items() if value != ""}
    for name in _PATH_SETTINGS:
        if isinstance(values.get(name), str):
            values[name] = file.parent / Path(values[name]).expanduser()
    return values


def _explain(fault: Mapping[str, Any]) -> str:
    name = ".".join(str(part) for part in fault["loc"])
    if fault["type"] == "extra_forbidden":
        known = [field.alias or key for key, field in Settings.model_fields.items()]
        return f"Unknown setting {name!r}.{nearest(name, known)}"
    if fault["type"] == "value_error":
        return f"Setting {name}: {fault['ctx']['error']}"
    return f"Setting {name}: {fault['msg'].lower()}, not {fault['input']!r}."
