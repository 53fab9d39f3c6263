"""The same log on DuckDB and on real Spark."""

import os
from collections import Counter
from datetime import datetime
from importlib.util import find_spec

import pandas as pd
import pytest

from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.errors import InputError, RunError
from python_models.simulator import demo, with_customers
from tests.support.harness import free_port, run

pytestmark = pytest.mark.skipif(not find_spec("pyspark"), reason="the spark extra is not installed")

AWKWARD = [
    ("chain", None, "Placed", "2025-03-30T01:30:00.250+01:00"),
    ("chain", "Picking", "Packed", "2025-03-30T03:30:00.750+02:00"),
    ("chain", "Placed", "picking ", "2025-03-30 03:30:00.75"),
    ("chain", "Packed", "Packed", "2025-04-02 10:00:00"),
    ("chain", "Packed", "Packed", "2025-04-02 10:00:00"),
    ("gap & é", "Paid", "Picking", "2025-05-01"),
    ("gap & é", "Packed", "Shipped", "2025-05-02"),
    ("support", None, "Paid", "2025-06-01"),
    ("support", None, "Placed", "2025-06-01"),
    (None, None, "Placed", "2025-06-01"),
    ("late", None, "Placed", "2999-01-01"),
    ("unread", None, "Placed", "soon"),
]
FLAGS = {
    "timezone": "Europe/Berlin",
    "actor": "actor",
    "customer": "customer",
    "success": ("Delivered",),
    "system_actors": ("finance",),
    "phases": 2,
    "attributes": ("region",),
    "predictors": ("priority",),
    "limits": ("Picking=2 working days",),
    "paused": ("Backordered",),
    "holidays": ("2025-05-01",),
    "working_hours": "08:00-12:00, 13:00-17:00",
    "active": ("Picking",),
    "spans": {
        "cycle": {"target": "20 days"},
        "dispatch": {
            "from": "Paid",
            "to": "Shipped",
            "target": "40 working hours",
            "targets": {"priority": {"express": "2 days"}},
        },
    },
    "url": "https://shop.example/{id}",
}
# A quick start matters more than speed on so few rows.
SMALL = {
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.constraintPropagation.enabled": "false",
}
# Java's optimising compiler would take two fifths of its CPU time, and never pay that back.
QUICK_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m"


def check_shared_catalog(engine, settings, folder):
    """Another folder's run, a user's table and a run of one analysis leave the rest alone."""
    from dagster_pipeline.engines.spark.catalog import Catalog

    spark, row_count = engine.spark, engine.outline("raw", "events").row_count
    with open_engine(settings.model_copy(update={"out": folder / "other"}), is_fresh=True):
        assert engine.outline("raw", "events").row_count == row_count

    names = ("rpt_runs", "rpt_notes", "rpt_waits")
    tables = [table for table in parsed_project().public_tables() if table.name in names]
    spark.sql("create schema theirs")
    spark.sql("create table theirs.RPT_WAITS using parquet as select 'mine' as process")
    with pytest.raises(InputError, match="rpt_waits that statusflow did not make"):
        Catalog(spark, "theirs").check(tables)

    catalog, skipped = Catalog(spark, "statusflow"), ["forecast", "outcome", "value", "handoffs"]
    before = [Counter(spark.table(catalog.name(name)).collect()) for name in names]
    notes = spark.table(engine.name("rpt_notes"))
    notes.where(~notes.analysis.isin(skipped)).createOrReplaceTempView("flow_notes")
    assert spark.table("flow_notes").count() < notes.count()
    catalog.write(
        tables, lambda name: "flow_notes" if name == "rpt_notes" else engine.name(name), skipped
    )
    assert all(before)
    assert [Counter(spark.table(catalog.name(name)).collect()) for name in names] == before


def test_every_public_table_equals_duckdbs(tmp_path, monkeypatch):
    """STATUSFLOW_TEST_SPARK_MASTER='local-cluster[2,1,1024]' runs it on separate executors."""
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", QUICK_JAVA)
    simulation = demo(object_count=400)
    log = pd.concat(
        [
            with_customers(simulation.log).astype({"logtime": str}),
            pd.DataFrame(AWKWARD, columns=["id", "from", "to", "logtime"]),
        ]
    )
    log.sample(frac=1, random_state=0).to_parquet(tmp_path / "log.parquet", index=False)
    simulation.schema.to_csv(tmp_path / "schema.csv", index=False)
    flags = FLAGS | {"schema": tmp_path / "schema.csv"}
    master = os.environ.get("STATUSFLOW_TEST_SPARK_MASTER", "local[2]")
    ours = run(tmp_path / "duckdb", tmp_path / "log.parquet", **flags)
    theirs = run(
        tmp_path / "spark",
        tmp_path / "log.parquet",
        **flags,
        engine="spark",
        spark_master=master,
        spark_options=SMALL,
    )

    from pyspark.sql import SparkSession

    spark = SparkSession.getActiveSession()
    tables = [table.name for table in parsed_project().public_tables()]
    assert (
        sorted(row.tableName for row in spark.sql("show tables in statusflow").collect()) == tables
    )
    assert spark.table("statusflow.fct_stays").count() == ours.value(
        "select count(*) from fct_stays"
    )
    # A catalog table gives the same raw rows as its file.
    columns = "row_hash, object_id, from_status, status, event_at, weight, actor, attribute_1"
    spark.read.parquet(str(tmp_path / "log.parquet")).write.saveAsTable("default.orders")
    settings = theirs.settings.model_copy(update={"source": (), "table": "default.orders"})
    with open_engine(settings, is_fresh=False) as engine:
        query = f"select {columns} from {engine.name('raw', 'events')}"
        from_file = engine.query(query)
        check_shared_catalog(engine, settings, tmp_path)
        engine.load(settings, run_id="catalog", clock=datetime(2030, 1, 1))
        assert Counter(engine.query(query)) == Counter(from_file)
        # It is known as the same log, too.
        assert engine.query(f"select source_key from {engine.name('raw', 'run')}") == [
            (theirs.value("select run_id from rpt_runs"),)
        ]
    spark.stop()
    # At this size the digest holds every row of the catalog's tables.
    for name in tables:
        left_out = "exclude (run_id, started_at, fingerprint)" if name == "rpt_runs" else ""
        one, other = (
            results.frame(f"select * {left_out} from {name} order by all")
            for results in (ours, theirs)
        )
        pd.testing.assert_frame_equal(one, other, obj=name, rtol=1e-6)


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("log.csv", {}, "is not Parquet"),
        ("*.parquet", {}, "does not exist"),
        ("log.csv", {"spark_master": "cluster"}, "--spark-master is none of"),
    ],
)
def test_wrong_input_is_refused_before_spark_starts(tmp_path, name, flags, message):
    (tmp_path / "log.csv").write_text("id,to,logtime")
    with pytest.raises(InputError, match=message):
        run(tmp_path, tmp_path / name, engine="spark", **flags)


def test_missing_java_and_unreachable_cluster_are_named(tmp_path, monkeypatch):
    with pytest.raises(RunError, match="cannot be reached"):
        run(tmp_path, tmp_path, engine="spark", spark_master=f"spark://127.0.0.1:{free_port()}")
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(InputError, match="needs Java"):
        run(tmp_path, tmp_path, engine="spark")
