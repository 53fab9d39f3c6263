"""SQL that takes the text of a time apart, into its date, clock and zone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from dagster_pipeline.storage.spellings import narrowed

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# The three forms of a date each give its parts as they are written, and then the rest of the text.
_REST = r"(?:(?:t|[ ,_]+(?:at )?)(.*))?$"
_YEAR_FIRST = rf"^(\d{{4}})[-/. ](\d\d?|[a-z]{{3,9}})[-/. ](\d\d?)\.?{_REST}"
_COMPACT = r"^((?:19|20)\d\d)(\d\d)(\d\d)(?:[t _]?(\d{4}(?:\d\d)?(?:\D.*)?|\d\d:.*))?$"
_YEAR_LAST = rf"^(\d\d?|[a-z]{{3,9}})[-/. ]+(\d\d?|[a-z]{{3,9}})[-/., ]+(\d{{4}}|\d\d){_REST}"
# Hours, minutes, seconds, the `a` or `p` of a.m. and p.m., and the zone.
_CLOCK = r"^(\d\d?)(?:[:.h]?(\d\d)(?:[:.]?(\d\d(?:[.,]\d+)?))?)? ?(?:([ap])\.?m\.?)? ?(.*)$"
_OFFSET = r"^(?:utc|gmt)? ?([+-])(\d\d?):?(\d\d)?(?: ?[\[(].*[\])])?$"
# Only abbreviations with one meaning: CST, IST and BST each have several.
_ZONE_HOURS = {
    "z": 0,
    "utc": 0,
    "gmt": 0,
    "cet": 1,
    "cest": 2,
    "eet": 2,
    "eest": 3,
    "jst": 9,
    "est": -5,
    "edt": -4,
    "mst": -7,
    "mdt": -6,
    "pst": -8,
    "pdt": -7,
}
# A day in winter and one in summer show both of a zone's abbreviations.
_DAYS_IN_BOTH_SEASONS = (datetime(2024, 1, 15), datetime(2024, 7, 15))
_FIRST_SHORT_YEAR = 69  # As in POSIX, the years 69 to 99 are in the 1900s and the others after.


def time_parts(texts: str, timezone: str) -> str:
    """A query for the parts of each `text` in the query `texts`.

    Its columns, each null where the text has no such part:
        day_known: The date, if the text itself shows which part is the month.
        first, second, year: The parts of a date such as 03/04/2024, which does not.
        clock_us: Microseconds since midnight.
        zone, offset_minutes: The zone as it is written, or '', and its offset if it is fixed.
        number: The whole text as a number, if it is no date.
    """
    return rf"""
        with tidied as ({_tidied(texts)}),
        split as ({_with_date("tidied")}),
        clocked as ({_with_clock("split")}),
        numbered as ({_with_numbers("clocked")})
        select
            text, first, second,
            case when regexp_matches(date.a || date.b, '^\d{{2,4}}$') and len(date.a) < 3
                then year end as year,
            case
                when regexp_matches(date.a, '^\d{{4}}') then {as_date("first", "second", "third")}
                when date.a >= 'a' then {as_date("year", "first", "second")}
                when date.b >= 'a' then {as_date("year", "second", "first")}
            end as day_known,
            case
                when date.rest = '' then 0
                when hours <= if(clock.half = '', 24, 12) and minutes < 60 and seconds < 61
                    then cast(1e6 * (seconds + 60 * minutes + 3600 * case clock.half
                        when 'a' then hours % 12 when 'p' then hours % 12 + 12 else hours
                    end) as bigint)
            end as clock_us,
            clock.zone,
            {_offset_minutes(timezone)} as offset_minutes,
            case when regexp_matches(tidy, '^\d+([.,]\d+)?$') and date.a = ''
                then try_cast(replace(tidy, ',', '.') as decimal(38, 12)) end as number
        from numbered
    """


def as_date(year: str, month: str, day: str) -> str:
    """SQL for the date with these parts, or null if there is none with a four-digit year."""
    text = f"concat({year}, '-', {month}, '-', {day})"
    return f"case when {year} >= 1000 then try_cast({text} as date) end"


def _tidied(texts: str) -> str:
    """Each text in lower case and with single spaces, less any weekday and the `th` of 25th."""
    return rf"""
        select text, regexp_replace(regexp_replace(regexp_replace(
            lower({narrowed("text")}), '[\s\p{{Z}}]+', ' ', 'g'),
            '^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[., ]+', ''),
            '(\d)(st|nd|rd|th)\b', '\1') as tidy
        from ({texts})
    """


def _with_date(relation: str) -> str:
    return f"""
        select text, tidy, case
            when regexp_matches(tidy, '{_YEAR_FIRST}')
                then regexp_extract(tidy, '{_YEAR_FIRST}', ['a', 'b', 'c', 'rest'])
            when regexp_matches(tidy, '{_YEAR_LAST}')
                then regexp_extract(tidy, '{_YEAR_LAST}', ['a', 'b', 'c', 'rest'])
            else regexp_extract(tidy, '{_COMPACT}', ['a', 'b', 'c', 'rest'])
        end as date
        from {relation}
    """


def _with_clock(relation: str) -> str:
    return f"""
        select *, regexp_extract(date.rest, '{_CLOCK}', ['h', 'm', 's', 'half', 'zone']) as clock
        from {relation}
    """


def _with_numbers(relation: str) -> str:
    return f"""
        select
            text, tidy, date, clock,
            {_month_or_number("date.a")} as first,
            {_month_or_number("date.b")} as second,
            try_cast(date.c as integer) as third,
            third + case
                when len(date.c) = 4 then 0 when third < {_FIRST_SHORT_YEAR} then 2000 else 1900
            end as year,
            try_cast(clock.h as bigint) as hours,
            coalesce(try_cast(clock.m as bigint), 0) as minutes,
            coalesce(try_cast(replace(clock.s, ',', '.') as double), 0) as seconds,
            regexp_extract(clock.zone, '{_OFFSET}', ['sign', 'h', 'm']) as shift
        from {relation}
    """


def _month_or_number(part: str) -> str:
    """A month's number follows from the place of its name in a list, at four characters each."""
    named = f"nullif(regexp_extract({part}, '^{_MONTH}$', 1), '')"
    months = "'jan feb mar apr may jun jul aug sep oct nov dec'"
    return f"coalesce(try_cast({part} as integer), (instr({months}, {named}) + 3) // 4)"


def _offset_minutes(timezone: str) -> str:
    by_abbreviation = " ".join(
        f"when '{name}' then {minutes}" for name, minutes in _zone_minutes(timezone).items()
    )
    return f"""case clock.zone {by_abbreviation} else if(shift.sign = '-', -1, 1) * (
        60 * try_cast(shift.h as integer) + coalesce(try_cast(shift.m as integer), 0)
    ) end"""


def _zone_minutes(timezone: str) -> dict[str, int]:
    """Offsets by abbreviation. Those of the user's own zone settle the doubtful ones."""
    minutes = {abbreviation: 60 * hours for abbreviation, hours in _ZONE_HOURS.items()}
    for day in _DAYS_IN_BOTH_SEASONS:
        local_day = day.replace(tzinfo=ZoneInfo(timezone))
        abbreviation = f"{local_day:%Z}".lower()
        if abbreviation.isalpha():  # Many zones have only a number, such as +04.
            offset = local_day.utcoffset() or timedelta()
            minutes[abbreviation] = int(offset.total_seconds() / 60)
    return minutes
