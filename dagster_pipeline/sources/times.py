"""Reading a column of times into UTC, however it is spelled."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.quoting import literal
from dagster_pipeline.storage.spellings import narrowed

_DATE_ORDERS = ("day-first", "month-first")
_LAST_SERIAL = 2958465  # 9999-12-31, the usual open end.
_ISO_DATE = r"[12]\d{3}-\d\d-\d\d"
_ISO_CLOCK = r"[T ]\d\d:\d\d:\d\d(\.\d+)?"
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_REST = r"(?:(?:t|[ ,_]+(?:at )?)(.*))?$"
_YEAR_FIRST = rf"^(\d{{4}})[-/. ](\d\d?|[a-z]{{3,9}})[-/. ](\d\d?)\.?{_REST}"
_COMPACT = r"^((?:19|20)\d\d)(\d\d)(\d\d)(?:[t _]?(\d{4}(?:\d\d)?(?:\D.*)?|\d\d:.*))?$"
_YEAR_LAST = rf"^(\d\d?|[a-z]{{3,9}})[-/. ]+(\d\d?|[a-z]{{3,9}})[-/., ]+(\d{{4}}|\d\d){_REST}"
_CLOCK = r"^(\d\d?)(?:[:.h]?(\d\d)(?:[:.]?(\d\d(?:[.,]\d+)?))?)? ?(?:([ap])\.?m\.?)? ?(.*)$"
_OFFSET = r"^(?:utc|gmt)? ?([+-])(\d\d?):?(\d\d)?(?: ?[\[(].*[\])])?$"
# Only abbreviations with one meaning: CST, IST and BST each have several.
_ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9} | {
    "est": -5,
    "edt": -4,
    "mst": -7,
    "mdt": -6,
    "pst": -8,
    "pdt": -7,
}


def time_at_once(cell: str, cell_type: str, settings: Settings) -> str:
    """SQL for times that need no look at the rest of the column: typed ones and ISO 8601."""
    if cell_type == "TIMESTAMP WITH TIME ZONE":
        return f"case when isfinite({cell}) then cast({cell} as timestamp) end"
    if cell_type.startswith(("TIMESTAMP", "DATE")):
        local = _to_utc(f"cast({cell} as timestamp)", settings)
        return f"case when isfinite({cell}) then {local} end"
    if cell_type != "VARCHAR" or settings.time_format not in (None, *_DATE_ORDERS):
        return "cast(null as timestamp)"
    # A cast to timestamp would drop an offset, and one to timestamptz would invent one.
    return rf"""case
        when regexp_full_match({cell}, '{_ISO_DATE}({_ISO_CLOCK})?')
            then {_to_utc(f"try_cast({cell} as timestamp)", settings)}
        when regexp_full_match({cell}, '{_ISO_DATE}{_ISO_CLOCK}(Z|[+-]\d\d(:?\d\d)?)')
            then cast(try_cast({cell} as timestamptz) as timestamp)
    end"""


def read_times(connection: DuckDBPyConnection, texts: str, settings: Settings) -> list[str]:
    """Make the temporary table read_times(text, value) for a query of distinct `text`s.

    Returns notes on what was decided. A text that cannot be read has a null value.
    """
    if settings.time_format not in (None, *_DATE_ORDERS):
        _read_by_pattern(connection, texts, settings)
        return []
    connection.execute(
        f"create or replace temp table time_parts as {_parts(texts, settings.timezone)}"
    )
    order = settings.time_format or _date_order(connection)
    day, month = ("first", "second") if order == "day-first" else ("second", "first")
    connection.execute(f"""
        create or replace temp table read_times as
        with local as (
            select *, coalesce(
                day_known, {_date("year", month, day)}
            ) + to_microseconds(clock_us) as local_at
            from time_parts
        )
        select text, coalesce(
            case
                when zone = '' then {_to_utc("local_at", settings)}
                when offset_minutes is not null then local_at - to_minutes(offset_minutes)
                else cast(timezone(zones.name, local_at) as timestamp)
            end,
            {_from_number(connection, settings)}
        ) as value
        from local
        left join (select name from pg_timezone_names() where name like '%/%') as zones
            on trim(zone, '[]()') = lower(zones.name);
        drop table time_parts
    """)
    return [f"Dates were read {order}."] if order and not settings.time_format else []


def _to_utc(local: str, settings: Settings) -> str:
    if settings.timezone == "UTC":
        return local
    return f"cast(timezone({literal(settings.timezone)}, {local}) as timestamp)"


def _date(year: str, month: str, day: str) -> str:
    text = f"concat({year}, '-', {month}, '-', {day})"
    return f"case when {year} >= 1000 then try_cast({text} as date) end"


def _month_or_number(part: str) -> str:
    named = f"nullif(regexp_extract({part}, '^{_MONTH}$', 1), '')"
    months = "'jan feb mar apr may jun jul aug sep oct nov dec'"
    return f"coalesce(try_cast({part} as integer), (instr({months}, {named}) + 3) // 4)"


def _zone_minutes(timezone: str) -> dict[str, int]:
    """Offsets by abbreviation. Those of the user's own zone settle the doubtful ones."""
    seasons = [datetime(2024, month, 15, tzinfo=ZoneInfo(timezone)) for month in (1, 7)]
    own = {f"{day:%Z}".lower(): (day.utcoffset() or timedelta()).total_seconds() for day in seasons}
    known = {zone: 60 * hours for zone, hours in _ZONE_HOURS.items()}
    return known | {zone: int(seconds / 60) for zone, seconds in own.items() if zone.isalpha()}


def _parts(texts: str, timezone: str) -> str:
    """Each text's date (day_known, or first, second and year), clock and zone."""
    zone_minutes = " ".join(
        f"when '{name}' then {n}" for name, n in _zone_minutes(timezone).items()
    )
    return rf"""
        with tidied as (
            select text, regexp_replace(regexp_replace(regexp_replace(
                lower({narrowed("text")}), '[\s\p{{Z}}]+', ' ', 'g'),
                '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+', ''),
                '(\d)(st|nd|rd|th)\b', '\1') as tidy
            from ({texts})
        ),
        split as (
            select text, tidy, case
                when regexp_matches(tidy, '{_YEAR_FIRST}')
                    then regexp_extract(tidy, '{_YEAR_FIRST}', ['a', 'b', 'c', 'rest'])
                when regexp_matches(tidy, '{_YEAR_LAST}')
                    then regexp_extract(tidy, '{_YEAR_LAST}', ['a', 'b', 'c', 'rest'])
                else regexp_extract(tidy, '{_COMPACT}', ['a', 'b', 'c', 'rest'])
            end as date
            from tidied
        ),
        clocked as (
            select
                *,
                regexp_extract(date.rest, '{_CLOCK}', ['h', 'm', 's', 'half', 'zone']) as clock
            from split
        ),
        numbered as (
            select
                text, tidy, date, clock,
                {_month_or_number("date.a")} as first,
                {_month_or_number("date.b")} as second,
                try_cast(date.c as integer) as third,
                third + case when len(date.c) = 4 then 0 when third < 69 then 2000 else 1900 end
                    as year,
                try_cast(clock.h as bigint) as hours,
                coalesce(try_cast(clock.m as bigint), 0) as minutes,
                coalesce(try_cast(replace(clock.s, ',', '.') as double), 0) as seconds,
                regexp_extract(clock.zone, '{_OFFSET}', ['sign', 'h', 'm']) as shift
            from clocked
        )
        select
            text, first, second,
            case when regexp_matches(date.a || date.b, '^\d{{2,4}}$') and len(date.a) < 3
                then year end as year,
            case
                when regexp_matches(date.a, '^\d{{4}}') then {_date("first", "second", "third")}
                when date.a >= 'a' then {_date("year", "first", "second")}
                when date.b >= 'a' then {_date("year", "second", "first")}
            end as day_known,
            case
                when date.rest = '' then 0
                when hours <= if(clock.half = '', 24, 12) and minutes < 60 and seconds < 61
                    then cast(1e6 * (seconds + 60 * minutes + 3600 * case clock.half
                        when 'a' then hours % 12 when 'p' then hours % 12 + 12 else hours
                    end) as bigint)
            end as clock_us,
            clock.zone,
            case clock.zone {zone_minutes} else if(shift.sign = '-', -1, 1) * (
                60 * try_cast(shift.h as integer) + coalesce(try_cast(shift.m as integer), 0)
            ) end as offset_minutes,
            case when regexp_matches(tidy, '^\d+([.,]\d+)?$') and date.a = ''
                then try_cast(replace(tidy, ',', '.') as decimal(38, 12)) end as number
        from numbered
    """


def _date_order(connection: DuckDBPyConnection) -> str | None:
    """Whether 03/04/2024 has the day first, decided once from all such values."""
    [(day_first, month_first, either)] = connection.execute(f"""
        select
            min(text) filter (by_day is not null and by_month is null),
            min(text) filter (by_day is null and by_month is not null),
            min(text) filter (by_day != by_month)
        from (
            select text, {_date("year", "second", "first")} as by_day,
                {_date("year", "first", "second")} as by_month
            from time_parts
        )
    """).fetchall()
    remedy = "Say which it is with --time-format day-first or --time-format month-first."
    if day_first and month_first:
        raise InputError(
            f"The time {day_first!r} has the day first, but {month_first!r} has the month first. "
            + remedy
        )
    if either and not (day_first or month_first):
        raise InputError(
            f"The time {either!r} is ambiguous: every date fits both day-first and month-first. "
            + remedy
        )
    return "day-first" if day_first else "month-first" if month_first else None


def _from_number(connection: DuckDBPyConnection, settings: Settings) -> str:
    """SQL for Unix times and spreadsheet serials, unless numbers are strays among dates."""
    [(are_most,)] = connection.execute(
        "select 2 * count(number) > count(*) from time_parts"
    ).fetchall()
    if not are_most:
        return "null"
    serial = "timestamp '1899-12-30' + to_seconds(round(number * 86400))"
    # From 1973 to 2286, seconds and their thousandths have ranges that do not overlap.
    units = " ".join(
        f"when number between 1e{8 + digits} and 1e{10 + digits} then make_timestamp("
        f"cast(cast(number * 1000000 as hugeint) // {10**digits} as bigint))"
        for digits in (0, 3, 6, 9)
    )
    is_serial = f"number between 20000 and 80000 or floor(number) = {_LAST_SERIAL}"
    return f"case when {is_serial} then {_to_utc(serial, settings)} {units} end"


def _read_by_pattern(connection: DuckDBPyConnection, texts: str, settings: Settings) -> None:
    pattern = settings.time_format or ""
    value = f"cast(try_strptime(text, {literal(pattern)}) as timestamp)"
    if "%z" not in pattern.lower():
        value = _to_utc(value, settings)
    try:
        connection.execute(
            f"create or replace temp table read_times as select text, {value} as value "
            f"from ({texts})"
        )
    except (duckdb.InvalidInputException, duckdb.BinderException) as error:
        raise InputError(f"--time-format {pattern!r} is not a strptime pattern: {error}") from None
