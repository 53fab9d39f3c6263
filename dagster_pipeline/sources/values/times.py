"""Reading columns of times into UTC, however they are spelled.

A million different times have only a few thousand different dates, and a handful of words beside
their clocks. So SQL cuts each time into those pieces, and each different piece is read once.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.values.dates import DATE_ORDERS, Decisions, read_dates
from dagster_pipeline.sources.values.languages import LANGUAGES
from dagster_pipeline.sources.values.numeric_times import from_serial, from_unix
from dagster_pipeline.sources.values.zones import (
    read_clock_words,
    repeated_hours,
    to_earlier_utc,
    to_utc,
)
from dagster_pipeline.storage.quoting import literal
from dagster_pipeline.storage.spellings import narrowed

_ISO_DATE = r"[12]\d{3}-\d\d-\d\d"
_ISO_MINUTES = r":\d\d:\d\d(\.\d+)?"
_ISO_CLOCK = rf"[T ]\d\d{_ISO_MINUTES}"
_COMPACT = r"^((?:19|20)\d\d)([01]\d)([0-3]\d)(\d{4}|\d{6})?(\D.*)?$"  # 20240325T1405
_BETWEEN = "(?:[-/., 年月년월]|thg|tháng)+"
# A date is three numbers, or two with the month's name before or between them.
_DATE = rf"\D*\d{{1,4}}(?:{_BETWEEN}\d\d?{_BETWEEN}|\D+)\d{{1,4}}[日일]?"
_CLOCK = r"(\d\d?)(?:(?:[:.hH]|[時时시] ?)?(\d\d)(?:(?:[:.]|[分분] ?)?(\d\d(?:[.,]\d+)?))?)?"
_TIME = rf"^({_DATE})(?:(\D*[^\d:+./-]){_CLOCK}(\D.*)?|(\D*))$"
_PIECES = ["date", "before_clock", "hours", "minutes", "seconds", "after_clock", "after_date"]


@dataclass(frozen=True)
class TimeFormat:
    """What is known of a source's times before they are read.

    Attributes:
        timezone: The zone of times that have no offset.
        date_order: One of DATE_ORDERS. If it is None, the dates decide it.
        language: The one of LANGUAGES that names the months. If it is None, the names decide it.
        pattern: A strptime pattern, which then replaces every other way of reading text.
    """

    timezone: str
    date_order: str | None = None
    language: str | None = None
    pattern: str | None = None

    @classmethod
    def from_setting(cls, time_format: str | None, timezone: str) -> "TimeFormat":
        """The setting `time_format` holds a date order, a language or a pattern."""
        if time_format in DATE_ORDERS:
            return cls(timezone, date_order=time_format)
        if time_format in LANGUAGES:
            return cls(timezone, language=time_format)
        return cls(timezone, pattern=time_format)


def time_at_once(cell: str, cell_type: str, time_format: TimeFormat) -> str:
    """SQL for times that need no look at other rows: typed ones and ISO 8601.

    A local time in an hour that comes twice does need one, so it is null here.
    """
    zone = literal(time_format.timezone)
    # A pattern could not read the text of a typed time, so with one no time is left for later.
    repeated = repeated_hours(time_format.timezone) if time_format.pattern is None else []
    if cell_type == "TIMESTAMP WITH TIME ZONE":
        return f"case when isfinite({cell}) then cast({cell} as timestamp) end"
    if cell_type.startswith(("TIMESTAMP", "DATE")):
        local = f"cast({cell} as timestamp)"
        is_sure = f"isfinite({cell}) and {_comes_once(local, repeated)}"
        return f"case when {is_sure} then {to_utc(local, zone)} end"
    if cell_type != "VARCHAR" or time_format.pattern is not None:
        return "cast(null as timestamp)"
    # A cast to timestamp would drop an offset, and one to timestamptz would invent one.
    local = f"try_cast({cell} as timestamp)"
    # Most times are at an hour of the day that never repeats, which spares them a second look.
    plain_hours = "|".join(
        f"{hour:02}" for hour in sorted(set(range(24)) - {at.hour for at in repeated})
    )
    return rf"""case
        when regexp_full_match({cell}, '{_ISO_DATE}([T ]({plain_hours}){_ISO_MINUTES})?')
            then {to_utc(local, zone)}
        when regexp_full_match({cell}, '{_ISO_DATE}{_ISO_CLOCK}(Z|[+-]\d\d(:?\d\d)?)')
            then cast(try_cast({cell} as timestamptz) as timestamp)
        when regexp_full_match({cell}, '{_ISO_DATE}{_ISO_CLOCK}')
            then case when {_comes_once(local, repeated)} then {to_utc(local, zone)} end
    end"""


def read_times(connection: DuckDBPyConnection, texts: str, time_format: TimeFormat) -> list[str]:
    """Make the temporary table read_times(column_name, text, local_at, value, earlier_value).

    `texts` is a query of distinct (column_name, text). A text that cannot be read has a null value.
    A `local_at` that comes twice has the second moment as its value, and the first as its
    `earlier_value`. Returns notes on what was decided.
    """
    if time_format.pattern is not None:
        _read_by_pattern(connection, texts, time_format.pattern, time_format.timezone)
        return []
    decisions = _read_by_pieces(connection, texts, time_format)
    if decisions.questions:
        raise InputError(decisions.questions[0])
    return decisions.notes


def sortable_times(connection: DuckDBPyConnection, texts: str, time_format: TimeFormat) -> None:
    """Make read_times(text, value) for a query of distinct `text`s, taking the likelier reading."""
    one_column = f"select '' as column_name, cast(text as varchar) as text from ({texts})"
    is_read = False
    if time_format.pattern is not None:
        with suppress(InputError):
            _read_by_pattern(connection, one_column, time_format.pattern, time_format.timezone)
            is_read = True
    if not is_read:
        _read_by_pieces(connection, one_column, time_format)
    connection.execute(
        "create or replace temp table read_times as select text, value from read_times"
    )


def _comes_once(local: str, repeated: Sequence[datetime]) -> str:
    """SQL for whether a local time is outside the `repeated` hours."""
    if not repeated:
        return "true"
    hours_of_day = tuple(sorted({at.hour for at in repeated}))
    timestamps = f"cast({[str(at) for at in repeated]} as timestamp[])"
    return f"""case when hour({local}) in {hours_of_day}
        then not list_contains({timestamps}, date_trunc('hour', {local})) else true end"""


def _read_by_pattern(
    connection: DuckDBPyConnection, texts: str, pattern: str, timezone: str
) -> None:
    zone = literal("UTC" if "%z" in pattern.lower() else timezone)
    try:
        connection.execute(f"""
            create or replace temp table read_times as
            select
                column_name, text, local_at, {to_utc("local_at", zone)} as value,
                {to_earlier_utc("local_at", zone)} as earlier_value
            from (
                select *, cast(try_strptime(text, {literal(pattern)}) as timestamp) as local_at
                from ({texts})
            )
        """)
    except (duckdb.InvalidInputException, duckdb.BinderException) as error:
        raise InputError(f"--time-format {pattern!r} is not a strptime pattern: {error}") from None


def _read_by_pieces(
    connection: DuckDBPyConnection, texts: str, time_format: TimeFormat
) -> Decisions:
    _cut_into_pieces(connection, texts)
    dated = "time_pieces where date_text != ''"
    dates = f"select column_name, date_text, min(text) as example from {dated} group by all"
    decisions = read_dates(connection, dates, time_format.date_order, time_format.language)
    words = [text for (text,) in connection.sql(f"select distinct words from {dated}").fetchall()]
    connection.register("clock_words", read_clock_words(connection, words, time_format.timezone))
    _join_pieces(connection, time_format.timezone)
    connection.unregister("clock_words")
    connection.execute("drop table time_pieces; drop table read_dates")
    return decisions


def _join_pieces(connection: DuckDBPyConnection, timezone: str) -> None:
    """Make read_times from time_pieces and the readings of their dates and words."""
    connection.execute(f"""
        create or replace temp table read_times as
        with numeric_columns as (  -- A few numbers among dates are strays, and no times.
            select column_name, {literal(timezone)} as serial_zone
            from time_pieces group by column_name
            having count(number) > count(*) filter (regexp_matches(date_text, '[1-9]'))
        ),
        local_times as (
            select
                column_name, text, offset_minutes,
                if(number is null, zone_name, serial_zone) as zone,
                if(serial_zone is null, null, number) as time_number,
                case
                    when minutes >= 60 or seconds >= 61 then null
                    when period_hour is null and hours <= 24 then hours
                    when hours <= 12 then hours % 12 + period_hour
                    when hours < 24 and period_hour = 12 then hours
                end as hour,
                coalesce(
                    day + to_minutes(60 * hour + minutes) + to_microseconds(try_cast(1e6 * seconds as bigint)),
                    {from_serial("time_number")}
                ) as local_at
            from time_pieces
            left join read_dates using (column_name, date_text)
            left join numeric_columns using (column_name)
            left join clock_words using (words)
        )
        select
            column_name, text, local_at,
            coalesce(
                local_at - to_minutes(offset_minutes),
                if(zone = 'UTC', local_at, {to_utc("local_at", "zone")}),
                {from_unix("time_number")}
            ) as value,
            if(offset_minutes is null, {to_earlier_utc("local_at", "zone")}, null) as earlier_value
        from local_times
    """)


def _cut_into_pieces(connection: DuckDBPyConnection, texts: str) -> None:
    """Make the temporary table time_pieces. A text that is not cut may be a `number`."""
    plain = rf"regexp_replace({narrowed('text')}, '[\s\p{{Z}}]+', ' ', 'g')"
    connection.execute(rf"""
        create or replace temp table time_pieces as
        with tidied as (
            select *, regexp_replace(
                if(regexp_full_match(text, '[ -~]*'), text, {plain}), '{_COMPACT}', '\1-\2-\3 \4\5'
            ) as tidy
            from ({texts})
        ),
        cut as (
            select
                column_name, text,
                case when regexp_full_match(tidy, '\d+([.,]\d+)?')
                    then try_cast(replace(tidy, ',', '.') as decimal(38, 12)) end as number,
                regexp_extract(if(number is null, tidy, ''), '{_TIME}', {_PIECES}) as piece
            from tidied
        )
        select
            column_name, text, number,
            piece.date as date_text,
            concat_ws(' ', piece.before_clock, piece.after_clock, piece.after_date) as words,
            coalesce(try_cast(piece.hours as integer), 0) as hours,
            coalesce(try_cast(piece.minutes as integer), 0) as minutes,
            coalesce(try_cast(replace(piece.seconds, ',', '.') as double), 0) as seconds
        from cut
    """)
