"""Checking that the analyses' steps are wired to things that exist.

Dagster would take a misspelt table for somebody else's asset, and the run would fail much later.
"""

from collections.abc import Iterator

from dagster_pipeline.analyses import ANALYSES, with_prerequisites
from dagster_pipeline.assets.steps import FITTED, INFERRED
from dagster_pipeline.dbt.manifest import CORE_GROUP, ParsedProject, group_of
from dagster_pipeline.errors import RunError, nearest
from dagster_pipeline.settings.model import Settings
from python_models.steps import Step


def check_wiring(project: ParsedProject) -> None:
    """Raise a RunError that names the first step with a wrong `reads`, `writes` or `settings`."""
    makers = _makers(project)
    for analysis in ANALYSES:
        available = {CORE_GROUP, *with_prerequisites([analysis.name])}
        for step in analysis.steps():
            for fault in _faults(project, step, makers, available):
                raise RunError(f"The step {step.name} in {analysis.entry_point} {fault}")


def _makers(project: ParsedProject) -> dict[str, str]:
    """The group that makes each thing that a step could read."""
    makers = {name: group_of(model) for name, model in project.models().items()}
    for analysis in ANALYSES:
        for step in analysis.steps():
            makers |= {f"{INFERRED}.{table}": analysis.name for table in step.writes}
            if step.keeps:
                makers[f"{FITTED}.{step.keeps}"] = analysis.name
    return makers


def _faults(
    project: ParsedProject, step: Step, makers: dict[str, str], available: set[str]
) -> Iterator[str]:
    models = project.models()
    for table in step.reads.values():
        if table not in makers:
            yield f"reads {table}, which nothing makes.{nearest(table, list(makers))}"
        elif table in models and models[table]["config"]["materialized"] == "ephemeral":
            yield f"reads {table}, which is ephemeral. Read a model that selects from it."
        elif makers[table] not in available:
            yield f"reads {table}, so its analysis must name {makers[table]} in builds_on."
    for table in step.writes:
        if table not in project.sources(INFERRED):
            yield f"writes {table}, which no dbt YAML declares as a table of the source {INFERRED}."
    for name in step.settings:
        if name not in Settings.model_fields:
            yield f"takes {name}, which is not a setting.{nearest(name, list(Settings.model_fields))}"
