"""The asset graph: source -> dbt -> Python -> dbt -> published copy and report."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import dagster as dg

from dagster_pipeline import automation
from dagster_pipeline.assets import flow, forecast, handoffs, outcome, published, sequence, value
from dagster_pipeline.assets.dbt import dbt_models
from dagster_pipeline.assets.run import RESOURCE, Run
from dagster_pipeline.assets.source import SOURCE, most_rows_are_usable, raw_tables
from dagster_pipeline.dbt_runner import parsed_project, without_dbt_variables
from dagster_pipeline.settings import Settings, load_settings
from dagster_pipeline.warehouse import open_warehouse

JOB = "statusflow"
INFERENCES = [
    inference
    for analysis in (flow, forecast, sequence, outcome, value, handoffs)
    for inference in analysis.INFERENCES
]


def build_definitions(
    settings: Settings | str | Path,
    *,
    announce: Callable[[str], None] = lambda stage: None,
    is_verbose: bool = True,
) -> dg.Definitions:
    """Every asset, check, job, schedule and sensor for these settings, or for a settings file."""
    chosen = settings if isinstance(settings, Settings) else load_settings(Path(settings))
    project = parsed_project(chosen.engine)

    @dg.resource
    def run(context: dg.InitResourceContext) -> Iterator[Run]:
        # A whole run starts from nothing. Part of one builds on the work of the last.
        own = context.run
        is_whole = (
            own is not None
            and own.job_name == JOB
            and not (own.asset_selection or own.parent_run_id)
        )
        with ExitStack() as opened:
            yield Run(
                chosen,
                lambda: opened.enter_context(open_warehouse(chosen, is_fresh=is_whole)),
                announce,
                is_verbose,
            )

    with without_dbt_variables():
        models = dbt_models(project)
    assets = [
        raw_tables(project),
        models,
        *(inference.assets(project) for inference in INFERENCES),
        published.published_results(project, chosen),
    ]
    groups = {"source", "history", "published", *chosen.analyses}
    keys = [spec.key for asset in assets for spec in asset.specs if spec.group_name in groups]
    job = dg.define_asset_job(
        JOB,
        keys,
        description="From the source to the published results.",
        executor_def=dg.in_process_executor,
    )
    return dg.Definitions(
        assets=[SOURCE, *assets],
        asset_checks=[most_rows_are_usable],
        jobs=[job],
        schedules=automation.schedules(chosen, JOB),
        sensors=automation.sensors(chosen, JOB),
        resources={RESOURCE: run},
        # Steps share one open DuckDB file, which only one process may hold.
        executor=dg.in_process_executor,
    )
