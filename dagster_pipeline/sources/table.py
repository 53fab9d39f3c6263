"""What every kind of source is turned into."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from duckdb import DuckDBPyConnection


@dataclass(frozen=True)
class Table:
    """A source whose header has been read, and whose rows have not.

    `scan` yields queries, each to be run before the next is asked for. Together they give every
    row once, as row_number, has_extra_fields and the columns c0, c1, ... in the header's order.
    """

    name: str
    columns: list[str]
    types: list[str]
    scan: Callable[[DuckDBPyConnection], Iterator[str]]
    is_semicolon_separated: bool = False
