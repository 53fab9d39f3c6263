"""The registry of analyses, and what someone who adds one is told of a slip."""

import inspect
from copy import deepcopy
from dataclasses import replace

import pytest

from dagster_pipeline.analyses import ANALYSES, with_prerequisites
from dagster_pipeline.assets.wiring import check_wiring
from dagster_pipeline.dbt.manifest import group_of
from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.errors import RunError
from python_models.flow.analysis import drift
from python_models.handoffs import analysis as handoffs


def test_analysis_brings_all_that_it_builds_on():
    assert with_prerequisites(["value"]) == {"value", "outcome", "forecast", "flow"}
    assert with_prerequisites(["handoffs"]) == {"handoffs", "flow"}


def test_every_step_is_wired_to_things_that_exist():
    check_wiring(parsed_project())
    for step in (step for analysis in ANALYSES for step in analysis.steps()):
        assert {*step.reads, *step.settings} == set(inspect.signature(step.compute).parameters)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"reads": {"edges": "fct_egdes"}}, "nothing makes. Did you mean 'fct_edges'"),
        ({"reads": {"roles": "status_roles"}}, "Did you mean 'inferred.status_roles'"),
        ({"reads": {"outlooks": "inferred.cell_outlooks"}}, "must name forecast in builds_on"),
        ({"reads": {"spans": "stg_spans"}}, "is ephemeral"),
        ({"compute": drift}, "has the name of one in python_models.flow.analysis"),
        ({"writes": ("undeclared",)}, "writes undeclared, which no dbt YAML declares"),
        ({"settings": ("treshold",)}, "not a setting. Did you mean 'threshold'"),
    ],
)
def test_slip_in_a_step_is_named(monkeypatch, slip, message):
    monkeypatch.setattr(handoffs, "STEPS", (replace(handoffs.STEPS[0], **slip),))
    with pytest.raises(RunError, match=message):
        check_wiring(parsed_project())


def test_var_that_dbt_is_not_given_and_type_that_tools_cannot_read_are_named():
    project = deepcopy(parsed_project())
    model = project.models()["rpt_noise"]
    model["raw_code"] += "limit {{ var('grid_size', 500) }}"
    model["columns"]["process"]["data_type"] = "hugeint"
    with pytest.raises(RunError, match=r"var grid_size.*Use\.DBT_VAR(.|\n)*process the data_type"):
        check_wiring(project)


def test_model_outside_the_registry_is_named():
    with pytest.raises(RunError, match=r"rpt_toy has the group toy.*analyses\.py"):
        group_of({"name": "rpt_toy", "config": {"group": "toy"}})
