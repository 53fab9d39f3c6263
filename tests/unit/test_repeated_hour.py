"""Local times in the hour that comes twice in autumn keep the order of their rows."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.unit.conftest import as_csv, load_path

MIDNIGHT = datetime(2024, 10, 27)  # In UTC. An hour later, Berlin's clocks go from 03:00 to 02:00.
BERLIN = {"timezone": "Europe/Berlin"}


def minutes(rows, column="event_at"):
    """The minutes since MIDNIGHT, in the order of the file."""
    rows = sorted(rows, key=lambda row: row["row_id"])
    return [(row[column] - MIDNIGHT) // timedelta(minutes=1) for row in rows]


def log(*rows, spelling="2024-10-27 {}:00"):
    """A file of (id, clock) rows on that night."""
    return as_csv([("id", "to", "logtime"), *((n, "A", spelling.format(at)) for n, at in rows)])


@pytest.mark.parametrize(
    ("spelling", "flags"),
    [
        ("2024-10-27 {}:00", BERLIN),
        ("27.10.2024 {}", BERLIN),
        ("2024-10-27 {} Europe/Berlin", {}),
        ("{} 27|10|2024", BERLIN | {"time_format": "%H:%M %d|%m|%Y"}),
    ],
)
def test_a_step_back_of_the_clock_is_the_change(load, spelling, flags):
    rows = load(log((1, "02:40"), (1, "02:10"), spelling=spelling), **flags)
    assert minutes(rows) == [40, 70]
    assert [row["time_text"] for row in rows] == [None, None]


def test_typed_local_times_keep_their_order_too(tmp_path):
    at = pd.to_datetime(["2024-10-27 02:40", "2024-10-27 02:10"])
    pd.DataFrame({"id": 1, "to": ["A", "B"], "logtime": at}).to_parquet(tmp_path / "log.parquet")
    assert minutes(load_path(tmp_path / "log.parquet", **BERLIN)) == [40, 70]


def test_a_file_may_run_newest_first(load):
    rows = [(1, "02:10"), (1, "02:40"), (1, "01:00"), (2, "02:50"), (2, "02:20")]
    assert minutes(load(log(*rows), **BERLIN)) == [70, 40, -60, 110, 80]


def test_other_objects_show_the_change_in_a_log_that_is_in_time_order(load):
    assert minutes(load(log((1, "02:10"), (2, "02:50"), (1, "02:20")), **BERLIN)) == [10, 50, 80]


def test_a_shuffled_file_tells_nothing(load):
    rows = [(1, "02:40"), (1, "02:10"), (2, "05:00"), (2, "04:00"), (2, "06:00")]
    assert minutes(load(log(*rows), **BERLIN))[:2] == [100, 70]


def test_times_with_an_offset_stay_where_they_are(load):
    text = log((1, "02:40"), (1, "02:10"), spelling="2024-10-27T{}:00+01:00")
    assert minutes(load(text, **BERLIN)) == [100, 70]


def test_the_order_column_comes_before_the_files_order(load):
    text = "id,to,logtime,n\n1,B,2024-10-27 02:10:00,10\n1,A,2024-10-27 02:40:00,9\n"
    assert minutes(load(text, order="n", **BERLIN)) == [70, 40]


def spans(load, shape, *clocks):
    """The starts and ends of one object's rows, in minutes."""
    table = [(1, "A", f"2024-10-27 {start}", f"2024-10-27 {end}") for start, end in clocks]
    text = as_csv([("id", "to", "logtime", "until"), *table])
    rows = load(text, shape=shape, end="until", **BERLIN)
    return list(zip(minutes(rows), minutes(rows, "end_at"), strict=True))


def test_intervals_still_touch(load):
    clocks = [("01:00", "02:40"), ("02:40", "02:10"), ("02:10", "04:00")]
    assert spans(load, "intervals", *clocks) == [(-60, 40), (40, 70), (70, 180)]
    assert spans(load, "intervals", *clocks[::-1]) == [(70, 180), (40, 70), (-60, 40)]


def test_work_that_overlaps_is_no_step_back(load):
    assert spans(load, "activities", ("02:10", "02:50"), ("02:20", "02:30")) == [
        (70, 110),
        (80, 90),
    ]
    assert spans(load, "activities", ("02:10", "02:50"), ("02:20", "02:05")) == [(10, 50), (20, 65)]


def test_milestones_keep_the_order_of_their_columns(load):
    text = "id,a,b\n1,2024-10-27 02:40,2024-10-27 02:10\n"
    rows = load(text, shape="milestones", id="id", milestones=("a", "b"), **BERLIN)
    assert minutes(rows, "milestone_1_at") + minutes(rows, "milestone_2_at") == [40, 70]


@settings(
    derandomize=True,
    max_examples=12,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.sampled_from(
        [
            ("America/New_York", datetime(2023, 11, 5, 6)),
            ("America/Sao_Paulo", datetime(2018, 2, 18, 2)),  # At midnight.
            ("Australia/Lord_Howe", datetime(2024, 4, 6, 15)),  # By half an hour.
        ]
    ),
    st.lists(st.integers(1, 29), min_size=15, max_size=15),
    st.sampled_from([1, -1]),
)
def test_steps_shorter_than_the_change_survive_it(load, change, steps, direction):
    zone, changed_at = change
    start = changed_at - timedelta(minutes=sum(steps[:8]) - 0.5)
    moments = [start + timedelta(minutes=sum(steps[:count])) for count in range(len(steps))]
    moments = [start - timedelta(days=1), *moments][::direction]
    local = [at.replace(tzinfo=UTC).astimezone(ZoneInfo(zone)) for at in moments]
    rows = load(log(*((1, f"{at:%F %T}") for at in local), spelling="{}"), timezone=zone)
    assert [row["event_at"] for row in sorted(rows, key=lambda row: row["row_id"])] == moments
