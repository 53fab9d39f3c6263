"""Where results end up: the stored history, the published copies and the report."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

import dagster as dg

from dagster_pipeline import destinations
from dagster_pipeline.assets.run import RESOURCE, Run
from dagster_pipeline.dbt_runner import ParsedProject
from dagster_pipeline.report.build import write_report
from dagster_pipeline.settings import Settings


def assets(project: ParsedProject, settings: Settings) -> list[dg.AssetsDefinition]:
    tables = project.public_tables()
    names = [table.name for table in tables]
    fresh = dg.FreshnessPolicy.time_window(
        fail_window=timedelta(days=settings.stale_days, minutes=1)
    )

    def asset(*deps: str, **options: Any) -> Callable[[Any], dg.AssetsDefinition]:
        return dg.asset(
            deps=deps, group_name="published", required_resource_keys={RESOURCE}, **options
        )

    recorded = ["recorded_statuses"] * (settings.engine == "duckdb")

    # It follows every table, so that a run with a failed check leaves no trace.
    @asset(*names, *recorded, "int_run_figures", "int_forecast_record", kinds={"duckdb"})
    def stored_history(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """history.duckdb: recorded statuses, each run's figures, and forecasts with their outcomes."""
        run = Run.of(context)
        run.announce("Publishing")
        counts = run.warehouse.store_history(settings)
        return dg.MaterializeResult(
            metadata={"path": dg.MetadataValue.path(settings.history_database), **counts}
        )

    @asset(*names, "stored_history", kinds={"duckdb"}, freshness_policy=fresh)
    def published_database(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """The public tables in one DuckDB file, replaced whole or not at all; on Spark, in the catalog."""
        Run.of(context).warehouse.publish(tables, settings)
        path = dg.MetadataValue.path(settings.published_database)
        return dg.MaterializeResult(metadata={"path": path, "tables": len(tables)})

    @asset("published_database", freshness_policy=fresh)
    def report(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        """report.html, drawn from the published tables."""
        Run.of(context).announce("Writing the report")
        write_report(settings)
        size = settings.report.stat().st_size
        return dg.MaterializeResult(
            metadata={"path": dg.MetadataValue.path(settings.report), "bytes": size}
        )

    @asset("published_database", kinds={"parquet"})
    def published_parquet() -> None:
        """A Parquet file for each public table."""
        destinations.to_parquet(tables, settings)

    @asset("published_database")
    def published_warehouse() -> None:
        """The public tables in a schema of the user's own warehouse, in one transaction."""
        destinations.to_warehouse(tables, settings)

    optional = [published_parquet] * bool(settings.parquet) + [published_warehouse] * bool(
        settings.warehouse
    )
    return [stored_history, published_database, report, *optional]
