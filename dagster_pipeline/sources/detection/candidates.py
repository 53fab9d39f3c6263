"""The columns that could be the id, the status or the time, the likeliest by name first."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.names import named_like, suggests
from dagster_pipeline.sources.limits import MOST_STATUSES

_MOST_IDS = 12  # Each is tested against the rows.


class IdName(IntEnum):
    """How strongly a name says that its column is the object's id."""

    ROW_KEY = 0  # history_id
    SILENT = 1  # title
    FOREIGN_KEY = 2  # customer_id
    ANY = 3  # id, widget_id
    OBJECT = 4  # order_id, ticket
    CASE = 5  # Case ID


class StatusName(IntEnum):
    """How strongly a name says that its column is the status."""

    SILENT = 0  # handling
    VALUE = 1  # new_value
    EVENT = 2  # action
    QUALIFIED = 3  # order_status
    PLAIN = 4  # status


_ID_KINDS = {
    "case_id": IdName.CASE,
    "row_key": IdName.ROW_KEY,
    "foreign_key": IdName.FOREIGN_KEY,
    "object_id": IdName.OBJECT,
    "any_id": IdName.ANY,
}
_STATUS_KINDS = {
    "status": StatusName.PLAIN,
    "qualified_status": StatusName.QUALIFIED,
    "event": StatusName.EVENT,
    "new_value": StatusName.VALUE,
}


def id_name(column: str) -> IdName:
    """The first kind that fits decides."""
    return next((rank for kind, rank in _ID_KINDS.items() if suggests(column, kind)), IdName.SILENT)


def status_name(column: str) -> StatusName:
    """The first kind that fits decides."""
    ranks = (rank for kind, rank in _STATUS_KINDS.items() if suggests(column, kind))
    return next(ranks, StatusName.SILENT)


def best_named(columns: Sequence[str], rank: Callable[[str], int]) -> list[str]:
    """Those whose names rank highest, in their order."""
    highest = max(map(rank, columns), default=0)
    return [name for name in columns if rank(name) == highest]


def id_candidates(evidence: Evidence, findings: Findings) -> list[str]:
    """Of columns that are named equally well, those with more different values come first."""
    if findings.value("id"):
        return list(filter(None, [findings.column("id")]))
    columns = [name for name in findings.free(evidence.labels) if _could_be_id(evidence, name)]
    if all(id_name(name) == IdName.SILENT for name in columns):
        # An id that is often missing is still the id, if no other is named like one.
        columns += [
            name for name in findings.free(list(evidence.texts)) if id_name(name) >= IdName.ANY
        ]
    columns.sort(key=lambda name: (id_name(name), evidence.variety[name]), reverse=True)
    return columns[:_MOST_IDS]


def _could_be_id(evidence: Evidence, column: str) -> bool:
    if status_name(column) or suggests(column, "from"):
        return False
    return id_name(column) > IdName.SILENT or (
        evidence.variety[column] > 1
        and not suggests(column, "weight", "order", "actor", "time")
        and not evidence.holds_fractions(column)
    )


def status_candidates(evidence: Evidence, findings: Findings) -> list[str]:
    """A column whose name says nothing must at least look like a few recurring labels."""
    if findings.value("status"):
        return list(filter(None, [findings.column("status")]))
    filled = [
        name for name in evidence.texts if evidence.variety[name] and name not in evidence.times
    ]
    columns = [
        name
        for name in findings.free(filled)
        if status_name(name) or _could_be_status(evidence, name)
    ]
    return sorted(columns, key=status_name, reverse=True)


def without_addresses(evidence: Evidence, statuses: Sequence[str]) -> list[str]:
    """Beside a city, a `state` is a place. Only where objects move can the rows show otherwise."""
    if not named_like("address", evidence.texts):
        return list(statuses)
    return [name for name in statuses if not suggests(name, "place")]


def _could_be_status(evidence: Evidence, column: str) -> bool:
    return (
        column in evidence.labels
        and 1 < evidence.variety[column] <= MOST_STATUSES
        and evidence.repeats(column)
        and id_name(column) == IdName.SILENT
        and not suggests(column, "from", "weight", "order", "actor", "field", "time")
        and not evidence.holds_fractions(column)
    )


def time_candidates(evidence: Evidence, findings: Findings) -> list[str]:
    """Planned times and those of loading the table count only if there are no others.

    If no column reads as times, those that are named or look so are offered. A run then says what
    it cannot read.
    """
    if findings.value("time"):
        return list(filter(None, [findings.column("time")]))
    columns = findings.free(list(evidence.times))
    if not columns:
        labels = [
            name for name in findings.free(evidence.labels) if not evidence.holds_numbers(name)
        ]
        return [name for name in labels if evidence.looks_dated(name)] or named_like("time", labels)
    return [name for name in columns if not suggests(name, "no_event")] or columns


def without_synonyms(evidence: Evidence, columns: Sequence[str]) -> list[str]:
    """Of columns that say the same, such as a code and its name, the first that holds words."""
    kept: list[str] = []
    for name in sorted(columns, key=evidence.holds_numbers):
        if not any(evidence.are_alike(name, other) for other in kept):
            kept.append(name)
    return [name for name in columns if name in kept]
