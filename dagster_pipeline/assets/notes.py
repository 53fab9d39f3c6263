"""The notes of the analyses' steps, gathered into the one table that `rpt_notes` reads."""

from collections.abc import Sequence

import dagster as dg
import pandas as pd

from dagster_pipeline.assets.metadata import outline_metadata
from dagster_pipeline.assets.run import RESOURCE, Run, within_run
from dagster_pipeline.dbt.manifest import RUNS_GROUP, ParsedProject
from dagster_pipeline.engines.duckdb import DuckDBEngine
from dagster_pipeline.engines.protocol import Outline
from python_models.steps import NOTES, Step

_ALL_NOTES = dg.AssetKey(["inferred", NOTES])


def notes_key(step: Step) -> dg.AssetKey:
    """The asset that holds one step's notes."""
    return dg.AssetKey([NOTES, step.name])


def write_notes(
    run: Run, project: ParsedProject, analysis: str, step: Step, notes: pd.DataFrame
) -> Outline:
    """Keep one step's notes in the work folder's database, whichever the engine is."""
    local, table = DuckDBEngine(run.engine.connection), _local_table(step)
    local.write(table, project.inferred_types()[NOTES], notes.assign(analysis=analysis))
    return local.outline("inferred", table)


def gathered_notes(project: ParsedProject, steps: Sequence[Step]) -> dg.AssetsDefinition:
    """The asset that joins the notes of those of these steps that have run."""
    noting = [step for step in steps if step.has_notes]
    source = project.sources("inferred")[NOTES]

    @dg.asset(
        key=_ALL_NOTES,
        deps=[notes_key(step) for step in noting],
        description=source["description"],
        group_name=RUNS_GROUP,
        kinds={"python"},
        required_resource_keys={RESOURCE},
    )
    def gather_notes(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        with within_run(context) as run:
            local = DuckDBEngine(run.engine.connection)
            written = {name for (name,) in local.query("show tables from inferred")}
            tables = [table for table in map(_local_table, noting) if table in written]
            parts = [local.read("inferred", table) for table in tables]
            notes = pd.concat(parts) if parts else pd.DataFrame()
            run.engine.write(NOTES, project.inferred_types()[NOTES], notes)
            outline = run.engine.outline(*_ALL_NOTES.path)
            return dg.MaterializeResult(metadata=outline_metadata(outline, source))

    return gather_notes


def _local_table(step: Step) -> str:
    return f"notes_of_{step.name}"
