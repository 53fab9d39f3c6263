"""Which models may read which, and what every model states of itself."""

from pathlib import Path

import pytest

from dagster_pipeline.dbt.manifest import CORE_GROUP, RUNS_GROUP
from dagster_pipeline.dbt.runner import parsed_project

PREFIXES = {
    "staging": ("stg_",),
    "intermediate": ("int_",),
    "marts": ("fct_",),
    "reporting": ("rpt_", "hist_"),
}


@pytest.fixture(scope="module")
def models():
    return parsed_project().models()


@pytest.fixture(scope="module")
def reads(models):
    """Pairs of a model and a table that it reads. A source is named as `raw.events` is."""
    return {
        (name, node_id.split(".", 2)[2])
        for name, model in models.items()
        for node_id in model["depends_on"]["nodes"]
    }


def test_each_raw_table_is_read_by_its_staging_model_alone(reads):
    raw_reads = {(model, table) for model, table in reads if table.startswith("raw.")}
    assert raw_reads == {(f"stg_{name}", f"raw.{name}") for name in parsed_project().sources("raw")}


def test_staging_reads_only_raw_tables(reads):
    tables = {table for model, table in reads if model.startswith("stg_")}
    assert tables == {f"raw.{name}" for name in parsed_project().sources("raw")}


def test_intermediate_models_read_no_mart_or_report(reads):
    later_prefixes = PREFIXES["marts"] + PREFIXES["reporting"]
    readers = {model for model, table in reads if table.startswith(later_prefixes)}
    assert readers
    assert {model for model in readers if not model.startswith(later_prefixes)} == set()


def test_prefix_of_a_model_is_that_of_its_layer(models):
    misplaced = [
        name
        for name, model in models.items()
        if model["resource_type"] == "model"
        and not name.startswith(PREFIXES[Path(model["path"]).parts[0]])
    ]
    assert misplaced == []


def test_every_model_has_a_description(models):
    assert [name for name, model in models.items() if not model["description"].strip()] == []


def test_every_model_has_the_group_of_its_folder(models):
    """A folder that is named after no group holds models that every analysis builds on."""
    groups = {group["name"] for group in parsed_project().manifest["groups"].values()}
    assert {CORE_GROUP, RUNS_GROUP} < groups
    expected = {}
    for name, model in models.items():
        folder = Path(model["path"]).parent.name
        expected[name] = folder if folder in groups else CORE_GROUP
    assert {name: model["config"]["group"] for name, model in models.items()} == expected


def test_published_views_read_only_what_is_published():
    project = parsed_project()
    models, published = project.models(), project.published_contents().analyses

    def stored_parents(name):
        for parent in models[name]["depends_on"]["nodes"]:
            parent_name = parent.rpartition(".")[2]
            if (
                parent_name in models
                and models[parent_name]["config"]["materialized"] == "ephemeral"
            ):
                yield from stored_parents(parent_name)
            else:
                yield parent_name

    views = [name for name in published if models[name]["config"]["materialized"] == "view"]
    assert "fct_stays" in views
    assert {parent for view in views for parent in stored_parents(view)} <= published.keys()
