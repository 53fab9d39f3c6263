import csv
import io
from datetime import datetime

import pytest

from dagster_pipeline.engines.raw_tables import load_raw
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.inputs import open_inputs
from dagster_pipeline.storage.connections import connect


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def load_path(path, raw="events", **flags):
    settings = load_settings(flags={"source": path, **flags})
    with connect() as connection:
        load_raw(connection, open_inputs(settings), run_id="test", clock=datetime(2030, 1, 1))
        return connection.sql(f"select * from raw.{raw}").to_arrow_table().to_pylist()


@pytest.fixture
def load(tmp_path):
    """Load text or bytes as a source file, and return the rows of a raw table."""

    def load(content, name="log.csv", **flags):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_path(path, **flags)

    return load
