"""Reading the dates of a source's times: which word is the month, and which number the day."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.sources.values.languages import (
    ENGLISH_MONTHS,
    Vocabulary,
    folded,
    vocabularies,
)
from dagster_pipeline.storage.quoting import literal

# strptime formats for dates that show their order. The first that fits is taken.
_PLAIN_FORMATS = ["%d-%B-%y", "%d-%B-%Y", "%B-%d-%y", "%B-%d-%Y", "%Y-%B-%d", "%Y-%m-%d"]
DATE_ORDERS = {
    "day-first": ["%d-%m-%y", "%d-%m-%Y", *_PLAIN_FORMATS],
    "month-first": ["%m-%d-%y", "%m-%d-%Y", *_PLAIN_FORMATS],
    "year-first": ["%y-%m-%d", "%y-%B-%d", *_PLAIN_FORMATS],
}
# 24/03/01 to 24/03/31 are also days in 31 years. Dates in so many years, which would lie so many
# times closer together if the year came first, are in doubt.
_LEAST_DOUBTFUL_YEARS = 3
_LEAST_DOUBTFUL_SPREAD = 5
_NUMBERED_MONTH = re.compile(r"(?<!\d)(1[0-2]|0?[1-9]) ?[月월]|(?:thg|thang) (1[0-2]|0?[1-9])\b")
_MARKED_SHORT_YEAR = re.compile(r"^(?=\d\d[年년])")
_NUMBER_OR_WORD = re.compile(r"\d+|[^\W\d_]+")


@dataclass
class Decisions:
    """What was decided about the dates, and what the user must be asked because it was guessed."""

    notes: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)


def read_dates(
    connection: DuckDBPyConnection, dates: str, date_order: str | None, language: str | None
) -> Decisions:
    """Make the temporary table read_dates(column_name, date_text, day).

    `dates` is a query of distinct (column_name, date_text), each with a time as its `example`.
    """
    decisions = Decisions()
    rows = connection.sql(f"{dates} order by all").to_arrow_table()
    plain_dates = _in_english(rows.to_pylist(), language, decisions)
    connection.register("dates", rows.append_column("plain", pa.array(plain_dates, pa.string())))
    orders = {} if date_order else _date_orders(connection, decisions)
    day = _day(date_order or "month-first")
    for column, order in orders.items():
        day = f"if(column_name = {literal(column)}, {_day(order)}, {day})"
    connection.execute(
        f"create or replace temp table read_dates as select *, {day} as day from dates"
    )
    connection.unregister("dates")
    return decisions


def _in_english(
    rows: list[dict[str, str]], language: str | None, decisions: Decisions
) -> list[str | None]:
    """Each date as its three parts alone, such as `25-march-24`. None if it has other words."""
    dates = [_parts(row["date_text"]) for row in rows]
    words = {part for parts in dates for part in parts if part.isalpha()}
    languages = vocabularies(words)
    fillers = frozenset().union(*(known.fillers for known in languages.values()))
    meanings = _month_meanings(words, languages, language)
    plain_dates = []
    for row, parts in zip(rows, dates, strict=True):
        names = [place for place, part in enumerate(parts) if meanings.get(part)]
        if names and sum(map(str.isdigit, parts)) == 2:
            place = names[-1]  # One before it is a weekday, as in `mar. 25 juin 2024`.
            months = meanings[parts[place]]
            if len(months) > 1:
                decisions.questions.append(_language_question(row, months))
            parts[place] = ENGLISH_MONTHS[min(months) - 1]
        kept = [part for part in parts if part not in fillers]
        has_year = len(kept) == 3 and (len(kept[0]) == 4 or len(kept[2]) > 1)  # 1.2.3 has none.
        plain_dates.append("-".join(kept) if has_year else None)
    return plain_dates


def _parts(date_text: str) -> list[str]:
    """The numbers and words of a date. A month such as 3月 gets its name, and 24年 its century."""
    text = _MARKED_SHORT_YEAR.sub("20", folded(date_text))
    text = _NUMBERED_MONTH.sub(
        lambda month: f" {ENGLISH_MONTHS[int(month[1] or month[2]) - 1]} ", text
    )
    return _NUMBER_OR_WORD.findall(text)


def _month_meanings(
    words: Collection[str], languages: Mapping[str, Vocabulary], given: str | None
) -> dict[str, dict[int, str]]:
    """For each word, the months that it may mean, each with a language in which it does.

    `lip` is July in Polish and June in Croatian. The language that knows most of the words decides.
    """
    months = {
        code: {word: month for word in words if (month := known.month(word))}
        for code, known in languages.items()
    }
    fits = {
        code: (code == given, len(months[code]), len(months[code].keys() & known.months.keys()))
        for code, known in languages.items()
    }
    meanings = {}
    for word in words:
        codes = [code for code in languages if word in months[code]]
        best_fit = max((fits[code] for code in codes), default=None)
        meanings[word] = {months[code][word]: code for code in codes if fits[code] == best_fit}
    return meanings


def _language_question(row: Mapping[str, str], languages: Mapping[int, str]) -> str:
    choices = " or ".join(
        f"--time-format {code} for {ENGLISH_MONTHS[month - 1].title()}"
        for month, code in sorted(languages.items())
    )
    return (
        f"The month of {row['example']!r} in the column {row['column_name']!r} depends on the "
        f"language. Name the language with {choices}."
    )


def _date_orders(connection: DuckDBPyConnection, decisions: Decisions) -> dict[str, str]:
    """Whether 03/04/2024 has the day first, for each column in which that matters.

    A column's own dates decide. If they all fit both orders, those of the other columns do.
    """
    evidence = connection.execute(f"""
        select
            column_name,
            min(example) filter (by_day is not null and by_month is null),
            min(example) filter (by_day is null and by_month is not null),
            min(example) filter (by_day != by_month),
            count(by_day) > count(by_month)
        from (select *, {_day("day-first")} as by_day, {_day("month-first")} as by_month from dates)
        group by column_name order by column_name
    """).fetchall()
    is_day_shown = any(day_first for _, day_first, *_ in evidence)
    is_month_shown = any(month_first for _, _, month_first, *_ in evidence)
    remedy = "Say which it is with --time-format day-first or --time-format month-first."
    orders = {}
    for column, day_first, month_first, either, is_mostly_day_first in evidence:
        decisions.questions += _year_questions(connection, column)
        if day_first and month_first:
            decisions.questions.append(
                f"In the column {column!r}, the time {day_first!r} has the day first, but "
                f"{month_first!r} has the month first. {remedy}"
            )
        if day_first or month_first:
            orders[column] = "day-first" if is_mostly_day_first else "month-first"
        elif either:
            orders[column] = "day-first" if is_day_shown else "month-first"
            if is_day_shown == is_month_shown:
                decisions.questions.append(
                    f"The time {either!r} is ambiguous: every date in the column {column!r} fits "
                    f"both day-first and month-first. {remedy}"
                )
    if len(set(orders.values())) == 1:
        decisions.notes.append(f"Dates were read {min(orders.values())}.")
    else:
        decisions.notes += [
            f"Dates in {name!r} were read {order}." for name, order in orders.items()
        ]
    return orders


def _year_questions(connection: DuckDBPyConnection, column: str) -> list[str]:
    """A question if dates such as 24/03/25 make more sense with the year first."""
    doubtful = connection.execute(f"""
        select min(example)
        from (
            select
                example, {_day("year-first")} as by_year,
                coalesce({_day("day-first")}, {_day("month-first")}) as by_day
            from dates where column_name = {literal(column)} and regexp_full_match(plain, '[0-9-]+')
        )
        where by_day is not null
        having count(by_year) = count(*)
            and count(distinct year(by_day)) >= {_LEAST_DOUBTFUL_YEARS}
            and max(by_day) - min(by_day) > {_LEAST_DOUBTFUL_SPREAD} * (max(by_year) - min(by_year))
    """).fetchall()
    return [
        f"The time {example!r} in the column {column!r} may have the year first. Say which it is "
        "with --time-format year-first, day-first or month-first."
        for (example,) in doubtful
    ]


def _day(date_order: str) -> str:
    """SQL for the date `plain` in this order. %Y would also take 25 for the year 25."""
    day = f"cast(try_strptime(plain, {DATE_ORDERS[date_order]}) as date)"
    return f"case when year({day}) >= 1000 then {day} end"
