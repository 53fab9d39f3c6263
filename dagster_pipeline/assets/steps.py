"""The steps of the analyses as assets: read the tables, call the function, write the results."""

from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg
import duckdb
import pandas as pd

from dagster_pipeline.assets.metadata import outline_metadata, size_metadata
from dagster_pipeline.assets.notes import notes_key, write_notes
from dagster_pipeline.assets.run import RESOURCE, Run, within_run
from dagster_pipeline.dbt.manifest import INFERRED, ParsedProject
from dagster_pipeline.engines.protocol import Outline
from dagster_pipeline.errors import RunError
from dagster_pipeline.storage.work_folder import keep_models, kept_models
from python_models.steps import NOTES, Step

FITTED = "fitted"  # The first part of the key of models that a step keeps.


def step_assets(project: ParsedProject, analysis: str, step: Step) -> dg.AssetsDefinition:
    """An asset for each table that the step writes, for the models that it keeps, and for its notes."""
    specs = [
        dg.AssetSpec(
            key,
            deps=[_key(table) for table in step.reads.values()],
            description=description,
            group_name=analysis,
            kinds={"python"},
            metadata=_declared_columns(project, key),
            skippable=True,
        )
        for key, description in _outputs(project, step).items()
    ]

    @dg.multi_asset(name=step.name, specs=specs, can_subset=True, required_resource_keys={RESOURCE})
    def compute(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
        with within_run(context) as run:
            if step.stage:
                run.progress.begin(step.stage)
            else:
                run.progress.work_on(step.name)
            results = _compute(run, step)
            for key in context.selected_asset_keys:
                kind, name = key.path
                if kind == FITTED:
                    outline = _keep(run, name, results[name])
                elif kind == NOTES:
                    notes = results.get(NOTES, pd.DataFrame())
                    outline = write_notes(run, project, analysis, step, notes)
                else:
                    outline = _write(run, project, name, results.get(name, pd.DataFrame()))
                metadata = size_metadata(outline) if kind == INFERRED else outline_metadata(outline)
                yield dg.MaterializeResult(key, metadata=metadata)

    return compute


def _outputs(project: ParsedProject, step: Step) -> dict[dg.AssetKey, str]:
    """The description of each asset that the step makes."""
    sources = project.sources(INFERRED)
    outputs = {dg.AssetKey([INFERRED, name]): sources[name]["description"] for name in step.writes}
    if step.keeps:
        outputs[dg.AssetKey([FITTED, step.keeps])] = (
            "Each process's fitted model, which later analyses draw on."
        )
    if step.has_notes:
        outputs[notes_key(step)] = "What a reader of this step's results should know."
    return outputs


def _declared_columns(project: ParsedProject, key: dg.AssetKey) -> dict[str, Any]:
    kind, name = key.path
    if kind != INFERRED:
        return {}
    outline = Outline(None, project.inferred_types(name))
    return outline_metadata(outline, project.sources(INFERRED)[name])


def _key(table: str) -> dg.AssetKey:
    return dg.AssetKey(table.split("."))


def _compute(run: Run, step: Step) -> Mapping[str, Any]:
    tables = {parameter: _read(run, _key(table)) for parameter, table in step.reads.items()}
    settings = {name: getattr(run.settings, name) for name in step.settings}
    results = step.compute(**tables, **settings)
    if undeclared := sorted(results.keys() - step.result_names):
        raise RunError(
            f"The step {step.name} returned {undeclared[0]}, which its Step does not declare in "
            "writes, keeps or has_notes."
        )
    return results


def _read(run: Run, key: dg.AssetKey) -> Any:
    if key.path[0] == FITTED:
        return kept_models(run.settings, key.path[-1])
    return run.engine.read(*key.path)


def _keep(run: Run, name: str, models: Mapping[str, Any]) -> Outline:
    keep_models(run.settings, name, models)
    return Outline(len(models), {"process": "varchar", "model": "python object"})


def _write(run: Run, project: ParsedProject, table: str, rows: pd.DataFrame) -> Outline:
    types = project.inferred_types(table)
    if not rows.empty and (missing := [name for name in types if name not in rows]):
        raise RunError(f"The table {table} lacks the column {missing[0]}, which its YAML declares.")
    try:
        run.engine.write(table, types, rows)
    except duckdb.ConversionException as error:
        raise RunError(f"The table {table} does not fit the types in its YAML. {error}") from error
    return Outline(len(rows), types)
