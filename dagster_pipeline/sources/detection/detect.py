"""Detecting what the settings leave open. Names propose columns, and the rows put them to the test."""

from functools import partial

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.detection import by_names, log_shapes, logs, milestones
from dagster_pipeline.sources.detection.by_preset import preset_settings
from dagster_pipeline.sources.detection.candidates import StatusName, status_candidates, status_name
from dagster_pipeline.sources.detection.changelogs import filter_changelog
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.first_rows import ids_to_follow
from dagster_pipeline.sources.detection.names import suggests
from dagster_pipeline.sources.detection.no_moves import choose_without_moves
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.roles import PLAIN_NAMES, named_columns
from dagster_pipeline.sources.split_times import joined_parts
from dagster_pipeline.sources.values.times import TimeFormat

_NEEDED_ROLES = ("id", "status", "time")


def detect_settings(sample: Sample, settings: Settings) -> Findings:
    """The settings to add to the user's, and questions about those that the source leaves in doubt."""
    findings = Findings(
        sample, settings.model_dump(by_alias=True), preset_settings(sample, settings)
    )
    if settings.milestones:
        findings.take("shape", "milestones")
    if settings.lifecycle:
        findings.take("shape", "activities")
    by_names.choose_interval(findings)
    # A misspelt column is reported later, and is no reason to ask about others.
    if all(map(sample.named, named_columns(settings).values())) and _needs_rows(findings):
        _detect_from_rows(settings, findings)
    by_names.choose_old_status(findings)
    by_names.choose_weight(findings)
    findings.take("shape", _implied_shape(findings))
    return findings


def _needs_rows(findings: Findings) -> bool:
    """With the columns named, the rows still tell the shape, unless they are costly to look at."""
    if not all(map(findings.value, _NEEDED_ROLES)):
        return True
    return not findings.given["shape"] and not findings.sample.tables[0].is_costly_to_peek_at


def _detect_from_rows(settings: Settings, findings: Findings) -> None:
    sample = findings.sample
    if sample.first_rows.empty:
        header = ", ".join(sample.columns)
        raise InputError(f"{settings.source_name} has no rows. Columns found: {header}")
    as_evidence = partial(
        Evidence.of,
        time_format=TimeFormat.from_setting(settings.time_format, settings.timezone),
        empty_texts=settings.empty,
        time_columns=_time_columns(findings),
    )
    evidence = as_evidence(sample.first_rows)
    if findings.value("shape") not in ("current", "milestones"):
        filter_changelog(evidence, findings)
    evidence = _wanted(evidence, findings)
    if findings.value("shape") == "current":
        by_names.choose_status(evidence, findings)
        by_names.choose_id(evidence, findings)
        return
    if settings.customer and not _has_status(evidence, findings):
        by_names.choose_time(evidence, findings)
        return
    logs.choose_process(evidence, findings)
    readings = _readings(evidence, findings)
    if ids := ids_to_follow(evidence, readings, findings):
        rows, is_sampled = sample.read_objects(sample, ids)
        evidence = _wanted(as_evidence(rows, is_sampled=is_sampled), findings)
        readings = _readings(evidence, findings)
    _choose_columns(evidence, readings, findings)
    guess = findings.column("status")
    if "status" in findings.questions and (guess is None or evidence.holds_numbers(guess)):
        findings.questions["status"] += " For a table of purchases, give --customer instead."


def _time_columns(findings: Findings) -> list[str]:
    """Reading times is the slowest part, so with all roles filled only theirs are read."""
    if all(map(findings.value, _NEEDED_ROLES)) and not findings.value("milestones"):
        return list(filter(None, map(findings.column, ("time", "end"))))
    columns = list(findings.sample.first_rows)
    parts = set(joined_parts(columns)) - {findings.column("time"), findings.column("end")}
    return [name for name in columns if name not in parts]


def _wanted(evidence: Evidence, findings: Findings) -> Evidence:
    """The rows that pass the filters. If none does, the others still show what the columns are like."""
    wanted = evidence.matching(findings.filters)
    return wanted if len(wanted) else evidence


def _readings(evidence: Evidence, findings: Findings) -> list[logs.Reading]:
    has_milestones = bool(_milestones(evidence, findings))
    return logs.likeliest_readings(evidence, findings, has_milestones=has_milestones)


def _has_status(evidence: Evidence, findings: Findings) -> bool:
    """A plain table of purchases has none."""
    columns = status_candidates(evidence, findings)
    return bool(findings.value("status")) or any(
        status_name(name) >= StatusName.QUALIFIED or name.lower() == PLAIN_NAMES["status"]
        for name in columns
    )


def _milestones(evidence: Evidence, findings: Findings) -> list[str]:
    """The columns to read as milestones, if there are enough and the settings allow that shape."""
    shape = findings.value("shape")
    if shape != "milestones" and (shape or findings.value("time") or findings.value("end")):
        return []
    columns = milestones.milestone_candidates(evidence, findings)
    return columns if len(columns) >= milestones.FEWEST_MILESTONES else []


def _choose_columns(evidence: Evidence, readings: list[logs.Reading], findings: Findings) -> None:
    columns = _milestones(evidence, findings)
    is_log = readings and readings[0].is_log
    if findings.value("shape") == "milestones" or (columns and not is_log):
        milestones.choose_milestones(evidence, columns, findings)
    elif readings:
        _choose_log(evidence, readings, findings)
    else:
        choose_without_moves(evidence, findings)


def _choose_log(evidence: Evidence, readings: list[logs.Reading], findings: Findings) -> None:
    """Each step takes the guesses of those before it for granted."""
    reading = readings[0]
    findings.choose("id", [reading.id for reading in readings])
    logs.choose_status(reading, evidence, findings)
    log_shapes.choose_times(reading.objects, reading.times, findings)
    status, time = findings.column("status"), findings.column("time")
    if status is None or time is None or time not in evidence.times:
        return
    log_shapes.choose_shape(reading.objects, status, time, findings)
    if not findings.value("preset"):
        log_shapes.choose_from(reading.objects, status, time, findings)
        log_shapes.choose_created(reading.objects, findings)
        log_shapes.choose_order(reading.objects, time, findings)


def _implied_shape(findings: Findings) -> str:
    if findings.value("end"):
        return "intervals"
    if findings.value("lifecycle"):
        return "activities"
    if suggests(findings.value("time") or "", "snapshot"):
        return "snapshots"
    return "events"
