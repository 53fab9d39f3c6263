"""Whether a long source's first rows tell enough.

In a source that is sorted by time or by status, an object's next row can be far down.
"""

from collections.abc import Sequence

from dagster_pipeline.sources.detection.candidates import (
    IdName,
    id_candidates,
    id_name,
    status_candidates,
    status_name,
    time_candidates,
)
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.logs import Reading
from dagster_pipeline.sources.detection.names import suggests

_LEAST_ROWS_PER_SNAPSHOT = 10
_LEAST_ID_VARIETY = 0.01  # Values per row. Whole objects of a column with fewer would be huge.


def ids_to_follow(evidence: Evidence, readings: Sequence[Reading], findings: Findings) -> list[str]:
    """The id columns whose objects must be seen whole. None, if these rows have told enough."""
    if findings.sample.is_whole or findings.value("shape") == "milestones":
        return []
    ids = [
        name
        for name in id_candidates(evidence, findings)
        if evidence.variety[name] >= _LEAST_ID_VARIETY * len(evidence)
    ]
    if readings and readings[0].is_log:
        rank = id_name(readings[0].id)
        has_rival = any(id_name(name) >= rank and not evidence.repeats(name) for name in ids)
        return ids if has_rival else []
    if _has_choices(evidence, ids, findings) or _may_be_snapshots(evidence, findings):
        return ids
    return []


def _has_choices(evidence: Evidence, ids: Sequence[str], findings: Findings) -> bool:
    """Whether some role is open, and the header does not offer exactly one column for it."""
    offers = {
        "id": [name for name in ids if id_name(name) > IdName.SILENT],
        "status": list(filter(status_name, status_candidates(evidence, findings))),
        "time": time_candidates(evidence, findings),
    }
    return any(len(offers[role]) != 1 and not findings.value(role) for role in offers)


def _may_be_snapshots(evidence: Evidence, findings: Findings) -> bool:
    """Whether many rows share each time, and nothing has yet said that they are snapshots."""
    return not findings.value("shape") and any(
        _LEAST_ROWS_PER_SNAPSHOT * evidence.variety[name] <= len(evidence)
        and not suggests(name, "snapshot")
        for name in time_candidates(evidence, findings)
    )
