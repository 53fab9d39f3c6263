"""The notes of the analyses' steps, which dbt reads as the one table `inferred.notes`.

Each step's notes are an asset of their own. No further asset joins them, because Dagster would
need one more operation for what comes after it. Instead each step rewrites the joined table.
"""

import dagster as dg
import pandas as pd

from dagster_pipeline.analyses import ANALYSES
from dagster_pipeline.assets.run import Run
from dagster_pipeline.dbt.manifest import INFERRED, ParsedProject
from dagster_pipeline.engines.duckdb import DuckDBEngine
from dagster_pipeline.engines.protocol import Outline
from python_models.steps import NOTES, Step

_JOINED = dg.AssetKey([INFERRED, NOTES])
_STEP_TABLE_PREFIX = "notes_of_"


def notes_key(step: Step) -> dg.AssetKey:
    """The asset that holds one step's notes."""
    return dg.AssetKey([NOTES, step.name])


def with_notes_of_steps(model: dg.AssetSpec) -> dg.AssetSpec:
    """Make a dbt model that reads the joined table depend on each step's notes instead."""
    others = [dep for dep in model.deps if dep.asset_key != _JOINED]
    if len(others) == len(list(model.deps)):
        return model
    steps = [step for analysis in ANALYSES for step in analysis.steps() if step.has_notes]
    return model.replace_attributes(deps=[*others, *map(notes_key, steps)])


def write_notes(
    run: Run, project: ParsedProject, analysis: str, step: Step, notes: pd.DataFrame
) -> Outline:
    """Replace one step's notes, and join them with those of the other steps that have run."""
    local, types = DuckDBEngine(run.engine.connection), project.inferred_types(NOTES)
    local.write(_STEP_TABLE_PREFIX + step.name, types, notes.assign(analysis=analysis))
    tables = [name for (name,) in local.query(f"show tables from {INFERRED}")]
    joined = " union all ".join(
        f"(from {INFERRED}.{name} order by all)"
        for name in tables
        if name.startswith(_STEP_TABLE_PREFIX)
    )
    run.engine.write(NOTES, types, local.connection.execute(joined).df())
    return Outline(len(notes), types)
