"""docs/new-analysis.md, followed in a copy of the code."""

import os
import re
import shutil

import duckdb
import pytest

from tests.support.harness import REPOSITORY, command

PACKAGES = ("dagster_pipeline", "python_models", "dbt_project")
FILE_BLOCK = re.compile(r"```\w+\n(?:#|--|//) (\S+/\S+)\n(.*?)```", re.S)
END_OF_REGISTRY = ")\nANALYSIS_NAMES"


def follow_the_page(folder):
    """Write the page's files, and return the names of those that were there before."""
    edited = []
    for name, text in FILE_BLOCK.findall((REPOSITORY / "docs" / "new-analysis.md").read_text()):
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        if path.exists():
            edited.append(name)
            before = path.read_text()
            if END_OF_REGISTRY in before:
                text = before.replace(END_OF_REGISTRY, text + END_OF_REGISTRY)
            else:
                text = before + text
        path.write_text(text)
    return edited


def test_the_example_edits_two_files_and_publishes_its_table(tmp_path):
    for package in PACKAGES:
        left_out = shutil.ignore_patterns("target", "logs")
        shutil.copytree(REPOSITORY / package, tmp_path / package, ignore=left_out)
    assert follow_the_page(tmp_path) == [
        "dagster_pipeline/analyses.py",
        "dagster_pipeline/settings/fields.py",
    ]

    flags = ("--only", "slow", "--slow-days", "2")
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    log = REPOSITORY / "data" / "orders.csv"
    finished = command("run", log, *flags, cwd=tmp_path, env=environment)
    assert finished.returncode == 0, finished.stderr

    with duckdb.connect(tmp_path / "statusflow_out" / "statusflow.duckdb") as published:
        shares = published.sql("select status, share from rpt_slow_shares").fetchall()
        expected = published.sql("""
            select status, (count(*) filter (duration_seconds > 2 * 86400) + 1) / (count(*) + 2)
            from fct_stays where left_at is not null group by status
        """).fetchall()
    assert len(shares) > 5 and dict(shares) == pytest.approx(dict(expected))
    assert "What is often slow" in (tmp_path / "statusflow_out" / "report.html").read_text()
