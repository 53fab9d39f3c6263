"""What starts a run when nobody does: the schedule, and the sensor on the source's files."""

import hashlib
import json
from collections.abc import Mapping

import dagster as dg

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.files import source_files

FROM_COMMAND_LINE = "statusflow/command_line"
_UNATTENDED = ("dagster/schedule_name", "dagster/sensor_name")


def with_as_of(settings: Settings, tags: Mapping[str, str]) -> Settings:
    """The settings for a run with these tags. Unless they set `as_of`, an unattended one is as of now.

    So is one that the UI starts beside unattended ones: it replaces their results, and must count
    ages as they do.
    """
    is_unattended = any(tag in tags for tag in _UNATTENDED)
    is_beside_such = bool(settings.schedule or settings.watch) and FROM_COMMAND_LINE not in tags
    if settings.as_of is None and (is_unattended or is_beside_such):
        return settings.model_copy(update={"as_of": "now"})
    return settings


def schedules(settings: Settings, job: str) -> list[dg.ScheduleDefinition]:
    """The schedule that the settings ask for, if any."""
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
    """A sensor for a source of files. Without `watch` it is there, but switched off."""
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
        state = hashlib.sha256(repr(stamps).encode()).hexdigest()
        at_last_look, at_last_run = json.loads(context.cursor or "[null, null]")
        if state != at_last_look:
            context.update_cursor(json.dumps([state, at_last_run]))
            return dg.SkipReason("The files have changed, and may still be being written.")
        context.update_cursor(json.dumps([state, state]))
        if state == at_last_run:
            return dg.SkipReason("The files have not changed.")
        return dg.RunRequest()

    return [statusflow_source_changed]
