"""The asset graph: source -> dbt -> Python -> dbt -> published copy."""

from collections.abc import Callable, Iterator

import dagster as dg

from dagster_pipeline.assets import flow, forecast
from dagster_pipeline.assets.dbt import dbt_models
from dagster_pipeline.assets.published import published_copy, report, stored_statuses
from dagster_pipeline.assets.run import Run
from dagster_pipeline.assets.source import SOURCE, most_rows_are_usable, raw_tables
from dagster_pipeline.dbt_runner import parsed_project
from dagster_pipeline.settings import Settings
from dagster_pipeline.warehouse import open_warehouse

JOB = "statusflow"
INFERENCES = [*flow.INFERENCES, *forecast.INFERENCES]


def build_definitions(
    settings: Settings,
    *,
    announce: Callable[[str], None] = lambda stage: None,
    is_verbose: bool = True,
    is_fresh: bool = False,
) -> dg.Definitions:
    """Every asset, check and job for these settings. `is_fresh` starts from no work files."""
    project = parsed_project()

    @dg.resource
    def run() -> Iterator[Run]:
        with open_warehouse(settings, is_fresh=is_fresh) as warehouse:
            yield Run(settings, warehouse, announce, is_verbose)

    selection = dg.AssetSelection.groups("source", "history", "published", *settings.analyses)
    return dg.Definitions(
        assets=[
            SOURCE,
            raw_tables(project),
            dbt_models(project),
            *(inference.assets(project) for inference in INFERENCES),
            published_copy(project),
            report,
            stored_statuses,
        ],
        asset_checks=[most_rows_are_usable],
        jobs=[
            dg.define_asset_job(
                JOB, selection, description="From the source to the published results."
            )
        ],
        resources={"run": run},
        # Steps share one open DuckDB file, which only one process may hold.
        executor=dg.in_process_executor,
    )
