"""Reading a column of amounts, with either decimal mark."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.values.currencies import is_currency
from dagster_pipeline.storage.quoting import literal
from dagster_pipeline.storage.spellings import narrowed

_NUMERIC_TYPES = ("INT", "DOUBLE", "FLOAT", "DECIMAL")
# What stands before the digits, the digits with their marks, and what follows. The full stop in
# `Rs.500` is no decimal mark, and the dash in `500,-` is no minus.
_AMOUNT = r"^((?:\D*\pL\.)?\D*?)([.,]?\d(?:.*\d)?[.,]??)(?:[.,][-\x{2013}]+)?([^\d.,]\D*)?$"
_SIGNS_AND_SPACES = r"[()+\x{2212}\s\p{Z}-]"
_ID = r"[A-Z]+-\d+"  # CAD-1001 is a ticket, though CAD is a currency.
_POINTED = re.compile(r"-?\d+\.(\d{1,2}|\d{4,})", re.ASCII)


@dataclass(frozen=True)
class NumberFormat:
    """What is known of a source's amounts before they are read.

    Attributes:
        decimal_mark: "." or ",". If it is None, all the column's values decide it together.
        may_be_comma: The file is of a kind that decimal commas come in, so even 1.234 is in doubt.
        pointed_example: One of the first amounts, if it can only have a decimal point, as 4.50.
    """

    decimal_mark: str | None
    may_be_comma: bool
    pointed_example: str | None = None


def pointed_example(texts: Iterable[str]) -> str | None:
    """The first of these amounts whose point cannot separate thousands."""
    return next(filter(_POINTED.fullmatch, texts), None)


def number_at_once(cell: str, cell_type: str, number_format: NumberFormat) -> str:
    """SQL for amounts that need no look at the rest of the column: typed ones and plain digits."""
    if any(name in cell_type for name in _NUMERIC_TYPES):
        return f"try_cast({cell} as double)"
    text, plain = f"cast({cell} as varchar)", r"-?\d+"
    if number_format.decimal_mark == "." or number_format.pointed_example:
        plain += r"(\.\d+)?"
    return f"case when regexp_full_match({text}, '{plain}') then try_cast({text} as double) end"


def read_numbers(
    connection: DuckDBPyConnection, texts: str, number_format: NumberFormat, column_name: str
) -> list[str]:
    """Make the temporary table read_numbers(text, value) for a query of distinct `text`s.

    Currency signs and codes are dropped, and a minus or brackets make an amount negative. A text
    with any other letters has a null value, or no row. Returns a note if the currencies differ.
    """
    if example := number_format.pointed_example:  # It was read at once, but must have its say.
        texts = f"select text from ({texts}) union select {literal(example)}"
    connection.execute(rf"""
        create or replace temp table amounts as
        select
            text,
            if(regexp_matches(piece.before || piece.after, '\(.*\)|[-\x{{2212}}]'), -1, 1) as sign,
            regexp_replace(piece.digits, '[\p{{Z}}''\x{{2019}}]', '', 'g') as digits,
            regexp_replace(piece.before || piece.after, '{_SIGNS_AND_SPACES}', '', 'g') as unit
        from (
            select text, case
                when regexp_full_match(text, '[\d.,]+')  -- The commonest, and quicker so.
                    then {{'before': '', 'digits': text, 'after': ''}}
                else regexp_extract({narrowed("text")}, '{_AMOUNT}', ['before', 'digits', 'after'])
            end as piece
            from ({texts}) where not regexp_full_match(text, '{_ID}')
        )
    """)
    units = connection.execute("select distinct unit from amounts where unit != ''").fetchall()
    currencies = sorted(unit for (unit,) in units if is_currency(unit))
    connection.execute(f"""
        create or replace temp table number_readings as
        select text, {_reading(".", ",")} as by_point, {_reading(",", ".")} as by_comma
        from amounts where unit in ({", ".join(map(literal, ["", *currencies]))});
        drop table amounts
    """)
    mark = number_format.decimal_mark or _decimal_mark(connection, number_format, column_name)
    connection.execute(f"""
        create or replace temp table read_numbers as
        select text, {"by_point" if mark == "." else "by_comma"} as value from number_readings;
        drop table number_readings
    """)
    if len(currencies) < 2:
        return []
    return [
        f"The weights in the column {column_name!r} are marked {' and '.join(currencies)}. "
        "They are added up as they stand, with no exchange rate."
    ]


def _reading(decimal: str, thousands: str) -> str:
    """SQL for the amount if it is written with these marks. Groups of two digits are India's."""
    grouped = rf"[1-9]\d{{0,2}}([{thousands}]\d{{2,3}})*[{thousands}]\d{{3}}"
    pattern = rf"({grouped}|\d*)([{decimal}]\d*)?([eE][+-]?\d+)?"
    plain = f"replace(replace(digits, {literal(thousands)}, ''), {literal(decimal)}, '.')"
    return (
        f"case when regexp_full_match(digits, '{pattern}') "
        f"then sign * try_cast({plain} as double) end"
    )


def _decimal_mark(
    connection: DuckDBPyConnection, number_format: NumberFormat, column_name: str
) -> str:
    """The mark that some amount needs and none rules out. Where it makes no difference, a point."""
    [(by_point, by_comma, either, either_with_comma)] = connection.execute("""
        select
            min(text) filter (by_point is not null and by_comma is null),
            min(text) filter (by_point is null and by_comma is not null),
            min(text) filter (by_point != by_comma),
            min(text) filter (by_point != by_comma and contains(text, ','))
        from number_readings
    """).fetchall()
    remedy = "Name the decimal mark with --decimal . or --decimal ,"
    if by_point and by_comma:
        raise InputError(
            f"The weights {by_point!r} and {by_comma!r} in the column {column_name!r} disagree. {remedy}"
        )
    doubtful = either if number_format.may_be_comma else either_with_comma
    if doubtful and not (by_point or by_comma):
        raise InputError(
            f"The weight {doubtful!r} in the column {column_name!r} is ambiguous. {remedy}"
        )
    return "," if by_comma else "."
