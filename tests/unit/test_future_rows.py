"""When rows that are dated in the future stop a run, and what it then asks for."""

from datetime import datetime

import pytest

from dagster_pipeline.assets.future_rows import check_little_is_in_the_future
from dagster_pipeline.engines.duckdb import DuckDBEngine
from dagster_pipeline.errors import InputError
from dagster_pipeline.storage.connections import connect

SHIFTED = ["2150-03-01", "2151-03-01", "2210-03-01 11:00:00.5"]


def refusal(past_count, future_times, as_of=None):
    """The message with which such a log is refused, or None."""
    with connect() as connection:
        connection.execute(
            "create schema raw; create table raw.run as "
            "select timestamp '2030-01-01' as started_at, ?::timestamp as requested_as_of",
            [as_of],
        )
        connection.execute(
            "create table rpt_runs as select ? as used_count, 0 as repeated_count, ? as later_count",
            [past_count, len(future_times)],
        )
        connection.execute(
            "create table int_shaped_rows as "
            "select unnest(?::timestamp[]) as event_at, null as rejection_reason",
            [future_times],
        )
        try:
            check_little_is_in_the_future(DuckDBEngine(connection))
        except InputError as error:
            return str(error)
    return None


def test_shifted_log_is_given_the_as_of_that_reads_it_all():
    assert refusal(0, [*SHIFTED, "9999-12-31"]).endswith("--as-of 2210-03-01T11:00:01Z")


def test_log_with_much_in_the_future_is_offered_both_readings():
    message = refusal(20, SHIFTED)
    assert message.startswith("3 of 23 rows are dated in the future")
    assert "--as-of 2210-03-01T11:00:01Z" in message
    assert "--as-of now" in message


def test_years_that_no_as_of_reaches_are_named():
    assert "after the year 2249" in refusal(0, ["2567-01-01"])


@pytest.mark.parametrize(
    ("past_count", "future_times", "as_of"),
    [
        (100, SHIFTED, None),
        (2, SHIFTED[:2], None),
        (10, ["2099-12-31"] * 5, None),
        (10, SHIFTED, datetime(2024, 1, 1)),
    ],
    ids=["a small share", "two slips", "a placeholder", "as_of was given"],
)
def test_other_future_rows_are_only_left_out(past_count, future_times, as_of):
    assert refusal(past_count, future_times, as_of) is None
