"""What the Dagster UI shows of a table: its size, its key figures and its first rows."""

import re
from collections.abc import Mapping
from typing import Any

import dagster as dg
from duckdb import DuckDBPyConnection

_PREVIEW_ROWS = 8
_BAR_WIDTH = 20


def table_metadata(connection: DuckDBPyConnection, node: Mapping[str, Any]) -> dict[str, Any]:
    """A model's `meta` may name `figures`, which the UI plots from run to run, and a `bars` column."""
    table, meta = f"{node['schema']}.{node['name']}", node["config"]["meta"]
    is_public = node.get("access") == "public"
    if node["config"]["materialized"] == "view" and not is_public:
        return {}  # Counting would run the view.
    figures = {"dagster/row_count": "count(*)"} | meta.get("figures", {})
    [values] = connection.execute(f"select {', '.join(figures.values())} from {table}").fetchall()
    metadata = {
        name: value for name, value in zip(figures, values, strict=True) if value is not None
    }
    if is_public:
        bars = meta.get("bars")
        drawn = f'bar({bars}, 0, max({bars}) over (), {_BAR_WIDTH}) as " ", ' if bars else ""
        order = f"order by {bars} desc" if bars else ""
        result = connection.execute(f"select {drawn} * from {table} {order} limit {_PREVIEW_ROWS}")
        names = [column[0] for column in result.description]
        lines = [
            map(_cell, names),
            ["-"] * len(names),
            *(map(_cell, row) for row in result.fetchall()),
        ]
        metadata["preview"] = dg.MetadataValue.md(
            "\n".join(f"|{'|'.join(line)}|" for line in lines)
        )
    return metadata


def _cell(value: object) -> str:
    text = "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text[:80].split()))
