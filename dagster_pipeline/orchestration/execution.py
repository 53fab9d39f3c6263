"""Running the asset graph from the command line or a program."""

from collections.abc import Callable
from contextlib import suppress

from dagster_pipeline.engines.spark.session import check_spark
from dagster_pipeline.errors import explained
from dagster_pipeline.orchestration.instance import dagster_home
from dagster_pipeline.progress import SILENT, Progress
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.reading import Inputs, check_source
from dagster_pipeline.storage.work_folder import make_work_folder, remember


def execute(
    settings: Settings,
    *,
    progress: Progress = SILENT,
    is_verbose: bool = False,
) -> None:
    """Run everything and publish. Raises InputError or RunError, leaving earlier results alone."""
    try:
        checked_source = _check_source(settings)
        make_work_folder(settings)
        progress.begin("Starting")
        progress.work_on("loading Dagster and the dbt project")
        _run_job(settings, checked_source, progress, is_verbose)
    except Exception as error:
        if fault := explained(error, settings.out):
            raise fault from None
        raise
    with suppress(OSError):  # The results are published, so the run has not failed.
        remember(settings)


def _check_source(settings: Settings) -> Callable[[], Inputs] | None:
    if settings.engine == "spark":
        check_spark(settings)
        return None
    return check_source(settings)


def _run_job(
    settings: Settings,
    checked_source: Callable[[], Inputs] | None,
    progress: Progress,
    is_verbose: bool,
) -> None:
    # These take seconds to import, which wrong input should not have to wait for.
    import dagster as dg

    from dagster_pipeline.assets.run import Refusal
    from dagster_pipeline.orchestration.abandoned_runs import end_abandoned_runs
    from dagster_pipeline.orchestration.automation import FROM_COMMAND_LINE
    from dagster_pipeline.orchestration.graph import JOB, definitions_for
    from dagster_pipeline.orchestration.internals import NO_OUTPUT_CAPTURE

    definitions = definitions_for(
        settings, progress=progress, is_verbose=is_verbose, checked_source=checked_source
    )
    level = "DEBUG" if is_verbose else "CRITICAL"
    with dg.DagsterInstance.local_temp(str(dagster_home(settings)), NO_OUTPUT_CAPTURE) as instance:
        end_abandoned_runs(instance, settings.work_folder)
        try:
            definitions.resolve_job_def(JOB).execute_in_process(
                run_config={"loggers": {"console": {"config": {"log_level": level}}}},
                instance=instance,
                tags={FROM_COMMAND_LINE: "true"},
            )
        except Refusal as refusal:
            raise refusal.fault from None
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
