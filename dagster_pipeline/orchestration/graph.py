"""The asset graph: source -> dbt -> Python -> dbt -> published copy and report."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

import dagster as dg

from dagster_pipeline.analyses import ANALYSES
from dagster_pipeline.assets.dbt import dbt_models
from dagster_pipeline.assets.limits import no_limit_is_on_an_ending
from dagster_pipeline.assets.published import published_results
from dagster_pipeline.assets.run import RESOURCE, Run
from dagster_pipeline.assets.source import most_rows_are_usable, raw_tables, source_spec
from dagster_pipeline.assets.steps import step_assets
from dagster_pipeline.assets.wiring import check_wiring
from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.orchestration import automation
from dagster_pipeline.progress import SILENT, Progress
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.reading import Inputs

JOB = "statusflow"


def definitions_for(
    settings: Settings,
    *,
    progress: Progress = SILENT,
    is_verbose: bool = True,
    checked_source: Callable[[], Inputs] | None = None,
) -> dg.Definitions:
    """Every asset, check, job, schedule and sensor. The job leaves out the skipped analyses.

    Definitions that serve one run may be given the source as `check_source` has opened it.
    """
    assets = _assets(settings)
    skipped = settings.skipped_analyses
    job = dg.define_asset_job(
        JOB,
        [spec.key for asset in assets for spec in asset.specs if spec.group_name not in skipped],
        description="From the source to the published results.",
        executor_def=dg.in_process_executor,
    )
    checks = [most_rows_are_usable]
    if settings.limits:
        checks.append(no_limit_is_on_an_ending)
    return dg.Definitions(
        assets=[source_spec(settings), *assets],
        asset_checks=checks,
        jobs=[job],
        schedules=automation.schedules(settings, JOB),
        sensors=automation.sensors(settings, JOB),
        resources={
            RESOURCE: _run_resource(settings, progress, checked_source, is_verbose=is_verbose)
        },
        # The assets share one open DuckDB file, which only one process may hold.
        executor=dg.in_process_executor,
    )


def _assets(settings: Settings) -> list[dg.AssetsDefinition]:
    project = parsed_project(settings.engine)
    check_wiring(project)
    steps = [(analysis.name, step) for analysis in ANALYSES for step in analysis.steps()]
    return [
        raw_tables(project),
        dbt_models(project, settings.engine),
        *(step_assets(project, analysis, step) for analysis, step in steps),
        published_results(project, settings),
    ]


def _run_resource(
    settings: Settings,
    progress: Progress,
    checked_source: Callable[[], Inputs] | None,
    *,
    is_verbose: bool,
) -> dg.ResourceDefinition:
    @dg.resource
    def run(context: dg.InitResourceContext) -> Iterator[Run]:
        assert context.run is not None  # Only resources that are built by hand have none.
        timed = automation.with_as_of(settings, context.run.tags)
        # A whole run starts from nothing. Part of one builds on the work of the last.
        is_fresh = _is_whole(context.run)
        with ExitStack() as opened:
            yield Run(
                timed,
                lambda: opened.enter_context(
                    open_engine(timed, is_fresh=is_fresh, checked_source=checked_source)
                ),
                progress,
                is_verbose,
            )

    return run


def _is_whole(run: dg.DagsterRun) -> bool:
    return run.job_name == JOB and not run.asset_selection and not run.parent_run_id
