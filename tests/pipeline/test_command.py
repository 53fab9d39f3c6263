import os
import re
import subprocess
import sys

import pytest

from tests.support.harness import REPOSITORY, command

# Python starts up with this, and so reports any attempt to leave the process.
NETWORK_WATCH = """
import sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        print("NETWORK", event, arguments, file=sys.__stderr__)
sys.addaudithook(watch)
"""

OWN_DBT_PROJECT = {
    "DBT_EMPTY": "true",
    "DBT_WARN_ERROR": "true",
    "DBT_ENGINE_FULL_REFRESH": "true",
    "DBT_EXCLUDE_RESOURCE_TYPES": "snapshot test",
    "DBT_DEFER": "true",
    "DBT_STATE": "missing",
    "DBT_INDIRECT_SELECTION": "empty",
    "DBT_STORE_FAILURES": "true",
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    (folder / "sitecustomize.py").write_text(NETWORK_WATCH)
    environment = os.environ | {"PYTHONPATH": str(folder), "TZ": "Asia/Tokyo"}
    environment |= OWN_DBT_PROJECT | {"XDG_CACHE_HOME": str(folder / "cache")}
    return folder, command("demo", cwd=folder, env=environment)


def test_demo_shows_stages_then_a_summary_and_nothing_else(demo):
    _, finished = demo
    assert finished.returncode == 0, finished.stderr
    assert "Placed > Paid" in finished.stdout
    assert "statusflow.duckdb" in finished.stdout
    stages = re.findall(r"^ *[\d.]+ s  (\w.*)", finished.stderr, re.MULTILINE)
    assert stages[-1] == "Publishing" and len(set(stages)) == len(stages)
    assert all(" s  " in line for line in finished.stderr.splitlines())


def test_run_makes_no_connection(demo):
    assert "NETWORK" not in demo[1].stderr


def test_mostly_rejected_log_fails_and_leaves_earlier_results(demo):
    folder, _ = demo
    published = folder / "statusflow_demo" / "statusflow.duckdb"
    before = published.read_bytes()
    (folder / "bad.csv").write_text("id,to,logtime\n1,A,2024-01-01\n1,B,soon\n1,C,later\n")
    finished = command("run", "bad.csv", "--out", published.parent, cwd=folder)
    assert finished.returncode == 2
    assert "2 of 3 rows cannot be used" in finished.stderr
    assert "row 3 ('soon'" in finished.stderr
    assert "Traceback" not in finished.stderr
    assert published.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "does not exist"),
        ([os.devnull], "is not a file"),
        ([], "Name a source"),
        ([REPOSITORY / "data" / "noisy.csv", "--out", "why?"], "without '?'"),
        (
            [REPOSITORY / "data" / "noisy.csv", "--time", "logtme"],
            "Did you mean 'logtime'?\nColumns found: id, from, to, logtime, weight",
        ),
        ([REPOSITORY / "data" / "noisy.csv", "--schema", "missing.csv"], "does not exist"),
    ],
)
def test_wrong_input_exits_2_before_the_slow_imports(tmp_path, arguments, message):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    finished = command("run", *arguments, cwd=tmp_path, env=environment)
    assert finished.returncode == 2
    assert message in finished.stderr
    assert " dagster\n" not in finished.stderr
    assert not list(tmp_path.iterdir())


def test_demo_replaces_no_file_of_the_users(tmp_path):
    (tmp_path / "demo_orders.csv").write_text("mine")
    assert command("demo", "--out", ".", cwd=tmp_path).returncode == 2
    assert (tmp_path / "demo_orders.csv").read_text() == "mine"


def test_help_imports_nothing_heavy():
    probe = "import sys, dagster_pipeline.cli; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"dagster", "dbt", "duckdb", "numpy", "pandas", "scipy"} & set(imported)
