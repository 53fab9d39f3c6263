"""With the id and the status known: which times a log has, and what one of its rows says."""

from collections.abc import Sequence
from itertools import permutations

import pandas as pd

from dagster_pipeline.sources.detection.activities import lifecycle_columns, pairs_up
from dagster_pipeline.sources.detection.findings import Findings
from dagster_pipeline.sources.detection.histories import Objects
from dagster_pipeline.sources.detection.names import named_like, suggests

_NEARLY_ALL = 0.9
_MOST = 0.5
# These are the holes that int_interval_rows takes for none.
_MOMENT, _DAY = pd.Timedelta(seconds=1), pd.Timedelta(days=1)
_LEAST_OBJECTS_PER_SNAPSHOT = 5
_OPEN_END_MARGIN = pd.Timedelta(days=365)  # An end so long after the last start stands for none.


def choose_times(objects: Objects, times: Sequence[str], findings: Findings) -> None:
    """The time, out of those that change within objects, and the end that goes with it."""
    if findings.value("time"):
        return
    may_end = findings.value("shape") in (None, "intervals", "activities")
    if may_end and (pair := _start_and_end(objects, times, findings)):
        findings.take("time", pair[0])
        findings.take("end", pair[1])
        return
    evidence = objects.evidence
    filled = [name for name in times if evidence.is_filled(name)] or times
    different: list[str] = []
    for name in sorted(filled, key=lambda name: not suggests(name, "event_time")):
        if not any(_are_same(evidence.times[name], evidence.times[other]) for other in different):
            different.append(name)
    well_named = [name for name in different if suggests(name, "event_time", "snapshot")]
    findings.choose("time", well_named if len(well_named) == 1 else different)


def _are_same(times: pd.Series, others: pd.Series) -> bool:
    """Also true of a time and a column with only its date."""
    is_same = ((times - others).abs() <= _MOMENT) | (times.dt.floor("D") == others)
    return is_same.mean() >= _NEARLY_ALL


def _start_and_end(
    objects: Objects, times: Sequence[str], findings: Findings
) -> tuple[str, str] | None:
    """Two columns of which the second is never earlier, and that are named or chained like a period."""
    values = objects.evidence.times
    ends = [name for name in values if not suggests(name, "no_event", "updated")]
    if given_end := findings.column("end"):
        ends = [given_end]
    fitting = {}
    for start, end in permutations(values, 2):
        is_filled = objects.evidence.is_filled(start) or objects.evidence.is_filled(end)
        if start not in times or end not in ends or not is_filled:
            continue
        lengths = (values[end] - values[start]).dropna()
        if (lengths >= pd.Timedelta(0)).mean() < _NEARLY_ALL:
            continue
        is_chained = lengths.max() > _MOMENT and _touching_share(objects, start, end) > _MOST
        is_named = suggests(start, "start") and suggests(end, "end", "event_time")
        if is_named or (is_chained and (end not in times or objects.varies(end))):
            fitting[start, end] = (is_named, is_chained, suggests(end, "end"))
    return max(fitting, key=fitting.__getitem__, default=None)


def _touching_share(objects: Objects, start: str, end: str) -> float:
    """Of the rows that have an end and a successor, the share that end as it starts."""
    times = objects.evidence.times
    holes = (objects.following(times[start], start) - times[end]).dropna()
    if holes.empty:
        return 1.0
    is_whole_day = times[end].loc[holes.index].dt.strftime("%H%M%S") == "000000"
    return float(((holes.abs() <= _MOMENT) | ((holes == _DAY) & is_whole_day)).mean())


def choose_shape(objects: Objects, status: str, time: str, findings: Findings) -> None:
    """Events, unless an end, a lifecycle column or the spacing of the rows says otherwise."""
    evidence = objects.evidence
    if end := findings.column("end"):
        findings.take("shape", _shape_of_periods(objects, time, end))
    elif findings.value("shape") in (None, "activities"):
        for name in lifecycle_columns(evidence, findings.free(evidence.labels)):
            if pairs_up(evidence, name, objects.id, status):
                findings.take("lifecycle", name)
    if not findings.value("lifecycle") and _are_snapshots(objects, status, time):
        findings.take("shape", "snapshots")


def _shape_of_periods(objects: Objects, start: str, end: str) -> str:
    """Intervals follow on each other and some last one stays open. Work has gaps, and it ends."""
    times = objects.evidence.times
    if end not in times or suggests(end, "validity"):
        return "intervals"
    is_open = times[end].isna() | (times[end] > times[start].max() + _OPEN_END_MARGIN)
    if is_open.any() and _touching_share(objects, start, end) > _MOST:
        return "intervals"
    return "activities"


def _are_snapshots(objects: Objects, status: str, time: str) -> bool:
    """Many objects share each date, each is there again on the next, and mostly it has not moved."""
    texts, dates = objects.evidence.texts, objects.evidence.times[time].dt.floor("D")
    if dates.count() < _LEAST_OBJECTS_PER_SNAPSHOT * dates.nunique():
        return False
    date_numbers = dates.rank(method="dense")
    steps = (objects.following(date_numbers, time) - date_numbers).dropna()
    next_statuses = objects.following(texts[status], time).loc[steps.index]
    is_unmoved = next_statuses == texts[status].loc[steps.index]
    return (steps == 1).mean() >= _NEARLY_ALL and is_unmoved.mean() > _MOST


def choose_from(objects: Objects, status: str, time: str, findings: Findings) -> None:
    """A column named like the old status, which mostly holds the status of the row before."""
    if findings.value("shape") not in (None, "events"):
        return
    evidence = objects.evidence
    shares = {}
    for name in findings.free(list(evidence.texts)):
        if suggests(name, "from"):
            stated = objects.following(evidence.texts[name], time).dropna()
            shares[name] = (stated == evidence.texts[status].loc[stated.index]).mean()
    fitting = [name for name in shares if shares[name] > _MOST]
    findings.take("from", max(fitting, key=shares.__getitem__, default=None))


def choose_created(objects: Objects, findings: Findings) -> None:
    """If rows name their old status, the object's own creation time says when its first began."""
    times = findings.free(list(objects.evidence.times))
    columns = [name for name in named_like("created", times) if not objects.varies(name)]
    if findings.value("from") and len(columns) == 1:
        findings.take("created", columns[0])


def choose_order(objects: Objects, time: str, findings: Findings) -> None:
    """If some rows are tied, a column named like a sequence number that grows with the time."""
    evidence = objects.evidence
    waits = (objects.following(evidence.times[time], time) - evidence.times[time]).dropna()
    is_tied = waits == pd.Timedelta(0)
    if not is_tied.any():
        return
    for name in named_like("order", findings.free(evidence.labels)):
        numbers = pd.to_numeric(evidence.texts[name], errors="coerce")
        growth = (objects.following(numbers, time) - numbers).loc[waits.index]
        if (growth[~is_tied] > 0).mean() >= _NEARLY_ALL:
            findings.take("order", name)
