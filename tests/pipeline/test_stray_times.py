"""Stray times change no result, and a log that is dated in the future can be read."""

import re
from datetime import datetime

import pandas as pd
import pytest

from dagster_pipeline.errors import InputError
from tests.support.harness import run

STRAYS = [
    ("1", "New", "1970-01-01"),
    ("2", "Work", "1970-01-01"),
    ("3", "Work", "2050-01-04"),
    ("4", "Done", "2151-01-06"),
]


def test_shifted_log_with_strays_is_read_with_the_as_of_that_it_asks_for(tmp_path):
    rows = [
        (str(number), status, str(pd.Timestamp("2150-01-01") + pd.Timedelta(days=number + days)))
        for number in range(40)
        for status, days in [("New", 0), ("Work", 1), ("Done", 4)]
    ]
    log = pd.DataFrame(rows + STRAYS, columns=["id", "status", "time"])
    with pytest.raises(InputError, match="rows are dated in the future") as refusal:
        run(tmp_path, log, only="flow")
    [as_of] = re.findall(r"--as-of (\d\S+)", str(refusal.value))

    results = run(tmp_path, log, only="flow", as_of=as_of)
    assert results.rows("select as_of, used_count, later_count from rpt_runs") == [
        (datetime(2150, 2, 13), 120, 1)
    ]
    assert results.rows("select reason, count(*) from fct_rejected_rows group by reason") == [
        ("a time far from all others", 3)
    ]
    assert results.rows(
        "select from_status, transition_count, median_seconds from fct_edges order by all"
    ) == [("New", 40, 86_400), ("Work", 40, 3 * 86_400)]
