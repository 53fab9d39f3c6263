"""One table with a time column per status, in which each process is a scenario."""

import numpy as np
import pandas as pd
import pytest

from tests.support.harness import run

MILESTONES = ("placed", "paid", "shipped", "delivered", "returned")
COLUMNS = ["process", "id", "status", "updated", *MILESTONES]
FLAGS = {
    "shape": "milestones",
    "id": "id",
    "status": "status",
    "time": "updated",
    "process": "process",
    "milestones": MILESTONES,
    "terminal": ("Archived",),
    "timezone": "America/New_York",
    "report_timezone": "Asia/Tokyo",
    "only": ("flow",),
}
HOUR, DAY = 3600, 86400


def order(process, name, *times, status=None, updated=None):
    """A row. A whole number is that day of March, at 09:00."""
    cells = [
        f"2024-03-{cell:02} 09:00" if isinstance(cell, int) else cell for cell in (updated, *times)
    ]
    return dict(zip(COLUMNS, [process, name, status, *cells], strict=False))


def random_orders(process, count=60):
    """Orders whose stages are skipped, tied and out of order at random."""
    rng = np.random.default_rng(3)
    days = rng.integers(0, 3, (count, 4)).cumsum(axis=1) + rng.integers(1, 15, (count, 1))
    days[:, 1:3] += 5 * (rng.random((count, 2)) < 0.1)
    is_filled = rng.random((count, 4)) < [1, 0.8, 0.8, 0.7]
    return [
        order(process, f"r{number}", *np.where(filled, times.astype(object), None))
        for number, (times, filled) in enumerate(zip(days, is_filled, strict=True))
    ]


def older_export(rows):
    return [row | {"shipped": None, "delivered": None} for row in rows]


ROWS = [
    order("small", "a", 1, 2, 3, 5),
    order("small", "skips", 2, None, 4, 6),
    order("small", "back", 3, 4, 5, 7, 9),
    order("small", "open", 4, 5, 6),
    order("small", "new", 8),
    order("times", "tied", 1, 1, 1, 1),
    order("times", "dates", 1, "2024-03-01", "2024-03-01 11:00", "2024-03-01"),
    order("times", "swapped", 1, 3, 2, 4),
    order("times", "late", 1, 2, 6, 5),
    order("times", "early", 5, 6, 7, 2),
    order("cells", "nulls", 1, "NULL", "#N/A", "NaT", "-"),
    order("cells", "zeros", 1, "0000-00-00 00:00:00", "1900-01-01", "9999-12-31", "1970-01-01"),
    order("cells", "unread", 1, "soon", "later", 4),
    order("cells", "empty", None, "N/A"),
    order("cells", None, 1, 2, 3),
    *(
        order("status", f"d{day}", day, day + 1, day + 2, day + 3, status="OK")
        for day in range(1, 9)
    ),
    order("status", "usual", 1, 2, 3, status="OK"),
    order("status", "word", 1, 2, status="Canceled", updated=4),
    order("status", "named", 1, status="archived"),
    order("status", "column", 1, 2, status="Delivered"),
    order("status", "pending", 1, 2, status="Cancellation requested"),
    order("status", "waiting", 1, 2, status="On hold"),
    order("status", "waiting too", 1, status="On hold"),
    order("status", "reopened", 1, 2, 3, 4, updated=4),
    order("status", "reopened", 1, 2, 3, updated=6),
    order("unmoved", "a", 1),
    order("unmoved", "b", 2),
    *random_orders("once"),
    *random_orders("twice"),
    *older_export(random_orders("twice")),
    *random_orders("twice"),
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return run(tmp_path_factory.mktemp("milestones"), pd.DataFrame(ROWS, columns=COLUMNS), **FLAGS)


def stays(results, process, name):
    query = "select status, duration_seconds from fct_stays where process = ? and object_id = ?"
    return results.rows(f"{query} order by step", process, name)


def endings(results, process):
    query = "select object_id, ending_status from rpt_objects where process = ?"
    return dict(results.rows(query, process))


def note(results, process, topic):
    query = "select message from rpt_notes where process = ? and topic = ?"
    return results.value(query, process, topic)


def test_five_rows_show_both_endings(results):
    query = "select object_id, status from rpt_objects where process = 'small' and is_finished"
    assert dict(results.rows(query)) == {"a": "delivered", "skips": "delivered", "back": "returned"}


def test_no_edge_leads_through_a_skipped_stage(results):
    assert stays(results, "small", "skips") == [
        ("placed", 2 * DAY),
        ("shipped", 2 * DAY),
        ("delivered", None),
    ]


def test_milestones_order_settles_equal_times(results):
    assert [status for status, _ in stays(results, "times", "tied")] == list(MILESTONES[:4])


def test_date_follows_the_clock_times_of_earlier_stages_in_the_sources_zone(results):
    assert stays(results, "times", "dates") == [
        ("placed", 0),
        ("paid", 2 * HOUR),
        ("shipped", 0),
        ("delivered", None),
    ]


def test_swapped_stages_are_kept_as_they_happened(results):
    path = [status for status, _ in stays(results, "times", "swapped")]
    assert path == ["placed", "shipped", "paid", "delivered"]


def test_misdated_stage_leaves_no_finished_object_open_and_is_told(results):
    assert set(endings(results, "times").values()) == {"delivered"}
    assert stays(results, "times", "late")[1:] == [("paid", 3 * DAY), ("delivered", None)]
    assert stays(results, "times", "early")[2:] == [("shipped", None), ("delivered", None)]
    assert "delivered (1), shipped (1)" in note(results, "times", "misdated_milestones")


def test_placeholders_mean_not_reached(results):
    assert (
        stays(results, "cells", "nulls") == stays(results, "cells", "zeros") == [("placed", None)]
    )


def test_unreadable_cells_and_rows_without_a_time_or_an_id_are_rejected(results):
    assert results.rows(
        "select object_id, reason, status, time_text from fct_rejected_rows order by all"
    ) == [
        ("empty", "no time", "placed", None),
        ("unread", "unreadable time", "paid", "soon"),
        ("unread", "unreadable time", "shipped", "later"),
        (None, "no id", "placed", None),
    ]
    assert endings(results, "cells")["unread"] == "delivered"


def test_status_that_has_ended_closes_its_object(results):
    found = {name: ending for name, ending in endings(results, "status").items() if name[0] != "d"}
    assert found == {
        "usual": "delivered",
        "word": "Canceled",
        "named": "archived",
        "column": "delivered",
        "pending": None,
        "waiting": None,
        "waiting too": None,
        "reopened": None,
    }
    assert "On hold (2), Cancellation requested (1)" in note(results, "status", "open_statuses")


def test_ending_at_an_unknown_time_gives_no_wait_and_no_cycle_time(results):
    assert stays(results, "status", "word") == [("placed", DAY), ("paid", None), ("Canceled", None)]
    assert results.rows("select cycle_seconds from rpt_objects where object_id = 'word'") == [
        (None,)
    ]
    assert results.rows(
        "select object_count, p50_seconds from rpt_spans where process = 'status'"
    ) == [(16, 3 * DAY)]
    assert "delivered (2), Canceled (1), archived (1)" in note(results, "status", "untimed_endings")


def test_random_orders_have_no_negative_wait_and_finish_if_delivered(results):
    assert results.value("select min(duration_seconds) from fct_stays where process = 'once'") == 0
    delivered = {row["id"] for row in random_orders("once") if row["delivered"]}
    assert {name for name, ending in endings(results, "once").items() if ending} == delivered


def test_overlapping_exports_read_as_one(results):
    query = "select * exclude (process) from fct_stays where process = ? order by object_id, step"
    assert results.rows(query, "twice") == results.rows(query, "once")


def test_rows_are_counted_as_rows(results):
    assert results.rows("select read_count, rejected_count, repeated_count from rpt_runs") == [
        (len(ROWS), 3, 121)
    ]


def test_process_in_which_nothing_has_moved_has_no_bottleneck(results):
    processes = results.rows("select distinct process from rpt_statuses where is_bottleneck")
    assert ("small",) in processes and ("unmoved",) not in processes
