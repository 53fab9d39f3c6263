"""Times that a source splits into a column of dates and one of clock times."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from duckdb import DuckDBPyConnection

from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.values.texts import as_text
from dagster_pipeline.storage.connections import connect
from dagster_pipeline.storage.spellings import column_key

_JOINER = " + "
_DATE_WORDS = re.compile("date|day|datum|fecha|data|日期|日付")
_CLOCK_WORDS = re.compile("time|uhrzeit|zeit|heure|hora|tijd|时间|時刻|時間")
_CLOCK = r"(?i)\d\d?:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)?"
_ROWS_FOR_CLOCK = 100


def with_joined_times(tables: Sequence[Table]) -> list[Table]:
    """Give the tables a further column for each such pair, such as `Start Date + Start Time`."""
    pairs = [pair for pair in _named_pairs(tables[0].columns) if _holds_clocks(tables[0], pair[1])]
    for date, clock in pairs:
        tables = [_with_joined_column(table, date, clock) for table in tables]
    return list(tables)


def joined_parts(columns: Sequence[str]) -> list[str]:
    """The columns that a joined one stands in for."""
    pairs = [name.split(_JOINER) for name in columns if _JOINER in name]
    return [name for pair in pairs if set(pair) <= set(columns) for name in pair]


def _named_pairs(columns: Sequence[str]) -> list[tuple[str, str]]:
    """Names that are the same but for the word for a date in one, and for a time in the other."""
    dates = {
        _DATE_WORDS.sub("", key): name
        for name in columns
        if _DATE_WORDS.search(key := column_key(name)) and not _CLOCK_WORDS.search(key)
    }
    return [
        (dates[rest], name)
        for name in columns
        if _CLOCK_WORDS.search(key := column_key(name))
        and (rest := _DATE_WORDS.sub("", _CLOCK_WORDS.sub("", key))) in dates
    ]


def _holds_clocks(table: Table, column: str) -> bool:
    clock = _text(table, table.columns.index(column))
    with connect() as connection, table.reading():
        for query in table.scan(connection):
            [(are_most_clocks,)] = connection.execute(f"""
                select 2 * count_if(regexp_full_match({clock}, '{_CLOCK}')) > count({clock})
                from ({query} limit {_ROWS_FOR_CLOCK})
            """).fetchall()
            return bool(are_most_clocks)
    return False


def _with_joined_column(table: Table, date_name: str, clock_name: str) -> Table:
    date_index, clock_index = table.first_match(date_name), table.first_match(clock_name)
    if date_index is None or clock_index is None:
        return table
    # A spreadsheet writes a date as its midnight.
    date = f"regexp_replace({_text(table, date_index)}, '[T ]0?0:00(:00)?$', '')"
    joined = f"{date} || coalesce(' ' || {_text(table, clock_index)}, '')"

    def scan(connection: DuckDBPyConnection) -> Iterator[str]:
        for query in table.scan(connection):
            yield f"select *, {joined} as c{len(table.columns)} from ({query})"

    columns = [*table.columns, date_name + _JOINER + clock_name]
    return replace(table, columns=columns, types=[*table.types, "VARCHAR"], scan=scan)


def _text(table: Table, index: int) -> str:
    return as_text(f"c{index}", table.types[index])
