"""The kinds of value that settings take, each with its check and its advice."""

import codecs
import re
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Annotated
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from dagster_pipeline.analyses import ANALYSIS_NAMES
from dagster_pipeline.errors import nearest
from dagster_pipeline.settings.limits import parse_limit
from dagster_pipeline.settings.locations import CLUSTER_SCHEMES, has_password, location, plain_path
from dagster_pipeline.settings.working_week import parse_days, parse_shifts, shifts_in_words

LAST_AS_OF_YEAR = 2249  # The longest forecast must end before pandas' times do, in 2262.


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
    return codecs.lookup(name).name


def _moment(text: str) -> str:
    if text.casefold() == "now":
        return "now"
    try:
        year = datetime.fromisoformat(text).year
    except ValueError:
        raise ValueError(f"write {text!r} as 2024-03-31, 2024-03-31T18:00 or now.") from None
    if not 1900 <= year <= LAST_AS_OF_YEAR:
        raise ValueError(f"{text!r} is outside the years 1900 to {LAST_AS_OF_YEAR}.")
    return text


def lines_of(thing: str, keys: list[str], example: str) -> BeforeValidator:
    """Checks the keys of one span or scenario, and drops those that are left empty."""

    def check(value: object) -> object:
        if isinstance(value, BaseModel):
            return value
        if not isinstance(value, dict):
            raise ValueError(f"write it like {example}.")
        for key in value:
            if key not in keys:
                hint = nearest(key, keys) or f" A {thing} has {', '.join(keys)}."
                raise ValueError(f"{key!r} is unknown.{hint}")
        return {key: part for key, part in value.items() if part != ""}

    return BeforeValidator(check)


def _listed(value: object) -> object:
    """A setting that takes a list also takes one value alone."""
    return [value] if isinstance(value, str | Path) else value


def _check_equations(texts: Sequence[object], form: str) -> None:
    for text in texts:
        if not isinstance(text, str):
            raise ValueError("write it as {name: value, other: value}, without a list around it.")
        if "=" not in text:
            raise ValueError(f"write each one as {form}.")


def _paired(value: object) -> object:
    """A mapping from the NAME=VALUE texts of a repeated flag."""
    if not isinstance(value, tuple | list):
        return value
    _check_equations(value, "NAME=VALUE")
    return dict(text.rsplit("=", 1) for text in value)


def _limit(text: str) -> str:
    return parse_limit(text).words


def _hours(value: object) -> str:
    """Several stretches may also be given as a list."""
    parts = value if isinstance(value, list | tuple) else [value]
    return shifts_in_words(parse_shifts(",".join(map(str, parts))))


def _weekdays(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(day for text in texts for day in parse_days(text))


def _date(value: object) -> object:
    """pydantic would also take a number, as seconds since 1970."""
    try:
        return value if isinstance(value, date) else datetime.fromisoformat(str(value))
    except ValueError:
        raise ValueError(f"write {value!r} like 2025-12-25, and several in [brackets].") from None


def _without_password(text: str) -> str:
    without_port = re.sub(r"^(https?://[^/@:]+):\d+/", r"\1/", text)
    if has_password(without_port):
        raise ValueError("leave the password or token out: the address is shown and stored.")
    return text


def _warehouse(text: str) -> str:
    if text.startswith(CLUSTER_SCHEMES):
        raise ValueError("give a DuckDB file or a postgresql:// address.")
    return text


def _url_template(text: str) -> str:
    if not text.lower().startswith(("https://", "http://")) or "{id}" not in text:
        raise ValueError("write it like https://tracker.example/browse/{id}.")
    return text


def _grouped(value: object) -> object:
    """Lists by name, from the NAME=VALUE texts of a repeated flag."""
    if not isinstance(value, tuple | list):
        return value
    _check_equations(value, "COLUMN=VALUE")
    groups: dict[str, list[str]] = {}
    for text in value:
        name, _, wanted = text.partition("=")
        groups.setdefault(name, []).append(wanted)
    return groups


def _cron(text: str) -> str:
    import dagster as dg  # It takes a second, which runs without a schedule need not wait for.

    try:
        dg.ScheduleDefinition(name="trial", job_name="trial", cron_schedule=text)
    except dg.DagsterInvalidDefinitionError:
        raise ValueError(
            f"{text!r} is not a cron expression, such as '0 6 * * *' for 06:00 daily."
        ) from None
    return text


def _analysis(name: str) -> str:
    if name not in ANALYSIS_NAMES:
        raise ValueError(f"{name!r} is not one of {', '.join(ANALYSIS_NAMES)}.")
    return name


Analyses = Annotated[
    tuple[Annotated[str, AfterValidator(_analysis)], ...], BeforeValidator(_listed)
]
Cron = Annotated[str, AfterValidator(_cron)]
AbsolutePath = Annotated[Path, BeforeValidator(lambda value: plain_path(value))]
Location = Annotated[str, BeforeValidator(lambda value: location(value))]
Locations = Annotated[tuple[Location, ...], BeforeValidator(_listed)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Pairs = Annotated[dict[str, str], BeforeValidator(_paired)]
Filter = Annotated[dict[str, Texts], BeforeValidator(_grouped)]
Encoding = Annotated[str, AfterValidator(_encoding)]
TimeZone = Annotated[str, AfterValidator(_time_zone)]
Moment = Annotated[str, AfterValidator(_moment)]
Dates = Annotated[tuple[Annotated[date, BeforeValidator(_date)], ...], BeforeValidator(_listed)]
Horizons = Annotated[tuple[Annotated[float, Field(gt=0, le=3650)], ...], BeforeValidator(_listed)]
LimitText = Annotated[str, AfterValidator(_limit)]
Limits = Annotated[dict[str, LimitText], BeforeValidator(_paired)]
Hours = Annotated[str, BeforeValidator(_hours)]
Weekdays = Annotated[Texts, AfterValidator(_weekdays)]
Address = Annotated[str, AfterValidator(_without_password)]
UrlTemplate = Annotated[Address, AfterValidator(_url_template)]
Warehouse = Annotated[Location, AfterValidator(_warehouse)]
