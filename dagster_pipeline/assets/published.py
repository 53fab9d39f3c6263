"""Where results end up: the stored history, the published copies and the report."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import dagster as dg

from dagster_pipeline.assets.run import RESOURCE, Run, within_run
from dagster_pipeline.assets.source import check_usable_rows
from dagster_pipeline.dbt.manifest import ParsedProject
from dagster_pipeline.errors import RunError
from dagster_pipeline.publishing.release import (
    DATABASE,
    HISTORY,
    PARQUET,
    REPORT,
    WAREHOUSE,
    release,
)
from dagster_pipeline.settings.model import Settings

_PENDING_NAMED = 3


def published_results(project: ParsedProject, settings: Settings) -> dg.AssetsDefinition:
    """One operation, so that a failure at any destination leaves all of them as they were."""
    paths = {
        HISTORY: settings.history_database,
        DATABASE: settings.published_database,
        REPORT: settings.report,
        PARQUET: settings.parquet,
    }

    @dg.multi_asset(
        specs=_specs(project, settings), can_subset=True, required_resource_keys={RESOURCE}
    )
    def publish(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult]:
        selected = {key.path[0] for key in context.selected_asset_keys}
        parts = [name for name in (*paths, WAREHOUSE) if name in selected]
        with within_run(context) as run:
            run.progress.begin("Publishing")
            if HISTORY in parts or DATABASE in parts:
                _check_work_is_complete(run, project)
            release(run.engine, settings, project.published_contents(), parts)
        for name in parts:
            metadata: dict[str, Any] = {}
            if path := paths.get(name):
                metadata["path"] = dg.MetadataValue.path(path)
                if path.is_file():
                    metadata["bytes"] = path.stat().st_size
            yield dg.MaterializeResult(name, metadata=metadata)

    return publish


def _check_work_is_complete(run: Run, project: ParsedProject) -> None:
    skipped = run.settings.skipped_analyses
    analyses = project.published_contents().analyses
    unwanted = {name for name, analysis in analyses.items() if analysis in skipped}
    unwanted |= set(project.blocking_checks(unwanted))
    pending = sorted(run.pending.names() - unwanted)
    if pending:
        named = ", ".join(pending[:_PENDING_NAMED])
        if len(pending) > _PENDING_NAMED:
            named += f" and {len(pending) - _PENDING_NAMED} more"
        raise RunError(
            "Nothing was published, because these have failed or not run since the source was "
            f"last read: {named}. Run the whole job."
        )
    check_usable_rows(run.engine)


def _specs(project: ParsedProject, settings: Settings) -> list[dg.AssetSpec]:
    names = [table.name for table in project.public_tables()]
    fresh = dg.FreshnessPolicy.time_window(
        fail_window=timedelta(days=settings.stale_days, minutes=1)
    )

    def spec(name: str, deps: list[str], description: str, **options: Any) -> dg.AssetSpec:
        return dg.AssetSpec(
            name,
            deps=deps,
            description=description,
            group_name="published",
            skippable=True,
            **options,
        )

    specs = [
        spec(
            HISTORY,
            project.final_models(),
            "history.duckdb: recorded statuses, each run's figures, and forecasts with their outcomes.",
            kinds={"duckdb"},
        ),
        spec(
            DATABASE,
            [*names, HISTORY],
            "The public tables in one DuckDB file, replaced whole or not at all; on Spark, in the catalog.",
            kinds={"duckdb"},
            freshness_policy=fresh,
        ),
        spec(
            REPORT,
            [DATABASE],
            "report.html, drawn from the published tables.",
            freshness_policy=fresh,
        ),
    ]
    if settings.parquet:
        description = "A Parquet file for each public table."
        specs.append(spec(PARQUET, [DATABASE], description, kinds={"parquet"}))
    if settings.warehouse:
        description = (
            "The public tables in a schema of the user's own warehouse, in one transaction."
        )
        specs.append(spec(WAREHOUSE, [DATABASE], description))
    return specs
