"""Detecting what the settings leave open. Names propose columns, and the rows put them to the test."""

from functools import partial

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.detection import by_names, log_shapes, logs, milestones
from dagster_pipeline.sources.detection.by_preset import preset_settings
from dagster_pipeline.sources.detection.candidates import (
    IdName,
    id_candidates,
    id_name,
    status_candidates,
    status_name,
    time_candidates,
)
from dagster_pipeline.sources.detection.changelogs import filter_changelog
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.names import suggests
from dagster_pipeline.sources.detection.sample import Sample
from dagster_pipeline.sources.roles import PLAIN_NAMES, named_columns
from dagster_pipeline.sources.split_times import joined_parts
from dagster_pipeline.sources.values.times import TimeFormat

_NEEDED_ROLES = ("id", "status", "time")
# If fewer objects move, their further rows may be no log, but overlapping exports of one table.
_LEAST_MOVING_SHARE = 0.2
_LEAST_ROWS_PER_SNAPSHOT = 10
_LEAST_ID_VARIETY = 0.01  # Values per row. Whole objects of a column with fewer would be huge.
_LEAST_ROWS_FOR_LIVE_TABLE = 10
_LIVE_TABLE_REMEDY = (
    "  If the table shows today's statuses, export their history instead. Or add --shape current "
    "and run regularly, and statusflow records the changes itself."
)
_NO_TIMES_QUESTION = (
    "No column holds dates or times, so nothing says when an object moved.\n"
    "  If one does, say which column holds the time, with --time, and how, with --time-format.\n"
    f"{_LIVE_TABLE_REMEDY}"
)


class FirstRowsCannotTellError(InputError):
    """Detection needs all the rows, and may not read them."""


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
    findings.take("weight", sample.named(PLAIN_NAMES["weight"]))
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
    if not sample.is_whole and (ids := _ids_to_follow(evidence, readings, findings)):
        if sample.may_read_all:
            rows, is_sampled = sample.whole_objects(ids)
            evidence = _wanted(as_evidence(rows, is_sampled=is_sampled), findings)
            readings = _readings(evidence, findings)
        elif len(ids) > 1 or _milestones(evidence, findings):
            raise FirstRowsCannotTellError(
                f"The first {len(sample.first_rows):,} rows do not show what a row says, or which "
                "column is the object. Give --shape, --id and the other columns."
            )
    _choose_columns(evidence, readings, findings)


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
        suggests(name, "status", "qualified_status") or name.lower() == PLAIN_NAMES["status"]
        for name in columns
    )


def _ids_to_follow(
    evidence: Evidence, readings: list[logs.Reading], findings: Findings
) -> list[str]:
    """The id columns whose objects must be seen whole, or none if the first rows have told enough.

    In a source that is sorted by time or by status, an object's next row can be far down.
    """
    ids = [
        name
        for name in id_candidates(evidence, findings)
        if evidence.variety[name] >= _LEAST_ID_VARIETY * len(evidence)
    ]
    named = [name for name in ids if id_name(name) > IdName.SILENT]
    if readings and readings[0].moving_share >= _LEAST_MOVING_SHARE:
        rank = id_name(readings[0].id)
        has_rival = any(id_name(name) >= rank and not evidence.repeats(name) for name in named)
        return ids if has_rival else []
    if len(named) != 1 or _milestones(evidence, findings):
        return ids
    times = time_candidates(evidence, findings)
    if len(times) > 1 or len(list(filter(status_name, status_candidates(evidence, findings)))) != 1:
        return ids
    is_shape_open = not findings.value("shape") and not any(
        suggests(name, "snapshot") for name in times
    )
    has_few_times = any(
        _LEAST_ROWS_PER_SNAPSHOT * evidence.variety[name] <= len(evidence) for name in times
    )
    return named if is_shape_open and has_few_times else []


def _milestones(evidence: Evidence, findings: Findings) -> list[str]:
    """The columns to read as milestones, if there are enough and the settings allow that shape."""
    shape = findings.value("shape")
    if shape != "milestones" and (shape or findings.value("time") or findings.value("end")):
        return []
    columns = milestones.milestone_candidates(evidence, findings)
    return columns if len(columns) >= milestones.FEWEST_MILESTONES else []


def _choose_columns(evidence: Evidence, readings: list[logs.Reading], findings: Findings) -> None:
    columns = _milestones(evidence, findings)
    is_log = readings and readings[0].moving_share >= _LEAST_MOVING_SHARE
    if findings.value("shape") == "milestones" or (columns and not is_log):
        milestones.choose_milestones(evidence, columns, findings)
    elif readings:
        _choose_log(evidence, readings, findings)
    else:
        _choose_without_moves(evidence, findings)


def _choose_log(evidence: Evidence, readings: list[logs.Reading], findings: Findings) -> None:
    """Each step takes the guesses of those before it for granted."""
    reading = readings[0]
    findings.choose("id", [reading.id for reading in readings])
    logs.choose_status(reading, evidence, findings)
    log_shapes.choose_times(reading.objects, reading.times, findings)
    log_shapes.choose_shape(reading.objects, findings)
    if not findings.value("preset"):
        log_shapes.choose_from(reading.objects, findings)
        log_shapes.choose_order(reading.objects, findings)


def _choose_without_moves(evidence: Evidence, findings: Findings) -> None:
    by_names.choose_status(evidence, findings)
    by_names.choose_id(evidence, findings)
    by_names.choose_old_status(findings)
    has_times = findings.value("time") or time_candidates(evidence, findings)
    if not has_times and not findings.value("shape"):
        findings.questions = {}  # They are moot until this is settled.
        findings.doubt("shape", "current", _NO_TIMES_QUESTION)
        return
    id_column = findings.column("id")
    is_one_row_each = id_column is not None and not evidence.of_objects(id_column).repeats(
        id_column
    )
    has_seen_enough = findings.sample.is_whole or evidence.is_sampled is not None
    if (
        is_one_row_each
        and has_seen_enough
        and len(evidence) >= _LEAST_ROWS_FOR_LIVE_TABLE
        and not findings.value("from")
        and not findings.value("shape")
        and not findings.value("preset")
    ):
        findings.doubt("shape", "current", _no_moves_question(id_column))
    if findings.value("shape") != "current":
        by_names.choose_time(evidence, findings)


def _no_moves_question(id_column: str | None) -> str:
    return (
        f"No object can be seen to move: each value of {id_column!r} is in one row only.\n"
        "  If another column is the object, name it with --id.\n"
        "  If there is a time column for each status, name them with --milestone.\n"
        f"{_LIVE_TABLE_REMEDY}\n"
        "  If each row is a purchase, name the buyer's column with --customer."
    )


def _implied_shape(findings: Findings) -> str:
    if findings.value("end"):
        return "intervals"
    if findings.value("lifecycle"):
        return "activities"
    if suggests(findings.value("time") or "", "snapshot"):
        return "snapshots"
    return "events"
