"""Time zones: reading the words beside a clock, and converting local times to UTC."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.sources.values.languages import folded, vocabularies, words_in

# Only abbreviations with one meaning: CST, IST and BST each have several.
_ZONE_HOURS = {
    **{"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "mez": 1, "mesz": 2, "eet": 2, "eest": 3},
    **{"jst": 9, "est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
# A day in winter and one in summer show both of a zone's abbreviations.
_DAYS_IN_BOTH_SEASONS = (datetime(2024, 1, 15), datetime(2024, 7, 15))
_NAME = r"(?P<name>[a-z]+/[\w/+-]+)"
_OFFSET = r"(?:utc|gmt)? ?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?"
_REMARK = r"(?: ?[\[(].*| [a-z]{3,4})?"  # An offset makes the zone's name after it needless.
_CLOCK_WORDS = pa.schema(
    {
        "words": pa.string(),
        "period_hour": pa.int32(),
        "offset_minutes": pa.int32(),
        "zone_name": pa.string(),
    }
)
_YEARS_OF_CLOCK_CHANGES = range(1970, 2070)


def read_clock_words(
    connection: DuckDBPyConnection, texts: Sequence[str], timezone: str
) -> pa.Table:
    """What stands before and after a clock, such as `p. m. America/Lima`, as a row of _CLOCK_WORDS.

    A row has either an offset or a zone, which is `timezone` unless the text names another. A text
    that holds anything unknown has no row.
    """
    offsets = _offsets_by_abbreviation(timezone)
    zone = re.compile(
        rf"(?:{_NAME}|(?:{_OFFSET}|\b(?P<short>{'|'.join(offsets)})){_REMARK})[\])]?\s*$"
    )
    names = _zone_names(connection) if any("/" in text for text in texts) else {}
    rests = {text: zone.sub("", folded(text)) for text in texts}
    periods = _periods({rest for rest in rests.values() if not re.search(r"\d", rest)})
    rows = []
    for text, rest in rests.items():
        found = zone.search(folded(text))
        meaning = _zone_meaning(found, names, offsets) if found else {"zone_name": timezone}
        if meaning and rest in periods:
            rows.append({"words": text, "period_hour": periods[rest], **meaning})
    return pa.Table.from_pylist(rows, _CLOCK_WORDS)


def to_utc(local: str, zone: str) -> str:
    """SQL for a local time in UTC. Of a time that comes twice, it is the second."""
    return local if zone == "'UTC'" else f"cast(timezone({zone}, {local}) as timestamp)"


def to_earlier_utc(local: str, zone: str) -> str:
    """SQL for the first of a local time that comes twice, as the clocks go back. Otherwise null."""
    as_yesterday = f"timezone({zone}, {local} - interval 24 hours) + interval 24 hours"
    return f"""case
        when {zone} != 'UTC' then case when timezone({zone}, {as_yesterday}) = {local}
            then nullif(cast({as_yesterday} as timestamp), {to_utc(local, zone)}) end
    end"""


@cache
def repeated_hours(timezone: str) -> list[datetime]:
    """The local hours that come twice, wholly or in part, as the clocks go back."""
    zone = ZoneInfo(timezone)
    week, hours = timedelta(weeks=1), []
    start = datetime(_YEARS_OF_CLOCK_CHANGES.start, 1, 1, tzinfo=zone)
    while start.year in _YEARS_OF_CLOCK_CHANGES:
        if (start + week).timestamp() - start.timestamp() > week.total_seconds():
            for half_hours in range(week // timedelta(minutes=30)):
                local = start + timedelta(minutes=30 * half_hours)
                if local.timestamp() < local.replace(fold=1).timestamp():  # See PEP 495.
                    hours.append(local.replace(minute=0, tzinfo=None))
        start += week
    return sorted(set(hours))


def _periods(texts: set[str]) -> dict[str, int | None]:
    """For each text that is understood, the hour at which its a.m. or p.m. begins, if it has one."""
    words = {text: words_in(re.sub(r"\b(\w)\. ?(\w)\b", r"\1\2", text)) for text in texts}  # a. m.
    languages = vocabularies({word for text in texts for word in words[text]}).values()
    hours = {name: hour for known in languages for name, hour in known.periods.items()}
    understood = set(hours).union(*(known.fillers for known in languages))
    return {
        text: next((hours[word] for word in words[text] if word in hours), None)
        for text in texts
        if understood.issuperset(words[text])
    }


def _zone_meaning(
    found: re.Match[str], names: Mapping[str, str], offsets: Mapping[str, int]
) -> dict[str, Any]:
    if found["name"]:
        return {"zone_name": names[found["name"]]} if found["name"] in names else {}
    if found["short"]:
        return {"offset_minutes": offsets[found["short"]]}
    minutes = 60 * int(found["hours"]) + int(found["minutes"] or 0)
    return {"offset_minutes": -minutes if found["sign"] == "-" else minutes}


def _zone_names(connection: DuckDBPyConnection) -> dict[str, str]:
    return dict(connection.execute("select lower(name), name from pg_timezone_names()").fetchall())


def _offsets_by_abbreviation(timezone: str) -> dict[str, int]:
    """Offsets in minutes. Those of the user's own zone settle the doubtful abbreviations."""
    minutes = {abbreviation: 60 * hours for abbreviation, hours in _ZONE_HOURS.items()}
    for day in _DAYS_IN_BOTH_SEASONS:
        local_day = day.replace(tzinfo=ZoneInfo(timezone))
        abbreviation = f"{local_day:%Z}".lower()
        if abbreviation.isalpha():  # Many zones have only a number, such as +04.
            minutes[abbreviation] = (local_day.utcoffset() or timedelta()) // timedelta(minutes=1)
    return minutes
