"""When intervals and snapshots imply a delete. Each scenario is a process of one log."""

from datetime import datetime, timedelta

import pytest

from tests.support.models import query_model

DELETES = """
    select process, object_id, day(event_at) from int_shaped_rows
    where is_deleted and rejection_reason is null order by all
"""


def day(number):
    """A day of March 2024. Text stands for itself."""
    return f"2024-03-{number:02}" if isinstance(number, int) else number


def finished(count, closed_day):
    return [
        row
        for n in range(count)
        for row in [(f"t{n}", "New", 1, 2), (f"t{n}", "Closed", 2, closed_day(n))]
    ]


# Rows of id, status, start and end, and the deletes as id and day.
INTERVALS = {
    "left open": ([("a", "New", 1, ""), ("a", "Work", 3, "9999-12-31"), ("a", "Done", 5, "")], []),
    "closed late": ([("a", "New", 1, 20), ("a", "Work", 3, 21), ("a", "Done", 5, "")], []),
    "left open, then gone": ([("a", "New", 1, ""), ("a", "Work", 3, 5)], [("a", 5)]),
    "end before start": ([("a", "New", 1, 3), ("a", "Work", 3, 2)], []),
    "unreadable end": ([("a", "New", 1, 3), ("a", "Work", 3, "current")], []),
    "there and back in a day": ([("a", "New", 1, 1), ("a", "Work", 1, 1), ("a", "New", 1, "")], []),
    "far end, closed by a later extract": (
        [("a", "New", 1, "9999-12-31"), ("a", "New", 1, 4)],
        [("a", 4)],
    ),
    "successor has no status": ([("a", "New", 1, 3), ("a", "", 3, 6), ("a", "Done", 6, "")], []),
    "successor has no id": ([("a", "New", 1, 3), ("", "Work", 3, 6), ("a", "Done", 6, "")], []),
    "successor is unreadable": ([("a", "New", 1, 3), ("a", "Work", "soon", "")], []),
    "successor is a stray": (
        [("a", "New", 1, 3), ("a", "Work", "1970-01-01", 6), ("a", "Done", 6, 9)],
        [("a", 9)],
    ),
    "closed at once": ([*finished(3, lambda n: 2), ("t0", "New", 9, "")], []),
    "closed some days later": (finished(8, lambda n: 3 + n), []),
    "one finished object purged": (finished(8, lambda n: "" if n else 9), [("t0", 9)]),
    "subscriptions": (
        [(f"t{n}", "Active", 1, 3 + n) for n in range(6)],
        [(f"t{n}", 3 + n) for n in range(6)],
    ),
    "always deleted, beside an ending that stays open": (
        finished(5, lambda n: "")
        + [(n, *row) for n in "abcde" for row in [("New", 1, 2), ("Spam", 2, 3)]],
        [(n, 3) for n in "abcde"],
    ),
    "deleted together": (
        [(n, "New", 1, 9) for n in "abc"],
        [(n, 9) for n in "abc"],
    ),
}


def seen(**ids_by_day):
    """`d3="ab"` is a snapshot of 3 March that holds the objects a and b."""
    return [(key, "Open", int(name[1:])) for name, keys in ids_by_day.items() for key in keys]


def nightly():
    """Extracts that run over midnight, each with the objects in another order."""
    return [
        (key, "Open", str(datetime(2024, 3, night, 23, 58) + timedelta(seconds=30 * place)))
        for night, keys in enumerate(["abcdef", "fedcba", "abcdef", "abcde"], start=1)
        for place, key in enumerate(keys)
    ]


# Rows of id, status and date, and the deletes as id and day.
SNAPSHOTS = {
    "daily": (seen(**{f"d{n}": "abcdefghijklmnop" for n in range(1, 16)}), []),
    "weekly": (seen(d1="abc", d8="abc", d15="ab"), [("c", 15)]),
    "ends early": (seen(d1="abc", d2="abc"), []),
    "misses a day": (seen(d1="abc", d3="abc", d4="abc"), []),
    "gone during a cut extract": (seen(d1="abcde", d2="a", d3="abcd"), [("e", 3)]),
    "two cut extracts": (seen(d1="abcde", d2="a", d3="a", d4="abcde"), []),
    "a third is back at once": (
        seen(d1="abcdefghijklmno", d2="abcdefghij", d3="abcdefghijklmno"),
        [],
    ),
    "open tickets only": (seen(d1="abc", d8="cde"), [("a", 8), ("b", 8)]),
    "teams take turns": (seen(d1="abc", d2="def", d3="abc", d4="def"), []),
    "over midnight": (nightly(), [("f", 4)]),
    "unreadable date": ([*seen(d1="abc", d2="ab", d3="abc"), ("c", "Open", "soon")], []),
    "stray date": ([*seen(d1="abc", d2="abc", d3="ab"), ("c", "Open", "1970-01-01")], []),
    "future date": ([*seen(d1="abc", d2="ab", d3="abc"), ("c", "Open", "2204-03-02")], []),
    "no id": ([*seen(d1="abc", d2="ab", d3="abc"), ("", "Open", 2)], []),
    "last row rejected": ([*seen(d1="abc", d2="ab", d3="ab"), ("c", "", 2)], [("c", 3)]),
}


def deletes_of(folder, header, scenarios, **flags):
    lines = [
        ",".join([f'"{name}"', str(key), status, *map(day, days)])
        for name, (rows, _) in scenarios.items()
        for key, status, *days in rows
    ]
    text = "\n".join([header, *lines]) + "\n"
    return query_model(folder, [text], ["int_shaped_rows"], DELETES, process="process", **flags)


@pytest.fixture(scope="module")
def interval_deletes(tmp_path_factory):
    header = "process,id,status,time,until"
    folder = tmp_path_factory.mktemp("intervals")
    return deletes_of(folder, header, INTERVALS, shape="intervals", end="until")


@pytest.fixture(scope="module")
def snapshot_deletes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("snapshots")
    return deletes_of(folder, "process,id,status,time", SNAPSHOTS, shape="snapshots")


@pytest.mark.parametrize("name", INTERVALS)
def test_intervals_imply_only_true_deletes(interval_deletes, name):
    assert [row[1:] for row in interval_deletes if row[0] == name] == INTERVALS[name][1]


def test_export_that_ends_all_running_intervals_deletes_none_of_them(tmp_path):
    scenarios = {"p": ([(n, "New", n, 9) for n in (1, 2, 3)] + [("a", "New", 1, 4)], None)}
    header = "process,id,status,time,until"
    deletes = deletes_of(tmp_path, header, scenarios, shape="intervals", end="until")
    assert deletes == [("p", "a", 4)]


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_snapshots_imply_only_true_deletes(snapshot_deletes, name):
    assert [row[1:] for row in snapshot_deletes if row[0] == name] == SNAPSHOTS[name][1]
