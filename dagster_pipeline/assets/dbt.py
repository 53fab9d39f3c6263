"""dbt's models as assets, and its tests as their checks."""

from collections.abc import Collection, Iterator
from typing import Any

import dagster as dg

from dagster_pipeline.assets.background import in_background
from dagster_pipeline.assets.metadata import content_metadata, outline_metadata, size_metadata
from dagster_pipeline.assets.notes import with_notes_of_steps
from dagster_pipeline.assets.run import RESOURCE, Run, within_run
from dagster_pipeline.dbt.manifest import FAILED, NOT_NEEDED, Node, NodeResult, ParsedProject
from dagster_pipeline.dbt.runner import asset_specs
from dagster_pipeline.engines.building import build
from dagster_pipeline.errors import RunError

_FIRST_STAGE_MODEL = "fct_stays"  # The operation that builds it is the one that reads the log.


def dbt_models(project: ParsedProject, engine: str) -> dg.AssetsDefinition:
    """One definition, which Dagster splits into several operations around the Python assets."""
    specs, check_specs = asset_specs(engine)

    @dg.multi_asset(
        specs=[with_notes_of_steps(spec) for spec in specs],
        check_specs=check_specs,
        can_subset=True,
        required_resource_keys={RESOURCE},
    )
    def statusflow_dbt(context: dg.AssetExecutionContext) -> Iterator[Any]:
        with within_run(context) as run:
            events = _build(
                run, project, context.selected_asset_keys, context.selected_asset_check_keys
            )
            if engine == "duckdb":  # dbt can stop Spark's work only from the main thread.
                events = in_background(events, run.engine.connection.interrupt)
            yield from events

    return statusflow_dbt


def _build(
    run: Run,
    project: ParsedProject,
    assets: Collection[dg.AssetKey],
    checks: Collection[dg.AssetCheckKey],
) -> Iterator[dg.MaterializeResult | dg.AssetCheckResult]:
    models, tests = project.models(), project.tests()
    model_keys = {key.path[-1]: key for key in assets}
    check_keys = {key.name: key for key in checks}
    if _FIRST_STAGE_MODEL in model_keys:
        run.progress.begin("Counting stays and transitions")

    run.pending.add([*model_keys, *project.blocking_checks(model_keys)])
    nodes = [*(models[name] for name in model_keys), *(tests[name] for name in check_keys)]
    node_ids = [node["unique_id"] for node in nodes]
    results = []
    for result in build(
        run.engine, run.settings, node_ids, run.progress, is_verbose=run.is_verbose
    ):
        results.append(result)
        if result.status == "success":
            metadata = _model_metadata(run, models[result.name])
            metadata["seconds"] = round(result.seconds, 2)
            yield dg.MaterializeResult(model_keys[result.name], metadata=metadata)
        elif result.status == NOT_NEEDED:
            # Dagster would skip all that follows an asset that is left out.
            note = {"not built": "This source does not need it."}
            yield dg.MaterializeResult(model_keys[result.name], metadata=note)
        elif result.status in ("pass", "warn", "fail"):
            yield _check_result(result, check_keys[result.name].asset_key)

    done = ("success", "pass", NOT_NEEDED)
    run.pending.remove(result.name for result in results if result.status in done)
    if failed := [result for result in results if result.status in FAILED]:
        raise RunError("\n".join(f"{result.name}: {result.message}" for result in failed))


def _model_metadata(run: Run, model: Node) -> dict[str, Any]:
    is_spark = run.settings.engine == "spark"
    key = [model["name"]] if is_spark else [model["schema"], model["name"]]
    # Counting a view's rows takes a pass over the log, which only a public one is worth.
    is_counted = model["config"]["materialized"] != "view" or model["access"] == "public"
    outline = run.engine.outline(*key, is_counted=is_counted)
    has_contract = model["config"]["contract"]["enforced"]
    metadata = size_metadata(outline) if has_contract else outline_metadata(outline, model)
    if is_spark:
        return metadata | {"table": run.engine.name(*key)}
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
