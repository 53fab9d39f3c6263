"""Reading a column of times into UTC, however it is spelled."""

from contextlib import suppress
from dataclasses import dataclass

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.values.time_parts import as_date, time_parts
from dagster_pipeline.storage.quoting import literal

_DATE_ORDERS = ("day-first", "month-first")
_ISO_DATE = r"[12]\d{3}-\d\d-\d\d"
_ISO_CLOCK = r"[T ]\d\d:\d\d:\d\d(\.\d+)?"
# Spreadsheets count days from this date. Only those from 1954 to 2119 are taken for times.
_SERIAL_EPOCH = "1899-12-30"
_LEAST_SERIAL = 20_000
_MOST_SERIAL = 80_000
_OPEN_END_SERIAL = 2_958_465  # 9999-12-31.
# From 1973 to 2286, Unix times in seconds lie between these powers of ten. So seconds and their
# thousandths, millionths and billionths have ranges that do not overlap.
_LEAST_UNIX_POWER = 8
_MOST_UNIX_POWER = 10
_UNIX_FRACTION_DIGITS = (0, 3, 6, 9)


@dataclass(frozen=True)
class TimeFormat:
    """What is known of a source's times before they are read.

    Attributes:
        timezone: The zone of times that have no offset.
        date_order: "day-first" or "month-first". If it is None, all the dates decide it together.
        pattern: A strptime pattern, which then replaces every other way of reading text.
    """

    timezone: str
    date_order: str | None = None
    pattern: str | None = None

    @classmethod
    def from_setting(cls, time_format: str | None, timezone: str) -> "TimeFormat":
        """The setting `time_format` holds either a date order or a pattern."""
        if time_format in _DATE_ORDERS:
            return cls(timezone, date_order=time_format)
        return cls(timezone, pattern=time_format)


def time_at_once(cell: str, cell_type: str, time_format: TimeFormat) -> str:
    """SQL for times that need no look at the rest of the column: typed ones and ISO 8601."""
    if cell_type == "TIMESTAMP WITH TIME ZONE":
        return f"case when isfinite({cell}) then cast({cell} as timestamp) end"
    if cell_type.startswith(("TIMESTAMP", "DATE")):
        in_utc = _to_utc(f"cast({cell} as timestamp)", time_format.timezone)
        return f"case when isfinite({cell}) then {in_utc} end"
    if cell_type != "VARCHAR" or time_format.pattern is not None:
        return "cast(null as timestamp)"
    # A cast to timestamp would drop an offset, and one to timestamptz would invent one.
    return rf"""case
        when regexp_full_match({cell}, '{_ISO_DATE}({_ISO_CLOCK})?')
            then {_to_utc(f"try_cast({cell} as timestamp)", time_format.timezone)}
        when regexp_full_match({cell}, '{_ISO_DATE}{_ISO_CLOCK}(Z|[+-]\d\d(:?\d\d)?)')
            then cast(try_cast({cell} as timestamptz) as timestamp)
    end"""


def read_times(connection: DuckDBPyConnection, texts: str, time_format: TimeFormat) -> list[str]:
    """Make the temporary table read_times(text, value) for a query of distinct `text`s.

    Returns notes on what was decided. A text that cannot be read has a null value.
    """
    timezone = time_format.timezone
    if time_format.pattern is not None:
        _read_by_pattern(connection, texts, time_format.pattern, timezone)
        return []
    connection.execute(f"create or replace temp table time_parts as {time_parts(texts, timezone)}")
    date_order = time_format.date_order or _date_order(connection)
    _read_from_parts(connection, date_order, timezone)
    connection.execute("drop table time_parts")
    if date_order and not time_format.date_order:
        return [f"Dates were read {date_order}."]
    return []


def sortable_times(connection: DuckDBPyConnection, texts: str, time_format: TimeFormat) -> None:
    """Make read_times(text, value) as `read_times` does, but take the likelier reading in doubt."""
    timezone = time_format.timezone
    if time_format.pattern is not None:
        with suppress(InputError):
            _read_by_pattern(connection, texts, time_format.pattern, timezone)
            return
    connection.execute(f"create or replace temp table time_parts as {time_parts(texts, timezone)}")
    [(likelier,)] = connection.execute(f"""
        select if(
            count({as_date("year", "second", "first")}) > count({as_date("year", "first", "second")}),
            'day-first', 'month-first'
        )
        from time_parts
    """).fetchall()
    _read_from_parts(connection, time_format.date_order or likelier, timezone)
    connection.execute("drop table time_parts")


def _read_by_pattern(
    connection: DuckDBPyConnection, texts: str, pattern: str, timezone: str
) -> None:
    value = f"cast(try_strptime(text, {literal(pattern)}) as timestamp)"
    if "%z" not in pattern.lower():
        value = _to_utc(value, timezone)
    try:
        connection.execute(
            f"create or replace temp table read_times as select text, {value} as value "
            f"from ({texts})"
        )
    except (duckdb.InvalidInputException, duckdb.BinderException) as error:
        raise InputError(f"--time-format {pattern!r} is not a strptime pattern: {error}") from None


def _read_from_parts(connection: DuckDBPyConnection, date_order: str | None, timezone: str) -> None:
    day, month = ("first", "second") if date_order == "day-first" else ("second", "first")
    # A few numbers among dates are strays, and no times.
    from_number = _from_number(timezone) if _are_mostly_numbers(connection) else "null"
    connection.execute(f"""
        create or replace temp table read_times as
        with local as (
            select *, coalesce(
                day_known, {as_date("year", month, day)}
            ) + to_microseconds(clock_us) as local_at
            from time_parts
        )
        select text, coalesce(
            case
                when zone = '' then {_to_utc("local_at", timezone)}
                when offset_minutes is not null then local_at - to_minutes(offset_minutes)
                else cast(timezone(zones.name, local_at) as timestamp)
            end,
            {from_number}
        ) as value
        from local
        left join (select name from pg_timezone_names() where name like '%/%') as zones
            on trim(zone, '[]()') = lower(zones.name)
    """)


def _date_order(connection: DuckDBPyConnection) -> str | None:
    """Whether 03/04/2024 has the day first, decided once from all such values. None if moot."""
    [(day_first, month_first, either)] = connection.execute(f"""
        select
            min(text) filter (by_day is not null and by_month is null),
            min(text) filter (by_day is null and by_month is not null),
            min(text) filter (by_day != by_month)
        from (
            select text, {as_date("year", "second", "first")} as by_day,
                {as_date("year", "first", "second")} as by_month
            from time_parts
        )
    """).fetchall()
    remedy = "Say which it is with --time-format day-first or --time-format month-first."
    if day_first and month_first:
        raise InputError(
            f"The time {day_first!r} has the day first, but {month_first!r} has the month first. "
            + remedy
        )
    if day_first:
        return "day-first"
    if month_first:
        return "month-first"
    if either:
        raise InputError(
            f"The time {either!r} is ambiguous: every date fits both day-first and month-first. "
            + remedy
        )
    return None


def _are_mostly_numbers(connection: DuckDBPyConnection) -> bool:
    query = "select 2 * count(number) > count(*) from time_parts"
    [(are_most,)] = connection.execute(query).fetchall()
    return are_most


def _from_number(timezone: str) -> str:
    """SQL for the column `number` as a spreadsheet's serial or a Unix time, told by its size."""
    is_serial = (
        f"number between {_LEAST_SERIAL} and {_MOST_SERIAL} or floor(number) = {_OPEN_END_SERIAL}"
    )
    serial = f"timestamp '{_SERIAL_EPOCH}' + to_seconds(round(number * 86400))"
    unix_times = " ".join(
        f"when number between 1e{_LEAST_UNIX_POWER + digits} and 1e{_MOST_UNIX_POWER + digits} "
        f"then make_timestamp(cast(cast(number * 1000000 as hugeint) // {10**digits} as bigint))"
        for digits in _UNIX_FRACTION_DIGITS
    )
    return f"case when {is_serial} then {_to_utc(serial, timezone)} {unix_times} end"


def _to_utc(local: str, timezone: str) -> str:
    if timezone == "UTC":
        return local
    return f"cast(timezone({literal(timezone)}, {local}) as timestamp)"
