"""The systems' special rows, from the export to the stays, and on both engines."""

import io
from collections import Counter
from datetime import datetime
from importlib.util import find_spec

import pandas as pd
import pytest

from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.settings.loading import load_settings
from tests.pipeline.test_spark import QUICK_JAVA, SMALL
from tests.support import system_exports as exports
from tests.support.harness import run

SETTLED_COLUMNS = """
    row_number, process, object_id, from_status, status, order_text, is_deleted,
    cast(event_at as string), cast(end_at as string)
"""


def test_salesforce_objects_start_when_created_and_leave_when_binned(tmp_path):
    results = run(tmp_path, exports.SALESFORCE, only="flow")
    assert results.rows("""
        select object_id, status, day(entered_at), day(left_at), end_reason
        from fct_stays order by object_id, step
    """) == [
        ("binned", "New", 1, 4, "moved"),
        ("binned", "Working", 4, 4, "deleted"),
        ("binned unmoved", "New", 1, 1, "deleted"),
        ("moved", "New", 1, 3, "moved"),
        ("moved", "Working", 3, 6, "moved"),
        ("moved", "Closed", 6, None, None),
        ("tied", "New", 1, 5, "moved"),
        ("tied", "Working", 5, 5, "moved"),
        ("tied", "Closed", 5, None, None),
        ("unmoved", "New", 1, None, None),
    ]
    assert results.rows("select read_count, used_count, filtered_count from rpt_runs") == [
        (13, 10, 3)
    ]


@pytest.mark.skipif(not find_spec("pyspark"), reason="the spark extra is not installed")
def test_spark_settles_the_rows_as_duckdb_does(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", QUICK_JAVA)
    (tmp_path / "choices.csv").write_text(exports.SYS_CHOICE)
    (tmp_path / "stages.csv").write_text(exports.STAGES)
    sources = [
        (exports.SALESFORCE, {}),
        (exports.SALESFORCE, {"where": ["Field=Owner"]}),
        (exports.SERVICENOW, {"lookup": tmp_path / "choices.csv"}),
        (exports.METRICS, {}),
        (exports.HUBSPOT, {"lookup": tmp_path / "stages.csv"}),
        (exports.FIVETRAN_HISTORY, {}),
    ]
    on_spark = {"engine": "spark", "spark_master": "local[1]", "spark_options": SMALL}
    for number, (text, flags) in enumerate(sources):
        path = tmp_path / f"{number}.parquet"
        pd.read_csv(io.StringIO(text), dtype=str).to_parquet(path)
        ours = loaded(source=path, out=tmp_path / "duckdb", **flags)
        assert ours == loaded(source=path, out=tmp_path / "spark", **flags, **on_spark)

    from pyspark.sql import SparkSession

    SparkSession.getActiveSession().stop()


def loaded(**flags):
    settings = load_settings(flags=flags)
    with open_engine(settings, is_fresh=True) as engine:
        engine.load(settings, run_id="test", clock=datetime(2030, 1, 1))
        columns_by_table = {
            "events": SETTLED_COLUMNS,
            "run": "source_row_count, filtered_count, has_process, has_undated_deletes",
            "status_mapping": "*",
        }
        return [
            Counter(engine.query(f"select {columns} from {engine.name('raw', table)}"))
            for table, columns in columns_by_table.items()
        ]
