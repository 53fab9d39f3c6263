"""Checking, before a run starts, that the analyses are wired to things that exist.

These slips would otherwise fail much later and obscurely, or not at all: Dagster takes a misspelt
table for somebody else's asset, and dbt gives a var that it was not handed its default.
"""

import re
from collections.abc import Collection, Iterator

from dagster_pipeline.analyses import ANALYSES, with_prerequisites
from dagster_pipeline.assets.steps import FITTED
from dagster_pipeline.dbt.manifest import CORE_GROUP, INFERRED, ParsedProject, group_of
from dagster_pipeline.dbt.variables import dbt_vars
from dagster_pipeline.engines.source_vars import SOURCE_VARS
from dagster_pipeline.errors import RunError, nearest
from dagster_pipeline.settings.model import Settings
from python_models.steps import Step

_PUBLIC_TYPES = ("varchar", "bigint", "double", "boolean", "date", "timestamp")  # For BI tools.
_VAR = re.compile(r"""\bvar\(\s*['"](\w+)""")


def check_wiring(project: ParsedProject) -> None:
    """Raise a RunError that names each step or model that is wrongly declared."""
    if faults := [*_step_faults(project), *_var_faults(project), *_type_faults(project)]:
        raise RunError("\n".join(faults))


def _step_faults(project: ParsedProject) -> Iterator[str]:
    makers = _makers(project)
    entry_points: dict[str, str] = {}
    for analysis in ANALYSES:
        available = {CORE_GROUP, *with_prerequisites([analysis.name])}
        for step in analysis.steps():
            faults = [
                *_read_faults(project, step, makers, available),
                *_other_faults(project, step),
            ]
            if step.name in entry_points:
                faults.append(f"has the name of one in {entry_points[step.name]}. Rename it.")
            entry_points[step.name] = analysis.entry_point
            for fault in faults:
                yield f"The step {step.name} in {analysis.entry_point} {fault}"


def _makers(project: ParsedProject) -> dict[str, str]:
    """The group that makes each thing that a step could read."""
    makers = {name: group_of(model) for name, model in project.models().items()}
    for analysis in ANALYSES:
        for step in analysis.steps():
            makers |= {f"{INFERRED}.{table}": analysis.name for table in step.writes}
            if step.keeps:
                makers[f"{FITTED}.{step.keeps}"] = analysis.name
    return makers


def _read_faults(
    project: ParsedProject, step: Step, makers: dict[str, str], available: Collection[str]
) -> Iterator[str]:
    models = project.models()
    for table in step.reads.values():
        if table not in makers:
            yield f"reads {table}, which nothing makes.{nearest(table, list(makers))}"
        elif table in models and models[table]["config"]["materialized"] == "ephemeral":
            yield f"reads {table}, which is ephemeral. Read a model that selects from it."
        elif makers[table] not in available:
            yield f"reads {table}, so its analysis must name {makers[table]} in builds_on."


def _other_faults(project: ParsedProject, step: Step) -> Iterator[str]:
    for table in step.writes:
        if table not in project.sources(INFERRED):
            yield f"writes {table}, which no dbt YAML declares as a table of the source {INFERRED}."
    for name in step.settings:
        if name not in Settings.model_fields and not hasattr(Settings, name):
            yield f"takes {name}, which is not a setting.{nearest(name, list(Settings.model_fields))}"


def _var_faults(project: ParsedProject) -> Iterator[str]:
    handed = ["standalone", *SOURCE_VARS, *dbt_vars(Settings())]
    for name, model in project.models().items():
        for var in sorted(set(_VAR.findall(model["raw_code"])) - set(handed)):
            yield (
                f"The dbt model {name} uses the var {var}, which no run gives it. Declare a "
                f"setting of that name with use=Use.DBT_VAR.{nearest(var, handed)}"
            )


def _type_faults(project: ParsedProject) -> Iterator[str]:
    for table in project.public_tables():
        for column in table.columns:
            if column.data_type not in _PUBLIC_TYPES:
                yield (
                    f"The public table {table.name} gives {column.name} the data_type "
                    f"{column.data_type}. Use one of {', '.join(_PUBLIC_TYPES)}."
                )
