"""Best guesses from the first rows, for what the header leaves open.

`statusflow init` writes them down for the user to check. A run never acts on them by itself.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from dagster_pipeline.sources.detection.names import named_like
from dagster_pipeline.sources.detection.sample import SAMPLE_ROWS, Sample
from dagster_pipeline.sources.limits import MOST_STATUSES

# The start of a date in digits or words, or a Unix time in seconds or milliseconds.
_DATE = re.compile(
    r"\s*(\d{1,4}[-/. ]\w{1,9}[-/. ,]+\d{1,4}|[A-Za-z]{3,9},? \d{1,2}|1\d{9}(\d{3})?$)"
)
_LEAST_DATE_SHARE = 0.8  # A column of times may have some that are unreadable.
_LEAST_ROWS_FOR_SHAPE = 20  # Fewer can look like any shape by chance.
# A live table's rows were changed at many times. If more share each time, it may be one snapshot.
_MOST_LIVE_ROWS_PER_TIME = 10
_LEAST_SNAPSHOT_SHARE = 0.5  # Of all objects, the share that the average snapshot lists.


def guess_settings(sample: Sample, known: Mapping[str, Any], *, with_shape: bool) -> dict[str, str]:
    """Guesses for the roles that the `known` settings lack and, if asked, for a likelier shape."""
    guesses = _guess_columns(sample, known)
    if is_purchase_table(known):
        guesses = {role: name for role, name in guesses.items() if role == "time"}
    settings = {**known, **guesses}
    if with_shape and "id" in settings:
        shape = _guess_shape(sample, settings["id"], settings.get("time", ""))
        if shape:
            guesses["shape"] = shape
    return guesses


def is_purchase_table(settings: Mapping[str, Any]) -> bool:
    """In such a table each row is an object, so it needs neither an id nor a status."""
    return "customer" in settings and "status" not in settings


def _guess_columns(sample: Sample, known: Mapping[str, Any]) -> dict[str, str]:
    """For each missing role, the column that behaves most like it. Telling names go first."""
    free = [
        name for name in sample.columns if name not in known.values() and sample.filled_values(name)
    ]
    dates = [name for name in free if _are_dates(sample.filled_values(name))]
    others = [name for name in free if name not in dates]
    guesses = {}
    if "id" not in known and others:
        guesses["id"] = _likeliest_id(sample, others)
    if "time" not in known and dates and known["shape"] != "current":
        guesses["time"] = max(dates, key=lambda name: _variety(sample, name))
    statuses = [
        name
        for name in others
        if name != guesses.get("id") and 1 < _variety(sample, name) <= MOST_STATUSES
    ]
    if "status" not in known and statuses:
        guesses["status"] = _likeliest_status(sample, statuses)
    orders = named_like("order", sample.columns)
    if "order" not in known and len(orders) == 1:
        guesses["order"] = orders[0]
    return guesses


def _are_dates(values: Sequence[str]) -> bool:
    return sum(1 for value in values if _DATE.match(value)) > _LEAST_DATE_SHARE * len(values)


def _variety(sample: Sample, column: str) -> int:
    return len(set(sample.filled_values(column)))


def _likeliest_id(sample: Sample, candidates: Sequence[str]) -> str:
    """By its name, then by repeating, then by coming first, then by its many values."""
    well_named = named_like("id", candidates)

    def likelihood(name: str) -> tuple[bool, bool, bool, int]:
        is_first = name == candidates[0]
        return name in well_named, sample.repeats(name), is_first, _variety(sample, name)

    return max(candidates, key=likelihood)


def _likeliest_status(sample: Sample, candidates: Sequence[str]) -> str:
    """By its name, then by holding words and not numbers."""
    well_named = named_like("status", candidates)
    return max(
        candidates,
        key=lambda name: (name in well_named, not sample.filled_values(name)[0].isdigit()),
    )


def _guess_shape(sample: Sample, id_name: str, time_name: str) -> str | None:
    """`current` or `snapshots`, or None if the rows may well be events."""
    time_column = sample.named(time_name)
    if not time_column:
        return "current"
    ids = sample.values(sample.named(id_name) or sample.columns[0])
    times = sample.values(time_column)
    if len(ids) < _LEAST_ROWS_FOR_SHAPE:
        return None
    has_row_per_object = len(set(ids)) == len(ids)
    if has_row_per_object and len(set(times)) > len(ids) / _MOST_LIVE_ROWS_PER_TIME:
        # The objects of a longer source may come again beyond the sample.
        return "current" if len(ids) < SAMPLE_ROWS else None
    return "snapshots" if _lists_most_objects_each_time(ids, times) else None


def _lists_most_objects_each_time(ids: Sequence[str | None], times: Sequence[str | None]) -> bool:
    ids_by_time = defaultdict(set)
    for object_id, time in zip(ids, times, strict=True):
        ids_by_time[time].add(object_id)
    listed_count = sum(map(len, ids_by_time.values()))
    return listed_count >= _LEAST_SNAPSHOT_SHARE * len(ids_by_time) * len(set(ids))
