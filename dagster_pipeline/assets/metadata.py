"""What the Dagster UI shows of a table: its columns, its size, its key figures and its first rows."""

import re
from typing import Any

import dagster as dg
from duckdb import DuckDBPyConnection

from dagster_pipeline.dbt.manifest import Node
from dagster_pipeline.engines.protocol import Outline

_PREVIEW_ROWS = 8
_BAR_WIDTH = 20
_LONGEST_CELL = 80
_ASCII_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")


def outline_metadata(outline: Outline, declared: Node | None = None) -> dict[str, Any]:
    """A table's row count and columns, with the descriptions that its YAML gives them."""
    described = declared["columns"] if declared else {}
    columns = [
        dg.TableColumn(name, data_type, described.get(name, {}).get("description") or None)
        for name, data_type in outline.types.items()
    ]
    return {"dagster/column_schema": dg.TableSchema(columns), **size_metadata(outline)}


def size_metadata(outline: Outline) -> dict[str, Any]:
    """The row count alone, for a table whose columns the UI has from its asset's definition."""
    return {} if outline.row_count is None else {"dagster/row_count": outline.row_count}


def content_metadata(connection: DuckDBPyConnection, model: Node) -> dict[str, Any]:
    """The `meta.figures` of a model, which the UI plots from run to run, and a public one's preview."""
    metadata: dict[str, Any] = {}
    table, meta = model["name"], model["config"]["meta"]
    if figures := meta.get("figures"):
        [values] = connection.execute(
            f"select {', '.join(figures.values())} from {table}"
        ).fetchall()
        for name, value in zip(figures, values, strict=True):
            if value is not None:
                metadata[name] = value
    if model.get("access") == "public":
        metadata["preview"] = dg.MetadataValue.md(_preview(connection, table, meta.get("bars")))
    return metadata


def _preview(connection: DuckDBPyConnection, table: str, bars: str | None) -> str:
    """A Markdown table of the first rows, or of the largest by the column `bars`, drawn as bars."""
    query = f"select * from {table}"
    if bars:
        bar = f"bar({bars}, 0, max({bars}) over (), {_BAR_WIDTH})"
        query = f'select {bar} as " ", * from {table} order by {bars} desc'
    result = connection.execute(f"{query} limit {_PREVIEW_ROWS}")
    names = [column[0] for column in result.description]
    lines = [map(_cell, names), ["-"] * len(names), *(map(_cell, row) for row in result.fetchall())]
    return "\n".join(f"|{'|'.join(line)}|" for line in lines)


def as_markdown_text(text: str) -> str:
    """Text on one line, with nothing in it that Markdown would act on."""
    return _ASCII_PUNCTUATION.sub(r"\\\1", " ".join(text.split()))


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = f"{value:.4g}" if isinstance(value, float) else str(value)
    return as_markdown_text(text[:_LONGEST_CELL])
