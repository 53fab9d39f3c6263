"""Nightly runs under live readers: publishing, history, warnings and crashes."""

import os
import re
import signal
import subprocess
import sys
from datetime import timedelta

import dagster as dg
import duckdb
import pandas as pd
import pytest

from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.errors import InputError
from dagster_pipeline.orchestration.execution import execute
from dagster_pipeline.orchestration.graph import definitions_for
from dagster_pipeline.publishing.release import DATABASE, release
from dagster_pipeline.publishing.summary import summary
from python_models.simulator import demo
from tests.support.harness import COMMAND, REPOSITORY, command, run

SIMULATION = demo(object_count=1200)
FLAGS = {"actor": "actor", "attributes": ("region",), "limits": ("Picking=2 days",)}
HOLDER = "import duckdb, sys; c = duckdb.connect(sys.argv[1], read_only=True); print(flush=True); input()"
POLLER = """
import duckdb, os, sys
seen = set()
print(flush=True)
while not os.path.exists(sys.argv[2]):
    with duckdb.connect(sys.argv[1], read_only=True) as reader:
        [(first,)] = reader.sql("select max(transition_count) from fct_edges").fetchall()
        [(last,)] = reader.sql("select read_count from rpt_runs").fetchall()
    seen.add((first, last))
print(len(seen), len({first - last for first, last in seen}))
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Two runs ten days apart. Between them a user adds a view and starts reading."""
    folder, earlier = tmp_path_factory.mktemp("operations"), SIMULATION.as_of - timedelta(days=10)
    first = run(folder, SIMULATION.log[SIMULATION.log["logtime"] <= earlier], **FLAGS)
    with duckdb.connect(first.settings.published_database) as database:
        database.execute(
            "create table targets as select 7 as days; create view mine as from rpt_runs"
        )
    with reader(HOLDER, first.settings.published_database):
        spoilt = SIMULATION.log.head(400).assign(logtime="soon")
        return run(folder, pd.concat([SIMULATION.log, spoilt]), **FLAGS, parquet=folder / "files")


@pytest.fixture
def copy(results, tmp_path):
    return results.copied_to(tmp_path)


def reader(script, *arguments):
    process = subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    assert process.stdout.readline() == "\n"
    return process


def stored(results):
    with duckdb.connect(results.settings.history_database, read_only=True) as history:
        return history.sql(
            "select (select count(*) from runs), count(*) from forecasts"
        ).fetchall()[0]


def test_users_tables_and_views_survive_a_run(results):
    assert results.rows("select days, rejected_count from targets, mine") == [(7, 400)]


def test_past_forecasts_are_scored_as_the_truth_arrives(results):
    scored = results.frame("select * from rpt_forecast_history where actual_count is not null")
    assert set(scored["horizon_days"]) == {1, 7}
    week = scored.query("horizon_days == 7").set_index("status")
    log = SIMULATION.log[SIMULATION.log["logtime"] <= week["as_of"].iloc[0] + timedelta(days=7)]
    strays = results.frame(
        "select object_id, objects.status from rpt_objects as objects join fct_stays as stays "
        "using (object_id) where left_at is null and stays.status != objects.status and entered_at <= ?",
        log["logtime"].max(),
    )
    latest = log.groupby("id")["to"].last()
    latest[strays["object_id"]] = strays["status"].to_numpy()
    assert week["actual_count"].to_dict() == latest.value_counts().to_dict()
    assert results.value("select count(*) from rpt_run_history") == 2


def test_jump_in_rejected_rows_warns_and_is_a_failed_check_in_the_run_history(results):
    assert "Warning: The percentage of rejected rows jumped from 0 to 5." in summary(
        results.settings
    )
    with dg.DagsterInstance.from_config(str(results.settings.work_folder / "dagster")) as instance:
        runs = instance.get_runs()
        events = instance.all_logs(
            runs[0].run_id, of_type=dg.DagsterEventType.ASSET_CHECK_EVALUATION
        )
    checks = [event.dagster_event.event_specific_data for event in events]
    assert [past.is_success for past in runs] == [True, True]
    assert {(check.check_name, check.severity.value) for check in checks if not check.passed} == {
        ("rejected_rows_are_steady", "WARN"),
        ("source_is_fresh", "WARN"),
    }


def test_lineage_has_every_tables_columns_and_size_and_names_the_source(results):
    graph = definitions_for(results.settings).resolve_asset_graph()
    source, stays = dg.AssetKey("source"), dg.AssetKey("fct_stays")
    tables = [
        key for key in graph.materializable_asset_keys if graph.get(key).group_name != "published"
    ]
    with dg.DagsterInstance.from_config(str(results.settings.work_folder / "dagster")) as instance:
        events = instance.get_latest_materialization_events(tables)
        [observed] = instance.fetch_observations(source, limit=1).records
    shown = {key: events[key].asset_materialization.metadata for key in tables}
    shown[source] = observed.asset_observation.metadata
    unbuilt = {key.path[-1] for key, metadata in shown.items() if "not built" in metadata}
    assert {"int_snapshot_rows", "int_milestone_rows", "recorded_statuses"} <= unbuilt
    shown = {key: metadata for key, metadata in shown.items() if key.path[-1] not in unbuilt}
    models = parsed_project().models().values()
    uncounted = {
        model["name"]
        for model in models
        if model["config"]["materialized"] == "view" and model["access"] != "public"
    }
    sizes = {
        key: metadata["dagster/row_count"].value
        for key, metadata in shown.items()
        if key.path[-1] not in uncounted
    }
    # The UI takes the columns from the latest event, or else from the definition.
    schemas = {
        key: metadata["dagster/column_schema"].schema
        if "dagster/column_schema" in metadata
        else graph.get(key).metadata["dagster/column_schema"]
        for key, metadata in shown.items()
    }
    columns = {key: [column.name for column in schema.columns] for key, schema in schemas.items()}
    assert len(tables) > 100 and all(columns.values())
    assert (sizes[source], columns[source]) == (len(SIMULATION.log) + 400, list(SIMULATION.log))
    published = results.frame("from fct_stays")
    assert (sizes[stays], columns[stays]) == (len(published), list(published))
    assert graph.get(source).metadata["name"] == "log.csv"


def test_example_queries_run(results):
    queries = re.findall(r"```sql\n(.*?)```", (REPOSITORY / "docs" / "bi.md").read_text(), re.S)
    assert len(queries) >= 10
    assert [query for query in queries if not results.rows(query)] == []


def test_parquet_files_equal_the_tables(results):
    file = results.settings.parquet / "rpt_open_objects.parquet"
    assert results.rows("from read_parquet(?) order by all", str(file)) == results.rows(
        "from rpt_open_objects order by all"
    )


def test_second_run_on_the_same_folder_is_refused(results):
    with open_engine(results.settings, is_fresh=False):
        finished = command(
            "run", results.source, "--out", results.settings.out, cwd=results.settings.out
        )
    assert finished.returncode == 1
    assert "Another run is writing to" in finished.stderr


def test_any_asset_can_be_materialised_alone(copy):
    definitions = definitions_for(copy.settings, is_verbose=False)
    job = definitions.resolve_implicit_global_asset_job_def()
    for key in (["inferred", "noise_rates"], ["rpt_noise"], ["raw", "spans"], ["report"]):
        outcome = job.execute_in_process(asset_selection=[dg.AssetKey(key)])
        assert [event.asset_key.path for event in outcome.get_asset_materialization_events()] == [
            key
        ]


def test_polling_reader_sees_no_error_and_no_mix_of_runs(copy, tmp_path):
    poller = reader(POLLER, copy.settings.published_database, tmp_path / "stop")
    try:
        for _ in range(20):
            with open_engine(copy.settings, is_fresh=False) as engine:
                engine.query("update fct_edges set transition_count = transition_count + 1")
                engine.query("update rpt_runs set read_count = read_count + 1")
                release(engine, copy.settings, parsed_project().published_contents(), [DATABASE])
    finally:
        (tmp_path / "stop").touch()
    versions, mixes = map(int, poller.communicate()[0].split())
    assert versions > 10 and mixes == 1


def test_source_that_lost_most_of_its_rows_replaces_nothing(copy):
    before = copy.settings.published_database.read_bytes(), stored(copy)
    whole = copy.source.read_bytes()  # The loss must be in the same place, so the file is shared.
    try:
        SIMULATION.log[:2000].to_csv(copy.source, index=False)
        with pytest.raises(InputError, match="lost most of its rows"):
            execute(copy.settings)
    finally:
        copy.source.write_bytes(whole)
    assert (copy.settings.published_database.read_bytes(), stored(copy)) == before


def test_kill_at_any_stage_leaves_whole_results_and_needs_no_clean_up(copy):
    arguments = [*COMMAND, "run", copy.source, "--out", copy.settings.out, "--only", "flow"]
    for stage in ("Reading", "Counting", "Finding the flow", "Finding stuck", "Publishing"):
        before = stored(copy)
        with subprocess.Popen(
            arguments, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
        ) as process:
            assert any(stage in line for line in process.stderr)
            process.send_signal(signal.SIGKILL)
        assert copy.value("select count(*) from rpt_objects") == 1200
        assert stored(copy) in (before, (before[0] + 1, before[1]))
    assert subprocess.run(arguments, capture_output=True).returncode == 0


def test_full_disk_leaves_whole_results(results, tmp_path):
    mount = ["mount", "-t", "tmpfs", "tmpfs", tmp_path, "-o"]
    if os.geteuid() or subprocess.run([*mount, "size=200m"], capture_output=True).returncode:
        pytest.skip("a small disk cannot be mounted here")
    try:
        on_small_disk = run(tmp_path, results.source, only="flow")
        before = on_small_disk.settings.published_database.read_bytes()
        used = os.statvfs(tmp_path)
        subprocess.run(
            [*mount, f"remount,size={(used.f_blocks - used.f_bfree) * used.f_bsize + 3_000_000}"],
            check=True,
        )
        finished = command(
            "run",
            on_small_disk.source,
            "--out",
            on_small_disk.settings.out,
            "--only",
            "flow",
            cwd=tmp_path,
        )
        assert finished.returncode == 1 and "Traceback" not in finished.stderr
        assert "Error: The disk is full" in finished.stderr
        assert (
            on_small_disk.settings.published_database.read_bytes() == before
            and stored(on_small_disk)[0] >= 1
        )
        subprocess.run([*mount, "remount,size=200m"], check=True)
        execute(on_small_disk.settings)
    finally:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)
