"""The published copy and the report."""

import dagster as dg

from dagster_pipeline import history
from dagster_pipeline.assets.run import Run
from dagster_pipeline.dbt_runner import ParsedProject
from dagster_pipeline.publish import publish
from dagster_pipeline.report.build import write_report


def published_copy(project: ParsedProject) -> dg.AssetsDefinition:
    tables = project.public_tables()

    @dg.asset(
        deps=[*(table.name for table in tables), "stored_statuses"],
        group_name="published",
        kinds={"duckdb"},
        required_resource_keys={"run"},
    )
    def published_database(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """The public tables in one DuckDB file, replaced whole or not at all."""
        run: Run = context.resources.run
        run.announce("Publishing")
        publish(run.warehouse.connection, tables, run.settings)
        path = dg.MetadataValue.path(run.settings.published_database)
        return dg.MaterializeResult(metadata={"path": path, "tables": len(tables)})

    return published_database


@dg.asset(deps=["published_database"], group_name="published", required_resource_keys={"run"})
def report(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
    """report.html, drawn from the published tables."""
    settings = context.resources.run.settings
    write_report(settings)
    metadata = {
        "path": dg.MetadataValue.path(settings.report),
        "bytes": settings.report.stat().st_size,
    }
    return dg.MaterializeResult(metadata=metadata)


@dg.asset(
    deps=[dg.AssetKey(["recorded_statuses"]), "rpt_runs"],
    group_name="published",
    required_resource_keys={"run"},
)
def stored_statuses(context: dg.AssetExecutionContext) -> None:
    """What this run saw change in a live table, added to history.duckdb."""
    run: Run = context.resources.run
    if run.settings.shape == "current":
        history.store(run.warehouse.connection, run.settings, "recorded_statuses")
