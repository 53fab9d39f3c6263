"""Which times are taken for strays. Each scenario is a process of one log."""

import random
from datetime import datetime, timedelta

import pytest

from tests.support.models import query_model

START = datetime(2024, 1, 1, 9)
STRAY, TRUE = "stray", "true"


def tickets(count, start=START, hours_apart=12, prefix="t"):
    """Rows of id, status, time and whether it is a stray. Each ticket is done in two days."""
    return [
        (f"{prefix}{n}", status, start + timedelta(hours=n * hours_apart, days=step), TRUE)
        for n in range(count)
        for step, status in enumerate(["New", "Work", "Done"])
    ]


def retimed(rows, places, **parts):
    """The rows, with these parts of the time replaced at these places."""
    return [
        (key, status, time.replace(**parts), STRAY)
        if place in places
        else (key, status, time, fate)
        for place, (key, status, time, fate) in enumerate(rows)
    ]


def one_object(key, fate, **dates):
    return [(key, status, datetime.fromisoformat(day), fate) for status, day in dates.items()]


def sparse(seed):
    """A few dozen rows, with months between tickets and waits that have a long tail."""
    generator, rows, arrival = random.Random(seed), [], datetime(2015, 1, 1)
    for number in range(12):
        time = arrival = arrival + timedelta(days=generator.expovariate(1 / 60))
        for status in ["New", "Work", "Done"]:
            rows.append((number, status, time, TRUE))
            time += timedelta(days=generator.lognormvariate(2, 1.3))
    return rows


BUSY = tickets(150)
EPOCH = {"year": 1970, "month": 1, "day": 1, "hour": 0}
SEASONS = [row for y in (2021, 2022) for row in tickets(99, datetime(y, 5, 1), prefix=y)]
SCENARIOS = {
    "three at the epoch": retimed(BUSY, {3, 40, 80}, **EPOCH),
    "most at the epoch": retimed(BUSY, range(300), **EPOCH),
    "a whole object at the epoch": retimed(BUSY, {3, 4, 5}, year=1970),
    "many at the millennium": retimed(BUSY, range(0, 450, 4), **EPOCH | {"year": 2000}),
    "century": retimed(BUSY, {30}, year=1924),
    "decade": retimed(BUSY, {30}, year=2014),
    "last year, first row": retimed(BUSY, {30}, year=2023),
    "last year, last row": retimed(BUSY, {32}, year=2023),
    "several kinds": retimed(retimed(retimed(BUSY, {9}, year=2022), {70}, year=2025), {1}, **EPOCH),
    "next year": retimed(BUSY, {31, 200, 401}, year=2025),
    "small, next year": retimed(tickets(12), {10}, year=2025),
    "tiny, epoch": retimed(tickets(2), {1}, **EPOCH),
    "only at the epoch": one_object("a", STRAY, New="1970-01-01"),
    "old object": BUSY + one_object("a", TRUE, New="2009-01-01", Work="2009-02-01"),
    "old object beside a stray": retimed(BUSY, {3}, **EPOCH)
    + one_object("a", TRUE, New="2019-01-01", Work="2019-02-01", Done="2024-02-01"),
    "opened years before": BUSY + one_object("a", TRUE, New="2020-07-01", Done="2024-02-01"),
    "opened a decade before": BUSY + one_object("a", TRUE, New="2013-07-01", Done="2024-02-01"),
    "forgotten": BUSY + one_object("a", TRUE, New="2020-02-01"),
    "small, closed late": tickets(12) + one_object("a", TRUE, New="2024-01-02", Done="2024-09-01"),
    "new season": BUSY + tickets(2, datetime(2024, 12, 20), prefix="new"),
    "first row of a third season": SEASONS + one_object("a", TRUE, New="2023-05-01"),
    "retired, one straggler": tickets(150, datetime(2018, 1, 1))
    + one_object("a", TRUE, New="2018-03-01", Done="2018-11-01"),
    "tiny and old": tickets(2, datetime(2001, 3, 1)),
    "in the future": BUSY + one_object("a", TRUE, New="2024-01-02", Done="2999-01-01"),
    "monthly": [
        (n, "Open", datetime(2023, month, 28), TRUE) for n in range(9) for month in (1, 9, 10, 11)
    ],
    **{f"sparse {seed}": sparse(seed) for seed in range(20)},
}


def as_text(header, rows):
    return "\n".join([header, *(",".join(f'"{cell}"' for cell in row) for row in rows)]) + "\n"


def misjudged_rows(folder, scenarios):
    rows = [(name, *row) for name, scenario in scenarios.items() for row in scenario]
    return query_model(
        folder,
        [as_text("process,id,status,time,fate", rows)],
        ["int_source_rows"],
        "select process, object_id, event_at, rejection_reason from int_source_rows "
        f"where (rejection_reason is not null) != (actor = '{STRAY}')",
        process="process",
        actor="fate",
    )


@pytest.fixture(scope="module")
def misjudged(tmp_path_factory):
    return misjudged_rows(tmp_path_factory.mktemp("strays"), SCENARIOS)


@pytest.mark.parametrize("name", SCENARIOS)
def test_strays_are_rejected_and_nothing_else(misjudged, name):
    assert [row for row in misjudged if row[0] == name] == []


def test_nothing_alone_after_the_whole_log_moves_as_of(tmp_path):
    scenarios = {
        "a whole object": retimed(BUSY, {30, 31, 32}, year=2025),
        "a month": retimed(BUSY, {32}, month=11),
        "a tiny process": retimed(tickets(2), {1}, year=2025),
    }
    assert misjudged_rows(tmp_path, scenarios) == []


def test_stray_ends_and_creation_times_are_ignored(tmp_path):
    rows = [
        [n, "Open", START + timedelta(hours=n), START + timedelta(hours=n + 5), START]
        for n in range(200)
    ]
    rows[0][3] = rows[0][3].replace(year=2025)
    rows[1][3] = datetime(9999, 12, 31)
    rows[2][4] = datetime(1970, 1, 1)
    rows[3][4] = datetime(2021, 6, 1)
    assert query_model(
        tmp_path,
        [as_text("id,status,time,until,opened", rows)],
        ["int_source_rows"],
        "select object_id, year(end_at), year(created_at), rejection_reason from int_source_rows "
        "where length(object_id) = 1 and object_id < '4' order by row_id",
        end="until",
        created="opened",
        shape="intervals",
    ) == [
        ("0", None, 2024, None),
        ("1", 9999, 2024, None),
        ("2", 2024, None, None),
        ("3", 2024, 2021, None),
    ]
