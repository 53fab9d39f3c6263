"""The unit tests in dbt_project's YAML files, each reported under its name."""

from datetime import datetime

import pandas as pd
import pytest

from dagster_pipeline.dbt.runner import parsed_project, run_dbt
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.settings.loading import load_settings
from tests.support.lineage import ancestors

UNIT_TEST_IDS = {test["name"]: key for key, test in parsed_project().manifest["unit_tests"].items()}
LOG = "id,status,time\n1,Open,2024-01-01\n1,Done,2024-01-02\n"


def models_read_by(test_ids):
    """The ids of the models that these tests are given rows of, and of all that those read."""
    parents = parsed_project().manifest["parent_map"]
    tested = [model for test_id in test_ids for model in parents[test_id]]
    return {node_id for node_id in ancestors(tested) if not node_id.startswith("source.")}


@pytest.fixture(scope="module")
def outcomes(request, tmp_path_factory):
    """The outcome of each selected unit test, by name, from one invocation of dbt.

    dbt takes the types of a test's given rows from the real tables. So those are built first,
    from a log of two rows and with every inferred table empty.
    """
    test_ids = [
        UNIT_TEST_IDS[item.callspec.params["name"]]
        for item in request.session.items
        if item.path == request.path
    ]
    folder = tmp_path_factory.mktemp("dbt")
    (folder / "log.csv").write_text(LOG)
    settings = load_settings(flags={"source": folder / "log.csv", "out": folder / "out"})
    options = {"variables": {}, "folder": settings.work_folder, "is_verbose": False}
    with open_engine(settings, is_fresh=True) as engine:
        engine.load(settings, run_id="unit tests", clock=datetime(2024, 6, 1))
        for table in parsed_project().sources("inferred"):
            engine.write(table, parsed_project().inferred_types(table), pd.DataFrame())
        built = run_dbt("build", models_read_by(test_ids), **options)
        assert {model.name: model.message for model in built if model.status == "error"} == {}
        return {outcome.name: outcome for outcome in run_dbt("test", test_ids, **options)}


@pytest.mark.parametrize("name", UNIT_TEST_IDS)
def test_model_gives_the_expected_rows(name, outcomes):
    assert outcomes[name].status == "pass", outcomes[name].message
