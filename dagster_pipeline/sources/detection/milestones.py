"""A source with one row for each object: its id, and the times at which it reached each status."""

import shlex
from collections.abc import Sequence

import pandas as pd

from dagster_pipeline.sources.detection import false_milestones
from dagster_pipeline.sources.detection.candidates import (
    IdName,
    StatusName,
    best_named,
    id_candidates,
    id_name,
    status_candidates,
    status_name,
    without_addresses,
)
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.histories import Objects
from dagster_pipeline.sources.detection.names import named_like, plain_words, suggests
from python_models.wording import listed

FEWEST_MILESTONES = 2
_MOST_REVISED_SHARE = 0.2  # Of the objects. Overlapping exports show some of them twice.
_LEAST_OBJECTS_PER_ROW = 0.1  # Order lines repeat their order's times, but hardly more often.
_LEAST_ROWS_TO_DOUBT = 5


def milestone_candidates(evidence: Evidence, findings: Findings) -> list[str]:
    """The times that may mark progress, in the order in which they usually come."""
    if findings.given["milestones"]:
        names = map(findings.sample.named, findings.given["milestones"])
        return [name for name in names if name and name in evidence.times]
    times = evidence.times
    columns = [
        name
        for name in findings.free(list(times))
        if not suggests(name, "no_event", "updated", "snapshot")
        and not _is_time_of_export(times, name)
    ]
    different = [
        name
        for number, name in enumerate(columns)
        if not any(_is_same_time(times, name, other) for other in columns[:number])
    ]
    return _in_usual_order(times[different])


def _is_time_of_export(times: pd.DataFrame, column: str) -> bool:
    """It is the same in every row, and no other time is later."""
    is_constant = times[column].notna().all() and times[column].nunique() == 1
    is_latest = times[column].max() >= times.max().max()
    return len(times) >= _LEAST_ROWS_TO_DOUBT and is_constant and is_latest


def _is_same_time(times: pd.DataFrame, column: str, other: str) -> bool:
    """Whether the two are one time in two forms, as `closed_at` and `closed_date` are."""
    differing_words = set(plain_words(column).split()) ^ set(plain_words(other).split())
    if not all(suggests(word, "time_word") for word in differing_words):
        return False
    return times[column].dt.floor("D").equals(times[other].dt.floor("D"))


def _in_usual_order(times: pd.DataFrame) -> list[str]:
    """By how many others usually come earlier (Copeland's method), and then as in the header."""

    def earlier_count(name: str) -> int:
        earlier = times.lt(times[name], axis="index").sum()
        later = times.gt(times[name], axis="index").sum()
        return int((earlier > later).sum())

    return sorted(times, key=earlier_count)


def choose_milestones(evidence: Evidence, columns: Sequence[str], findings: Findings) -> None:
    """Read the source as milestones, with today's status and the time of its last update if it has them."""
    if not findings.given["milestones"]:
        progress = [
            name
            for name in columns
            if not false_milestones.belongs_to_party(evidence, name, columns)
        ]
        columns = progress if len(progress) >= FEWEST_MILESTONES else columns
    _choose_id(evidence, columns, findings)
    findings.take("shape", "milestones")
    if doubtful := false_milestones.doubtful(evidence, columns):
        likely = [name for name in columns if name not in doubtful]
        likely = likely if len(likely) >= FEWEST_MILESTONES else list(columns)
        flags = " ".join(f"--milestone {shlex.quote(name)}" for name in likely)
        findings.doubt(
            "milestones",
            tuple(likely),
            f"Each row is one object, with a time for each status. But {listed(list(map(repr, doubtful)))} "
            "may be a plan or the last update, since it is filled where an earlier time is not. "
            f"Name the columns that mark progress, in their order, such as: {flags}",
        )
    findings.take("milestones", tuple(columns))
    _choose_state_today(evidence, columns, findings)


def _choose_state_today(evidence: Evidence, milestones: Sequence[str], findings: Findings) -> None:
    """The columns that tell what has become of an object whose times stop short."""
    flags = named_like("dropped_flag", findings.free(evidence.labels))
    findings.take("deleted", next((name for name in flags if evidence.variety[name] <= 2), None))
    statuses = [
        name
        for name in status_candidates(evidence, findings)
        if status_name(name) >= StatusName.QUALIFIED
    ]
    findings.take("status", next(iter(without_addresses(evidence, statuses)), None))
    if status := findings.column("status"):
        updates = named_like("updated", findings.free(list(evidence.times)))
        findings.take("time", next(filter(evidence.is_filled, updates), None))
        findings.take(
            "working", false_milestones.statuses_with_planned_end(evidence, status, milestones)
        )


def _choose_id(evidence: Evidence, milestones: Sequence[str], findings: Findings) -> None:
    """The best-named column whose rows agree in their times. Without one, each row is an object."""
    candidates, fitting = id_candidates(evidence, findings), []
    for name in candidates:
        objects = Objects.by(evidence, name)
        object_count = objects.evidence.variety[name]
        if id_name(name) < IdName.ANY:
            fits = not objects.evidence.repeats(name) and name == evidence.texts.columns[0]
        else:
            fits = object_count >= _LEAST_OBJECTS_PER_ROW * len(objects.evidence) and all(
                objects.varying_share.get(column, 0) <= _MOST_REVISED_SHARE for column in milestones
            )
        if fits:
            fitting.append(name)
    best = best_named(fitting, id_name)
    findings.take("id", next((name for name in evidence.texts if name in best), None))
    if not fitting and (named := [name for name in candidates if id_name(name) > IdName.SILENT]):
        findings.doubt(
            "shape",
            "milestones",
            f"If the object is {named[0]!r}, say so with --id. If each row is an object by itself, "
            "with a time for each status, add --shape milestones.",
        )
