"""Loading a source into the raw tables, without Dagster or dbt."""

import csv
import io
from datetime import datetime

import pytest

from dagster_pipeline.engines.duckdb import DuckDBEngine
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.storage.connections import connect


def as_csv(rows, **dialect):
    """The text of a file of these rows. `dialect` goes to `csv.writer`."""
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def load_path(path, raw="events", **flags):
    """Load a source as a run does, and return the rows of the raw table `raw` as dicts."""
    settings = load_settings(flags={"source": path, **flags})
    with connect() as connection:
        DuckDBEngine(connection).load(settings, run_id="test", clock=datetime(2030, 1, 1))
        return connection.sql(f"select * from raw.{raw}").to_arrow_table().to_pylist()


@pytest.fixture
def load(tmp_path):
    """Load text or bytes as a source file, and return the rows of a raw table."""

    def load(content, name="log.csv", **flags):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_path(path, **flags)

    return load
