"""dbt_project installed as a package in a second project."""

import subprocess
import sys
from pathlib import Path

import duckdb
import yaml

from dagster_pipeline.dbt.runner import PROJECT_FOLDER
from tests.support import exports

# The tables that need no Python. Any other, such as a new analysis's, is off in a package.
COUNTED_TABLES = {
    "fct_edges",
    "fct_events",
    "fct_period_transitions",
    "fct_rejected_rows",
    "fct_stays",
    "fct_transitions",
    "fct_unseen_edges",
    "fct_variants",
    "rpt_runs",
}


def test_second_project_gets_transitions_from_its_own_table(tmp_path):
    variables = {
        "statusflow_table": "audit",
        "statusflow_id": "ticket",
        "statusflow_status": "state",
        "statusflow_time": "changed",
    }
    files = {
        "dbt_project.yml": {
            "name": "theirs",
            "profile": "theirs",
            "vars": {"statusflow": variables},
        },
        "profiles.yml": {
            "theirs": {
                "target": "dev",
                "outputs": {"dev": {"type": "duckdb", "path": "own.duckdb"}},
            }
        },
        "packages.yml": {"packages": [{"local": str(PROJECT_FOLDER)}]},
    }
    for name, content in files.items():
        (tmp_path / name).write_text(yaml.safe_dump(content))
    (tmp_path / "seeds").mkdir()
    exports.renamed(exports.LOG, ticket="id", state="to", changed="logtime").to_csv(
        tmp_path / "seeds" / "audit.csv", index=False
    )
    for step in ("deps", "build"):
        finished = subprocess.run(
            [Path(sys.executable).with_name("dbt"), "--no-send-anonymous-usage-stats", step],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert finished.returncode == 0, finished.stdout
    with duckdb.connect(tmp_path / "own.duckdb") as database:
        edges = database.sql(
            "select from_status, to_status, transition_count from fct_edges order by all"
        ).fetchall()
        assert database.sql(
            "select comment from duckdb_tables() where table_name = 'fct_edges'"
        ).fetchall()[0][0]
        tables = {name for (name,) in database.sql("show tables").fetchall()}
    assert {name for name in tables if not name.startswith("int_")} == {"audit", *COUNTED_TABLES}
    assert edges == [
        (*edge, count) for edge, count in exports.LOG.groupby(["from", "to"]).size().items()
    ]
