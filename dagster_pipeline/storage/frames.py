"""Tables as the analyses take them."""

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection


def sorted_frame(connection: DuckDBPyConnection, rows_of: str) -> pd.DataFrame:
    """All that follows `from` in a query, sorted by every column."""
    rows = connection.sql(f"select * from {rows_of} order by all").to_arrow_table()
    # Text goes straight from Arrow to pandas. DuckDB would make a Python object of each cell.
    texts = [field.name for field in rows.schema if field.type == pa.string()]
    frame = rows.select(texts).to_pandas()
    if len(texts) < rows.num_columns:
        others = connection.from_arrow(rows.drop_columns(texts)).df()
        frame = pd.concat([frame, others], axis="columns")
    return frame[rows.column_names]
