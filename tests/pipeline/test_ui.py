"""The real Dagster UI and daemon, started by `statusflow ui`."""

import shutil
import signal
import subprocess
import time
from datetime import UTC, datetime, timedelta

import dagster as dg
import pytest
import requests
from playwright.sync_api import expect

from dagster_pipeline.definitions import build_definitions
from dagster_pipeline.orchestration.automation import FROM_COMMAND_LINE, sensors
from dagster_pipeline.settings.loading import load_settings
from tests.support.browser import chromium
from tests.support.harness import COMMAND, REPOSITORY, Results, free_port

RUNS = "{runsOrError {... on Runs {results {status tags {key}}}}}"


def ask(address, query):
    try:
        return requests.post(f"{address}/graphql", json={"query": query}).json()["data"]
    except requests.ConnectionError:
        return None


def wait_for(answer):
    deadline = time.monotonic() + 360
    while not (found := answer()):
        assert time.monotonic() < deadline
        time.sleep(2)
    return found


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("ui"), free_port()
    soon = datetime.now(UTC) + timedelta(seconds=130)
    # Twice, in case a slow machine starts the daemon too late for the first.
    cron = f"{soon.minute},{(soon.minute + 3) % 60} * * * *"
    (folder / "statusflow.yml").write_text(
        f"source: log.csv\nonly: flow\nschedule: '{cron}'\nwatch: true\nwatch_seconds: 2\n"
    )
    process = subprocess.Popen([*COMMAND, "ui", "--port", str(port)], cwd=folder)
    try:
        wait_for(lambda: ask(f"http://127.0.0.1:{port}", RUNS))
        # A killed run must not block the queue for those that follow.
        arguments = [*COMMAND, "run", REPOSITORY / "data" / "noisy.csv"]
        with subprocess.Popen(arguments, cwd=folder, stderr=subprocess.PIPE, text=True) as killed:
            assert any("Counting" in line for line in killed.stderr)
            killed.kill()
        shutil.copy(REPOSITORY / "data" / "orders.csv", folder / "log.csv")
        yield f"http://127.0.0.1:{port}", Results(load_settings(folder / "statusflow.yml"))
    finally:
        process.send_signal(signal.SIGINT)
        assert process.wait(90) == 0
    assert ask(f"http://127.0.0.1:{port}", RUNS) is None


def has_succeeded(address, tag):
    runs = ask(address, RUNS)["runsOrError"]["results"]
    runs = [run for run in runs if {"key": FROM_COMMAND_LINE} not in run["tags"]]
    assert "FAILURE" not in [run["status"] for run in runs]
    return any(run["status"] == "SUCCESS" and {"key": tag} in run["tags"] for run in runs)


def test_sensor_launches_a_real_run_as_of_the_clock_after_a_killed_one(server):
    address, results = server
    wait_for(lambda: has_succeeded(address, "dagster/sensor_name"))
    assert results.settings.report.exists()
    assert results.value("select as_of = started_at from rpt_runs")


def test_browser_sees_the_lineage(server, tmp_path):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1500, "height": 900})
        page.route(lambda url: not url.startswith(server[0]), lambda route: route.abort())
        page.goto(f"{server[0]}/assets/rpt_flow_edges?view=lineage&lineageScope=neighbors")
        for name in ("flow_edges", "published_database"):
            page.get_by_text(name, exact=True).first.wait_for(state="attached", timeout=90_000)
        expect(page.get_by_text("Loading…")).to_have_count(0, timeout=90_000)
        page.screenshot(path=tmp_path / "lineage.png")


def test_schedule_launches_a_real_run_as_of_the_clock(server):
    address, results = server
    wait_for(lambda: has_succeeded(address, "dagster/schedule_name"))
    assert results.value("select as_of = started_at from rpt_runs")


def test_reloading_reads_the_settings_file_again(server):
    address, results = server
    assets = "{assetNodes {assetKey {path}}}"
    exported = {"assetKey": {"path": ["published_parquet"]}}
    assert exported not in ask(address, assets)["assetNodes"]
    (results.source.parent / "statusflow.yml").write_text("source: log.csv\nparquet: files\n")
    location = 'repositoryLocationName: "dagster_pipeline.code_location"'
    ask(address, f"mutation {{reloadRepositoryLocation({location}) {{__typename}}}}")
    assert exported in ask(address, assets)["assetNodes"]


def test_sensor_fails_while_the_source_is_missing(tmp_path):
    settings = load_settings(flags={"source": tmp_path / "log.csv", "watch": True})
    [sensor] = sensors(settings, "statusflow")
    with pytest.raises(dg.Failure, match=r"log\.csv does not exist"):
        sensor(dg.build_sensor_context())


def test_definitions_join_a_teams_own_and_the_lineage_is_unbroken(tmp_path):
    @dg.asset(deps=["published_database"])
    def dashboard(): ...

    (tmp_path / "statusflow.yml").write_text("source: log.csv")
    ours = build_definitions(tmp_path / "statusflow.yml")
    graph = dg.Definitions.merge(ours, dg.Definitions(assets=[dashboard])).resolve_asset_graph()
    below = dg.AssetSelection.assets("source").downstream().resolve(graph)
    above = dg.AssetSelection.assets("report", "dashboard").upstream().resolve(graph)
    assert below == above | {dg.AssetKey("source")} == graph.get_all_asset_keys()
    assert all(graph.get(key).description for key in below - {dashboard.key})
