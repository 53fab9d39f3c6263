"""A source with several rows for each object: which columns make histories of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dagster_pipeline.sources.detection.activities import lifecycle_columns
from dagster_pipeline.sources.detection.candidates import (
    IdName,
    StatusName,
    best_named,
    id_candidates,
    id_name,
    status_candidates,
    status_name,
    time_candidates,
    without_synonyms,
)
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.histories import Objects
from dagster_pipeline.sources.detection.names import named_like
from dagster_pipeline.sources.roles import PLAIN_NAMES
from dagster_pipeline.storage.spellings import column_key

# Orders that are grouped by customer can beat every shuffle by luck, but only narrowly.
_LEAST_ORDERLINESS = 0.2
_EQUALLY_ORDERLY = 0.1
_LEAST_ROWS_FOR_ORDERLINESS = 20  # In fewer, chance looks as orderly as any process.
_LEAST_MOVING_SHARE = 0.2
_MOST_STATUSES_TRIED = 6
# Some orders pass to another customer, and some tickets to another team.
_MOST_REASSIGNED_SHARE = 0.2
# A column that changes in far fewer objects than another is a detail that was sometimes corrected.
_LEAST_RELATIVE_VARYING = 0.25


@dataclass(frozen=True)
class Reading:
    """An id under which objects move, and the status and time columns that change as they do."""

    objects: Objects
    statuses: list[str]
    times: list[str]

    @property
    def id(self) -> str:
        """The id's column."""
        return self.objects.id

    @property
    def is_log(self) -> bool:
        """Whether enough objects move. A few may do so in overlapping exports of any table."""
        shares = [self.objects.varying_share[name] for name in self.statuses]
        return max(shares) >= _LEAST_MOVING_SHARE

    @cached_property
    def orderliness(self) -> dict[str, float]:
        """That of the histories, under each of the status columns."""
        statuses = self.statuses[:_MOST_STATUSES_TRIED]
        return {name: self.objects.orderliness(name, self.times[0]) for name in statuses}

    @property
    def best_orderliness(self) -> float:
        """Under the status column that suits the id best."""
        return max(self.orderliness.values())


def choose_process(evidence: Evidence, findings: Findings) -> None:
    """In one audit table for orders and invoices, order 17 is not invoice 17."""
    ids = [name for name in id_candidates(evidence, findings) if evidence.repeats(name)]
    ids = [name for name in ids if findings.value("id") or id_name(name) >= IdName.ANY]
    if not ids:
        return
    for name in named_like("process", findings.free(evidence.labels)):
        if Objects.by(evidence, ids[0]).varying_share[name] > _MOST_REASSIGNED_SHARE:
            findings.take("process", name)


def likeliest_readings(
    evidence: Evidence, findings: Findings, *, has_milestones: bool
) -> list[Reading]:
    """The best reading, or several if the rows cannot tell them apart, or none if nothing moves."""
    ids = id_candidates(evidence, findings)
    statuses = status_candidates(evidence, findings)
    statuses = _without_lifecycles(evidence, statuses)
    times = [name for name in time_candidates(evidence, findings) if name in evidence.times]
    if ids and id_name(ids[0]) == IdName.CASE and evidence.repeats(ids[0]):
        ids = best_named(ids, id_name)
    elif ids and id_name(ids[0]) == IdName.OBJECT and evidence.repeats(ids[0]):
        ids = [name for name in ids if id_name(name) >= IdName.ANY]
    process = findings.column("process")
    by_id = {name: _reading(Objects.by(evidence, name, process), statuses, times) for name in ids}
    unmoved = [name for name in ids if by_id[name] is None]
    readings = [
        reading
        for reading in filter(None, by_id.values())
        if findings.value("id")
        or _is_believable(
            reading, _rival_rank(evidence, reading.id, unmoved, has_milestones=has_milestones)
        )
    ]
    return _best(evidence, readings)


def _without_lifecycles(evidence: Evidence, statuses: list[str]) -> list[str]:
    """`start` and `complete` are no statuses, if another column is named at least as much like one."""
    lifecycles = lifecycle_columns(evidence, statuses)
    others = [name for name in statuses if name not in lifecycles]
    if any(map(status_name, lifecycles)) and not any(map(status_name, others)):
        return statuses
    return others or statuses


def _reading(objects: Objects, statuses: Sequence[str], times: Sequence[str]) -> Reading | None:
    changing = [name for name in statuses if objects.varies(name)]
    changing = _varying_most(objects, best_named(changing, status_name))
    times = _varying_most(objects, [name for name in times if objects.varies(name)])
    times.sort(key=objects.evidence.variety.__getitem__, reverse=True)
    return Reading(objects, changing, times) if changing and times else None


def _varying_most(objects: Objects, columns: Sequence[str]) -> list[str]:
    shares = {name: objects.varying_share[name] for name in columns}
    least = _LEAST_RELATIVE_VARYING * max(shares.values(), default=0)
    return [name for name in columns if shares[name] >= least]


def _is_believable(reading: Reading, rival_rank: IdName | None) -> bool:
    """Any column with few values makes objects seem to move, so a weak name needs real histories.

    `rival_rank` is that of the best name under which each row could be an object by itself.
    """
    rank = id_name(reading.id)
    if rank == IdName.CASE or column_key(reading.id) == PLAIN_NAMES["id"]:
        return True  # A plain `id` is never another table's.
    if rank > IdName.SILENT and rival_rank is None:
        return True
    if rank == IdName.OBJECT and rival_rank is not None and rival_rank < rank:
        is_small = len(reading.objects.evidence) < _LEAST_ROWS_FOR_ORDERLINESS
        return rival_rank < IdName.ANY or is_small or reading.best_orderliness > 0
    return reading.best_orderliness >= _LEAST_ORDERLINESS


def _rival_rank(
    evidence: Evidence, column: str, unmoved: Sequence[str], *, has_milestones: bool
) -> IdName | None:
    ranks = [
        id_name(name)
        for name in unmoved
        if id_name(name) > IdName.ROW_KEY and evidence.variety[name] > evidence.variety[column]
    ]
    # A table of milestones may have no id at all.
    if has_milestones and len(evidence) >= _LEAST_ROWS_FOR_ORDERLINESS:
        ranks.append(IdName.SILENT)
    return max(ranks, default=None)


def _best(evidence: Evidence, readings: list[Reading]) -> list[Reading]:
    """Of those that do not just lump another's objects together, the most orderly and best named."""
    if len(readings) < 2:
        return readings
    finest = [
        reading for reading in readings if not any(_lumps(reading, other) for other in readings)
    ] or readings
    least = max(reading.best_orderliness for reading in finest) - _EQUALLY_ORDERLY
    orderly = [reading.id for reading in finest if reading.best_orderliness >= least]
    names = without_synonyms(evidence, best_named(orderly, id_name))
    # A name that says it is an id is not overruled without asking.
    first = readings[0].id
    if id_name(first) >= IdName.ANY and id_name(first) > id_name(names[0]):
        names.append(first)
    by_id = {reading.id: reading for reading in readings}
    return [by_id[name] for name in names]


def _lumps(reading: Reading, finer: Reading) -> bool:
    """Whether each of its objects is several of the other's, as a customer is several orders."""
    rank, finer_rank = id_name(reading.id), id_name(finer.id)
    if finer_rank < IdName.ANY <= rank:
        return False
    if rank == finer_rank == IdName.FOREIGN_KEY:
        return False  # A user's history is as much one as a session's.
    variety = finer.objects.evidence.variety
    return (
        variety[reading.id] < variety[finer.id]
        and finer.objects.varying_share[reading.id] <= _MOST_REASSIGNED_SHARE
    )


def choose_status(reading: Reading, evidence: Evidence, findings: Findings) -> None:
    """A column whose name says nothing is taken only if no other could be meant."""
    columns = without_synonyms(evidence, reading.statuses)
    if len(columns) > 1:
        columns.sort(key=lambda name: reading.orderliness.get(name, 0), reverse=True)
    if status_name(columns[0]) > StatusName.SILENT:
        findings.choose("status", columns)
        return
    unchanging = [name for name in status_candidates(evidence, findings) if status_name(name)]
    is_orderly = reading.best_orderliness >= _LEAST_ORDERLINESS
    if len(columns) == 1 and is_orderly and not unchanging:
        findings.take("status", columns[0])
    else:
        findings.ask("status", [*columns, *unchanging])
