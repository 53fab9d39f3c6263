"""dbt's models as assets, and its tests as their checks."""

from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, DbtProject, dbt_assets

from dagster_pipeline.assets.metadata import content_metadata, outline_metadata
from dagster_pipeline.assets.notes import with_notes_of_steps
from dagster_pipeline.assets.run import RESOURCE, Run, within_run
from dagster_pipeline.dbt.internals import NodeResult, without_dbt_variables
from dagster_pipeline.dbt.manifest import DEVELOPMENT_TAG, Node, ParsedProject
from dagster_pipeline.dbt.runner import run_dbt
from dagster_pipeline.dbt.variables import dbt_vars
from dagster_pipeline.engines.source_vars import source_vars
from dagster_pipeline.errors import RunError

_FIRST_STAGE_MODEL = "fct_stays"  # The invocation that builds it is the one that reads the log.


class _Translator(DagsterDbtTranslator):
    def get_asset_spec(
        self, manifest: Mapping[str, Any], unique_id: str, project: DbtProject | None
    ) -> dg.AssetSpec:
        return with_notes_of_steps(super().get_asset_spec(manifest, unique_id, project))


def dbt_models(project: ParsedProject) -> dg.AssetsDefinition:
    """One definition, which Dagster splits into several invocations around the Python assets."""
    with without_dbt_variables():

        @dbt_assets(
            manifest=project.manifest,
            exclude=f"tag:{DEVELOPMENT_TAG}",
            dagster_dbt_translator=_Translator(),
            required_resource_keys={RESOURCE},
        )
        def statusflow_dbt(context: dg.AssetExecutionContext) -> Iterator[Any]:
            with within_run(context) as run:
                yield from _build_selected(context, run, project)

    return statusflow_dbt


def _build_selected(
    context: dg.AssetExecutionContext, run: Run, project: ParsedProject
) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
    models, tests = project.models(), project.tests()
    model_keys = {key.path[-1]: key for key in context.selected_asset_keys}
    check_keys = {key.name: key for key in context.selected_asset_check_keys}
    is_first = _FIRST_STAGE_MODEL in model_keys
    run.announce("Counting stays and transitions" if is_first else "Building tables")

    run.pending.add([*model_keys, *project.blocking_checks(model_keys)])
    nodes = [*(models[name] for name in model_keys), *(tests[name] for name in check_keys)]
    results = run_dbt(
        "build",
        [node["unique_id"] for node in nodes],
        variables=dbt_vars(run.settings) | source_vars(run.engine),
        engine=run.settings.engine,
        schema_suffix=run.engine.schema_suffix,
        folder=run.settings.work_folder,
        is_verbose=run.is_verbose,
    )
    run.pending.remove(result.name for result in results if result.status in ("success", "pass"))

    for result in results:
        if result.status == "success":
            metadata = _model_metadata(run, models[result.name])
            metadata["seconds"] = round(result.seconds, 2)
            yield dg.MaterializeResult(model_keys[result.name], metadata=metadata)
        elif result.status in ("pass", "warn", "fail"):
            yield _check_result(result, check_keys[result.name].asset_key)
    if failed := [result for result in results if result.status in ("error", "fail")]:
        raise RunError("\n".join(f"{result.name}: {result.message}" for result in failed))


def _model_metadata(run: Run, model: Node) -> dict[str, Any]:
    if run.settings.engine == "spark":
        metadata = outline_metadata(run.engine.outline(model["name"]), model)
        return metadata | {"table": run.engine.name(model["name"])}
    metadata = outline_metadata(run.engine.outline(model["schema"], model["name"]), model)
    return metadata | content_metadata(run.engine.connection, model)


def _check_result(result: NodeResult, asset_key: dg.AssetKey) -> dg.AssetCheckResult:
    is_warning = result.status == "warn"
    return dg.AssetCheckResult(
        passed=result.status == "pass",
        asset_key=asset_key,
        check_name=result.name,
        severity=dg.AssetCheckSeverity.WARN if is_warning else dg.AssetCheckSeverity.ERROR,
        metadata={"failing_rows": result.failing_row_count},
    )
