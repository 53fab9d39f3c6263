"""What starts a run when nobody does: the schedule, and the sensor on the source's files."""

import hashlib
import json
from collections.abc import Mapping

import dagster as dg

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings import Settings
from dagster_pipeline.sources.containers import source_files

FROM_COMMAND_LINE = "statusflow/command_line"
_UNATTENDED = ("dagster/schedule_name", "dagster/sensor_name")


def is_as_of_the_clock(settings: Settings, tags: Mapping[str, str]) -> bool:
    """Runs that replace each other's results must count ages alike, whatever started them."""
    if any(tag in tags for tag in _UNATTENDED):
        return True
    return bool(settings.schedule or settings.watch) and FROM_COMMAND_LINE not in tags


def schedules(settings: Settings, job: str) -> list[dg.ScheduleDefinition]:
    if settings.schedule is None:
        return []
    return [
        dg.ScheduleDefinition(
            name="statusflow_schedule",
            job_name=job,
            cron_schedule=settings.schedule,
            execution_timezone=settings.schedule_timezone or settings.local_timezone,
            default_status=dg.DefaultScheduleStatus.RUNNING,
        )
    ]


def sensors(settings: Settings, job: str) -> list[dg.SensorDefinition]:
    if not settings.source or "://" in settings.source[0]:
        return []
    status = dg.DefaultSensorStatus.RUNNING if settings.watch else dg.DefaultSensorStatus.STOPPED

    @dg.sensor(job_name=job, minimum_interval_seconds=settings.watch_seconds, default_status=status)
    def statusflow_source_changed(
        context: dg.SensorEvaluationContext,
    ) -> dg.RunRequest | dg.SkipReason:
        """Starts a run once the source's files have changed and then stopped changing."""
        try:
            stamps = [
                (str(file), file.stat().st_size, file.stat().st_mtime_ns)
                for file in source_files(settings)
            ]
        except (InputError, OSError) as error:
            raise dg.Failure(f"The source cannot be watched: {error}") from None
        now = hashlib.sha256(repr(stamps).encode()).hexdigest()
        seen, run_on = json.loads(context.cursor or "[null, null]")
        context.update_cursor(json.dumps([now, now if now == seen else run_on]))
        if now != seen:
            return dg.SkipReason("The files have changed, and may still be being written.")
        return dg.SkipReason("The files have not changed.") if now == run_on else dg.RunRequest()

    return [statusflow_source_changed]
