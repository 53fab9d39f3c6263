"""The speed-ups that rest on private parts of dbt and Dagster.

If one of these fails after an upgrade, mend the module that it names, or hold the version back.
"""

import inspect
import re
from importlib import import_module

import duckdb
import pytest

from tests.support.harness import REPOSITORY

DBT = "dagster_pipeline.dbt.internals"
DAGSTER = "dagster_pipeline.orchestration.internals"


def test_no_other_module_reaches_into_dagster():
    """import-linter does the same for dbt, but cannot tell one part of a library from another."""
    private = re.compile(r"\bdagster(_dbt)?\._|\bdagster_dbt\.\w+ import|\bdg\._")
    files = REPOSITORY.glob("dagster_pipeline/**/*.py")
    reaching = [file.relative_to(REPOSITORY) for file in files if private.search(file.read_text())]
    assert [".".join(file.with_suffix("").parts) for file in reaching] == [DAGSTER]


@pytest.mark.parametrize("module", [DBT, DAGSTER])
def test_private_names_are_still_there(module):
    try:
        import_module(module)
    except ImportError as error:
        pytest.fail(f"An upgrade has moved a name that {module} needs: {error}")


def test_dbt_runs_just_the_selected_node_of_a_stored_manifest(tmp_path, monkeypatch):
    internals = import_module(DBT)
    files = {
        "dbt_project.yml": "{name: trial, profile: trial}",
        "profiles.yml": "trial: {target: t, outputs: {t: {type: duckdb, path: trial.duckdb}}}",
        "models/wanted.sql": "select 1 as one",
        "models/unwanted.sql": "select 2 as two",
    }
    (tmp_path / "models").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    options = ["--no-send-anonymous-usage-stats", "--log-level=none", "--no-partial-parse"]
    packed, text = internals.parse(options)
    assert "materialization_table_duckdb" in text, f"{DBT} has dropped a macro that dbt needs"
    assert "materialization_seed" not in text, f"{DBT} no longer drops the unused macros"

    results = internals.invoke("run", ["model.trial.wanted"], packed, options, suffix="_x")
    assert [(result.name, result.status) for result in results] == [("wanted", "success")], DBT
    # DuckDB refuses another configuration while dbt still holds the file.
    with duckdb.connect("trial.duckdb", read_only=True) as database:
        assert database.sql("from main_x.wanted").fetchall() == [(1,)], DBT


def test_event_log_overrides_only_methods_that_dagster_still_has():
    pooled = import_module(DAGSTER).PooledEventLog
    for name, method in vars(pooled).items():
        if inspect.isfunction(method):
            original = getattr(pooled.__base__, name, None)
            assert original, f"Dagster's event log has lost {name}, which {DAGSTER} overrides"
            assert list(inspect.signature(method).parameters) == list(
                inspect.signature(original).parameters
            ), f"Dagster has changed the parameters of {name}, which {DAGSTER} overrides"


def test_events_of_a_run_are_stored_without_a_new_database_engine_for_each(tmp_path, monkeypatch):
    import dagster as dg
    import sqlalchemy

    from dagster_pipeline.orchestration.instance import dagster_home
    from dagster_pipeline.settings.loading import load_settings

    @dg.asset
    def counted():
        return dg.MaterializeResult(metadata={"dagster/row_count": 7})

    settings = load_settings(flags={"source": "log.csv", "out": tmp_path})
    settings.work_folder.mkdir()
    overrides = import_module(DAGSTER).NO_OUTPUT_CAPTURE
    with dg.DagsterInstance.local_temp(str(dagster_home(settings)), overrides) as instance:
        assert type(instance.compute_log_manager).__name__ == "NoOpComputeLogManager", DAGSTER
        engines, connect = set(), sqlalchemy.Engine.connect

        def watched(engine):
            if "event_log" in str(engine.url):
                engines.add(engine)
            return connect(engine)

        monkeypatch.setattr(sqlalchemy.Engine, "connect", watched)
        dg.materialize([counted], instance=instance)
        event = instance.get_latest_materialization_event(counted.key)
    assert event.asset_materialization.metadata["dagster/row_count"].value == 7
    assert len(engines) == 1, f"Dagster no longer connects through the pool in {DAGSTER}"
