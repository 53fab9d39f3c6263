"""Small tables of text, which is how users' words reach SQL on either engine."""

from collections.abc import Sequence

import pyarrow as pa


def table_of_texts(rows: Sequence[Sequence[str | None]], *names: str) -> pa.Table:
    """The rows under these column names. Each column is text, even if there are no rows."""
    schema = pa.schema([(name, pa.string()) for name in names])
    return pa.Table.from_pylist([dict(zip(names, row, strict=True)) for row in rows], schema)
