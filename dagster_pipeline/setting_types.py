"""The kinds of value that settings take, each with its check and its advice."""

import codecs
import difflib
import re
from datetime import date, datetime
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, Field

from dagster_pipeline.limits import parse_limit

CLUSTER_SCHEMES = ("hdfs://", "s3a://", "gs://", "abfss://")  # Read by Spark alone.
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
POSTGRES_SCHEMES = ("postgresql://", "postgres://")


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
    return codecs.lookup(name).name


def _moment(text: str) -> str:
    if text.casefold() == "now":
        return "now"
    try:
        year = datetime.fromisoformat(text).year
    except ValueError:
        raise ValueError(f"write {text!r} as 2024-03-31, 2024-03-31T18:00 or now.") from None
    if not 1900 <= year < 2200:
        raise ValueError(f"{text!r} is outside the years 1900 to 2199.")
    return text


def listed(value: object) -> object:
    return [value] if isinstance(value, str | Path) else value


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


def location(value: object, folder: Path = Path()) -> str:
    """An absolute path or pattern, or a PostgreSQL address. No message here repeats the value."""
    text = str(value)
    if not re.match(r"\w[\w+]+://", text):
        return str((folder / Path(text).expanduser()).absolute())
    if not text.startswith((*POSTGRES_SCHEMES, *CLUSTER_SCHEMES)):
        raise ValueError("only files and postgresql:// addresses can be used.")
    if re.search(r"://[^/@]*:.*@|password=", unquote(text), re.IGNORECASE):
        raise ValueError("leave the password out of the address, and set PGPASSWORD instead.")
    return text


def _grouped(value: object) -> object:
    """Lists by name, from the NAME=VALUE texts of a repeated flag."""
    if not isinstance(value, tuple | list):
        return value
    groups: dict[str, list[str]] = {}
    for text in value:
        name, sign, wanted = text.partition("=")
        if not sign:
            raise ValueError(f"write {text!r} as COLUMN=VALUE.")
        groups.setdefault(name, []).append(wanted)
    return groups


def _cron(text: str) -> str:
    from dagster._utils.schedules import is_valid_cron_string

    if not is_valid_cron_string(text):
        raise ValueError(f"{text!r} is not a cron expression, such as '0 6 * * *' for 06:00 daily.")
    return text


Cron = Annotated[str, AfterValidator(_cron)]
AbsolutePath = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Location = Annotated[str, BeforeValidator(lambda value: location(value))]
Locations = Annotated[tuple[Location, ...], BeforeValidator(listed)]
Texts = Annotated[tuple[str, ...], BeforeValidator(listed)]
Pairs = Annotated[dict[str, str], BeforeValidator(_paired)]
Filter = Annotated[dict[str, Texts], BeforeValidator(_grouped)]
Encoding = Annotated[str, AfterValidator(_encoding)]
TimeZone = Annotated[str, AfterValidator(_time_zone)]
Moment = Annotated[str, AfterValidator(_moment)]
Dates = Annotated[tuple[date, ...], BeforeValidator(listed)]
Horizons = Annotated[tuple[Annotated[float, Field(gt=0, le=3650)], ...], BeforeValidator(listed)]
Limits = Annotated[dict[str, Annotated[str, AfterValidator(_limit)]], BeforeValidator(_paired)]
Weekdays = Annotated[tuple[Annotated[str, AfterValidator(_weekday)], ...], BeforeValidator(listed)]
UrlTemplate = Annotated[str, AfterValidator(_url_template)]
