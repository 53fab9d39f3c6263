"""dbt's models as assets, and its tests as their checks."""

from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, dbt_assets
from dagster_dbt.asset_utils import DAGSTER_DBT_UNIQUE_ID_METADATA_KEY
from dbt.artifacts.schemas.run import RunResult

from dagster_pipeline.assets.run import RESOURCE, step
from dagster_pipeline.dbt_runner import ParsedProject, group_of, run_dbt
from dagster_pipeline.errors import RunError


class _GroupedByFolder(DagsterDbtTranslator):
    def get_group_name(self, dbt_resource_props: Mapping[str, Any]) -> str:
        return group_of(dbt_resource_props)


def dbt_models(project: ParsedProject) -> dg.AssetsDefinition:
    """One definition, which Dagster splits into steps around the Python assets."""

    @dbt_assets(
        manifest=project.manifest,
        exclude="tag:development",
        dagster_dbt_translator=_GroupedByFolder(),
        required_resource_keys={RESOURCE},
    )
    def statusflow_dbt(context: dg.AssetExecutionContext) -> Iterator[Any]:
        with step(context) as run:
            definition = context.assets_def
            models = {
                definition.specs_by_key[key].metadata[DAGSTER_DBT_UNIQUE_ID_METADATA_KEY]: key
                for key in context.selected_asset_keys
            }
            checks = {
                spec.metadata[DAGSTER_DBT_UNIQUE_ID_METADATA_KEY]: spec
                for spec in definition.check_specs
                if spec.key in context.selected_asset_check_keys
            }
            is_first = dg.AssetKey("stg_source_rows") in models.values()
            run.announce("Counting stays and transitions" if is_first else "Building tables")
            names = [key.path[-1] for key in models.values()]
            run.warehouse.pending.add([*names, *project.blocking_checks(names)])
            results = run_dbt(
                "build",
                [*models, *checks],
                variables=run.settings.dbt_vars() | run.warehouse.dbt_vars(),
                engine=run.settings.engine,
                schema_suffix=run.warehouse.schema_suffix,
                folder=run.settings.work_folder,
                is_verbose=run.is_verbose,
            )
            run.warehouse.pending.remove(
                result.node.name for result in results if str(result.status) in ("success", "pass")
            )
            faults = []
            for result in results:
                node, status = result.node, str(result.status)
                if status == "success":
                    metadata = run.warehouse.metadata(project.manifest["nodes"][node.unique_id])
                    seconds = {"seconds": round(result.execution_time, 2)}
                    yield dg.MaterializeResult(models[node.unique_id], metadata=metadata | seconds)
                elif status in ("pass", "warn", "fail"):
                    yield _check_result(result, checks[node.unique_id].asset_key)
                if status in ("error", "fail"):
                    faults.append(f"{node.name}: {result.message}")
            if faults:
                raise RunError("\n".join(faults))

    return statusflow_dbt


def _check_result(result: RunResult, asset_key: dg.AssetKey) -> dg.AssetCheckResult:
    status = str(result.status)
    return dg.AssetCheckResult(
        passed=status == "pass",
        asset_key=asset_key,
        check_name=result.node.name,
        severity=dg.AssetCheckSeverity.WARN if status == "warn" else dg.AssetCheckSeverity.ERROR,
        metadata={"failing_rows": result.failures or 0},
    )
