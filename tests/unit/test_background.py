"""Items that a thread makes while the caller uses the earlier ones."""

import threading

import duckdb
import pytest

from dagster_pipeline.assets.background import in_background

PATIENCE_SECONDS = 30


def test_all_items_are_made_while_the_first_is_in_use():
    all_made = threading.Event()

    def items():
        yield from range(5)
        all_made.set()

    made = in_background(items(), interrupt=pytest.fail)
    assert next(made) == 0
    assert all_made.wait(PATIENCE_SECONDS)
    assert list(made) == [1, 2, 3, 4]


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_error_comes_after_the_items_before_it(error):
    def items():
        yield "first"
        raise error

    made = in_background(items(), interrupt=pytest.fail)
    assert next(made) == "first"
    with pytest.raises(error):
        next(made)


def test_stopping_cuts_a_query_short_and_starts_no_other():
    connection, outcomes, is_running = duckdb.connect(), [], threading.Event()

    def announce() -> int:
        is_running.set()
        return 0

    connection.create_function("announce", announce, side_effects=True)

    def items():
        yield "first"
        for _ in range(2):
            try:
                connection.execute("select sum(announce()) from range(10000000)").fetchall()
                outcomes.append("done")
            except duckdb.InterruptException:
                outcomes.append("interrupted")
            yield "next"

    made = in_background(items(), connection.interrupt)
    next(made)
    assert is_running.wait(PATIENCE_SECONDS)
    made.close()
    assert outcomes == ["interrupted"]
