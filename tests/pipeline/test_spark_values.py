"""Spark reads the same times and weights as DuckDB, and says the same about them."""

from datetime import datetime
from importlib.util import find_spec

import pandas as pd
import pytest

from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from tests.pipeline.test_spark import QUICK_JAVA, SMALL
from tests.support.exports import renamed
from tests.unit.conftest import load_path
from tests.unit.test_detection import history

pytestmark = pytest.mark.skipif(not find_spec("pyspark"), reason="the spark extra is not installed")

ROWS = [
    ("a", "New", "2024-10-27 02:40:00", "$1,234.50"),
    ("a", "Done", "2024-10-27 02:10:00", "1,000"),
    ("b", "New", "10/févr./24 9:00 AM", "INV-1001"),
    ("b", "Work", "25.03.2024 14:05", "7"),
    ("b", "Done", "2025-03-04 09:00:00 America/New_York", "\\N"),
    ("c", "New", "2024-03-25T14:05:00+02:00", None),
    ("d", "New", "soon", "1.5"),
]
COLUMNS = ("event_at", "time_text", "weight", "weight_text")


def test_texts_are_read_as_on_duckdb(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", QUICK_JAVA)
    path = tmp_path / "log.parquet"
    log = pd.DataFrame(ROWS, columns=["id", "to", "logtime", "weight"])
    log.to_parquet(path)
    flags = {"timezone": "Europe/Berlin", "out": tmp_path / "out"}
    expected = sorted(load_path(path, **flags), key=lambda row: row["row_id"])
    expected_notes = load_path(path, raw="source_notes", **flags)
    on_spark = {"engine": "spark", "spark_master": "local[1]", "spark_options": SMALL}
    settings = load_settings(flags={"source": path, **flags, **on_spark})
    with open_engine(settings, is_fresh=True) as engine:
        try:
            engine.load(settings, run_id="test", clock=datetime(2030, 1, 1))
            events = engine.read("raw", "events")
            notes = engine.read("raw", "source_notes")
            monkeypatch.setattr("dagster_pipeline.engines.spark.values.MOST_TEXTS", 2)
            with pytest.raises(InputError, match="'logtime' has more than 2 different texts"):
                engine.load(settings, run_id="test", clock=datetime(2030, 1, 1))
            check_whole_objects_are_drawn(engine, settings, monkeypatch)
        finally:
            engine.spark.stop()
    events = events.sort_values("row_id").astype(object)
    rows = events.where(events.notna(), None).to_dict("records")
    for column in COLUMNS:
        assert [row[column] for row in rows] == [row[column] for row in expected], column
    assert rows[0]["weight"] == 1234.5
    assert set(notes["message"]) == {note["message"] for note in expected_notes}
    assert "Dates were read day-first." in set(notes["message"])


def check_whole_objects_are_drawn(engine, settings, monkeypatch):
    """The first rows hold only one status, and in them only the customer's id repeats."""
    monkeypatch.setattr("dagster_pipeline.sources.detection.sample.SAMPLE_ROWS", 300)
    log = history(600).sort_values("status", kind="stable")
    log = renamed(log, customer_id="customer", order_id="object", status="status", time="time")
    log.astype(str).to_parquet(settings.source[0])
    engine.load(settings, run_id="drawn", clock=datetime(2030, 1, 1))
    assert engine.query(f"select id_name from {engine.name('raw', 'run')}") == [("order_id",)]
