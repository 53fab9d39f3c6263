"""Runs that are refused or stopped, and what may be done in Dagster after them."""

import os
import signal
import subprocess
import sys

import dagster as dg
import duckdb
import pytest

from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.errors import InputError
from dagster_pipeline.orchestration.graph import JOB, definitions_for
from dagster_pipeline.settings.loading import load_settings
from tests.support.harness import COMMAND, REPOSITORY, run

ORDERS = REPOSITORY / "data" / "orders.csv"
MOSTLY_BAD = "id,to,logtime\n" + "".join(
    f"{key},A,2024-01-01\n{key},B,soon\n{key},C,later\n" for key in range(9)
)
PUBLISHING = ["stored_history", "published_database", "report"]


def materialise(settings, selection):
    """As the UI does it. Returns the failed steps' errors."""
    definitions = definitions_for(settings, is_verbose=False)
    job = definitions.resolve_job_def(JOB)
    keys = selection.resolve(definitions.resolve_asset_graph())
    outcome = job.execute_in_process(
        asset_selection=list(keys & job.asset_layer.executable_asset_keys),
        raise_on_error=False,
        run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
    )
    return [event.step_failure_data.error for event in outcome.get_step_failure_events()]


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def test_refused_rows_are_published_by_no_route_and_the_cause_comes_first(tmp_path):
    with pytest.raises(InputError, match="18 of 27 rows cannot be used"):
        run(tmp_path, MOSTLY_BAD, only="flow")
    flags = {"source": tmp_path / "log.csv", "out": tmp_path / "out", "only": "flow"}
    settings = load_settings(flags=flags)
    [error] = materialise(settings, dg.AssetSelection.assets(*PUBLISHING))
    assert "Nothing was published" in error.message
    everything_else = dg.AssetSelection.groups("core", "flow", "runs", "published")
    [error] = materialise(settings, everything_else - dg.AssetSelection.assets("rpt_runs"))
    assert "18 of 27 rows cannot be used" in error.to_string().splitlines()[0]
    assert error.cause is None
    assert files_in(settings.out) == {}


def test_failed_dbt_test_blocks_publishing_until_it_passes(tmp_path):
    settings = run(tmp_path, ORDERS, only="flow").settings
    publishing, before = dg.AssetSelection.assets(*PUBLISHING), files_in(settings.out)
    with open_engine(settings, is_fresh=False) as work:
        work.connection.execute("insert into inferred.noise_rates from inferred.noise_rates")
    assert materialise(settings, dg.AssetSelection.assets("rpt_noise"))
    [error] = materialise(settings, publishing)
    assert "rpt_noise_key" in error.message and files_in(settings.out) == before
    mended = dg.AssetSelection.assets(["inferred", "noise_rates"], "rpt_noise")
    assert materialise(settings, mended | publishing) == []


def test_reloading_in_the_ui_publishes_no_skipped_analysis_of_the_earlier_rows(tmp_path):
    lines = ORDERS.read_text().splitlines(keepends=True)
    run(tmp_path, "".join(lines), actor="actor", only="handoffs")
    results = run(tmp_path, "".join(lines), actor="actor", only="flow")
    assert results.rows("from fct_handoffs") and results.rows("from rpt_actors")

    (tmp_path / "log.csv").write_text("".join(lines[:-1]))
    assert materialise(results.settings, dg.AssetSelection.all()) == []
    assert results.rows("select read_count from rpt_runs") == [(len(lines) - 2,)]
    assert results.rows("from fct_handoffs") == results.rows("from rpt_actors") == []
    assert ("int_handoffs",) not in results.rows("show tables")


def test_skipped_analysis_that_has_lost_a_table_is_not_kept_in_part(tmp_path):
    results = run(tmp_path, ORDERS, actor="actor", only="handoffs")
    with duckdb.connect(results.settings.published_database) as published:
        published.execute("drop view fct_handoffs")
    results = run(tmp_path, ORDERS, actor="actor", only="flow")
    assert results.rows("from fct_handoffs") == results.rows("from rpt_actors") == []


def test_run_that_is_stopped_too_late_says_that_it_has_published(tmp_path):
    script = """if True:
        import signal
        from dagster_pipeline.cli import main
        from dagster_pipeline.orchestration import execution
        execution.remember = lambda settings: signal.raise_signal(signal.SIGTERM)
        main()
    """
    arguments = [sys.executable, "-c", script, "run", ORDERS, "--only", "flow"]
    finished = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert finished.stderr.endswith("Stopped, after the results were published.\n")
    assert "statusflow.duckdb" in files_in(tmp_path / "statusflow_out")


def test_plain_kill_stops_a_scripts_background_run(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "run", ORDERS],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
    ) as process:
        assert any("Counting" in line for line in process.stderr)
        os.killpg(process.pid, signal.SIGTERM)
        assert process.stderr.read().endswith("Stopped.\n")
    out = tmp_path / "statusflow_out"
    assert process.returncode == 1 and files_in(out) == {}
    with dg.DagsterInstance.from_config(str(out / ".statusflow" / "dagster")) as instance:
        assert [stopped.is_finished for stopped in instance.get_runs()] == [True]
