"""The cache of what dbt has made, and running its SQL without it."""

import re

import pytest

from dagster_pipeline.dbt import cache
from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.dbt.statements import run_node
from dagster_pipeline.storage.connections import connect


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "statusflow"


def test_value_is_made_once_for_each_key_and_again_if_its_file_is_damaged(folder):
    assert [cache.cached("a", lambda: 1), cache.cached("a", lambda: 2)] == [1, 1]
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-2])
    assert [cache.cached("a", lambda: 3), cache.cached("b", lambda: 4)] == [3, 4]


def test_cache_does_not_grow_without_end(folder, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_FILES", 3)
    for key in "abcde":
        cache.cached(key, str)
    assert len(list(folder.iterdir())) == 3


def test_no_model_depends_on_more_than_its_vars():
    """Its compiled SQL is used again, by runs on other data and at other times."""
    project = parsed_project()
    macros = [
        macro["macro_sql"]
        for macro in project.manifest["macros"].values()
        if macro["package_name"] == "statusflow"
        and not macro["original_file_path"].endswith("package.sql")
    ]
    texts = [*macros, *(node["raw_code"] for node in project.manifest["nodes"].values())]
    unsteady = r"run_query|statement\(|env_var|run_started_at|invocation_id|adapter\.(?!dispatch)"
    assert [text for text in texts if re.search(unsteady, text)] == []


def test_hooks_and_other_materializations_are_not_used():
    """dbt would act on them, and a run on DuckDB would not."""
    for name, model in parsed_project().models().items():
        config = model["config"]
        assert config["materialized"] in ("table", "view", "ephemeral", "snapshot"), name
        assert not config["pre-hook"] and not config["post-hook"], name


def test_model_that_breaks_its_contract_fails():
    model = parsed_project().models()["fct_unseen_edges"]
    with connect() as connection:
        connection.execute("attach ':memory:' as results")
        result = run_node(connection, model, "select 1 as process, 2 as extra")
    assert result.status == "error"
    assert "process is integer in its SQL, and varchar in its YAML" in result.message
    assert "extra is integer in its SQL, and missing in its YAML" in result.message


@pytest.mark.parametrize(
    ("name", "row_count", "status"),
    [("rpt_runs_key", 0, "pass"), ("rpt_runs_key", 2, "fail"), ("source_is_fresh", 1, "warn")],
)
def test_check_goes_by_its_failing_rows_and_severity(name, row_count, status):
    with connect() as connection:
        result = run_node(connection, parsed_project().tests()[name], f"from range({row_count})")
    assert (result.status, result.failing_row_count) == (status, row_count)
