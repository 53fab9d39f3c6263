"""Delivery dates on the public event logs, forecast at past dates and scored on what followed.

Run: python -m tests.benchmarks.delivery_accuracy [LOG ...]

Each log is cut at ten quantiles of its objects' start times. At each cut, a date is asked for as many
objects as finished in 1, 2, 4 and 8 of the last twelve weeks, on average. The peer resamples those
twelve weeks' throughput. Both take the endings that a run finds in the whole log. Counts of a tenth
and three tenths of a week's work are scored apart.

A count that the log ends before reaching is scored as reached at the log's end, as is any later date.
Such a count is a miss for every earlier date, and is left out of the share held for a later one.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from python_models.fate.clock import WEEK
from python_models.fate.from_log import fit_log
from python_models.forecast import delivery
from python_models.forecast.forecasting import forecast
from python_models.survival.bins import DAY
from tests.support.harness import EVENT_LOGS, run_real

CUT_SHARES = np.linspace(0.42, 0.83, 10)
WEEKS_OF_WORK = np.array([1, 2, 4, 8])
FEWEST_OBJECTS = 5
PARTS_OF_A_WEEK = np.array([0.1, 0.3])
RESAMPLED_WEEKS = 12
TRIALS = 10_000
CONFIDENCES = np.array(delivery.CONFIDENCES)
EVENTS = """
    select object_id, status, entered_at, is_start_known, is_terminal
    from fct_stays join rpt_statuses using (status) order by object_id, step
"""


def seconds_to_finishes(events, since):
    """In order, when each object that was unfinished or yet to start first entered an ending."""
    last_known = events[events["entered_at"] <= since].groupby("object_id")["is_terminal"].last()
    later = events[(events["entered_at"] > since) & events["is_terminal"]]
    times = later.groupby("object_id")["entered_at"].min()
    times = times.drop(last_known.index[last_known], errors="ignore")
    return (times - since).dt.total_seconds().sort_values()


def weekly_throughput(events, cutoff):
    week_count = min(RESAMPLED_WEEKS, (cutoff - events["entered_at"].min()).days // 7)
    seconds = seconds_to_finishes(events, cutoff - pd.Timedelta(weeks=week_count))
    return np.histogram(seconds, WEEK * np.arange(week_count + 1))[0]


def resampled_seconds(weeks, count, rng):
    """The quantiles of the time to `count` finishes, with each week's spread evenly over it."""
    drawn = rng.choice(weeks, (TRIALS, 50 + int(10 * count / weeks.mean())))
    done_before = drawn.cumsum(axis=1) - drawn
    parts = np.clip((count - done_before) / np.maximum(drawn, 1e-9), 0, 1)
    return np.quantile(WEEK * parts.sum(axis=1), CONFIDENCES)


def trials(events):
    """A row for each cut, count, method and confidence, with the forecast and the real seconds."""
    rng, rows = np.random.default_rng(0), []
    endings = set(events["status"][events["is_terminal"]])
    for cutoff in events.groupby("object_id")["entered_at"].min().quantile(CUT_SHARES):
        weeks = weekly_throughput(events, cutoff)
        if not weeks.sum():
            continue
        seen = set(events["status"][events["entered_at"] <= cutoff])
        fitted = fit_log(events, endings & seen, as_of=cutoff)
        dates = forecast(fitted, horizon_days=(1, 7, 30))["delivery_dates"]
        dates = dates.pivot(index="object_count", columns="confidence")["remaining_seconds"]
        real = seconds_to_finishes(events, cutoff)
        rest_of_log = (events["entered_at"].max() - cutoff).total_seconds()
        wanted = np.maximum(WEEKS_OF_WORK * weeks.mean(), FEWEST_OBJECTS)
        counts = {(False, delivery.round_counts(most)[-1]) for most in wanted}
        counts |= {
            (True, delivery.round_counts(most)[-1]) for most in PARTS_OF_A_WEEK * weeks.mean()
        }
        for is_small, count in sorted(counts):
            ours = dates.reindex([count]).iloc[0].fillna(np.inf)
            actual = real.iloc[count - 1] if count <= len(real) else np.inf
            for method, seconds in (("ours", ours), ("peer", resampled_seconds(weeks, count, rng))):
                for confidence, date in zip(CONFIDENCES, seconds, strict=True):
                    rows.append((is_small, method, confidence, date, actual, rest_of_log))
    return pd.DataFrame(
        rows, columns=["is_small", "method", "confidence", "date", "actual", "rest_of_log"]
    )


def scored(rows):
    date, actual = (np.minimum(rows[name], rows["rest_of_log"]) for name in ("date", "actual"))
    late_days = (actual - date) / DAY
    is_known = np.minimum(rows["date"], rows["actual"]) <= rows["rest_of_log"]
    return rows.assign(
        pinball=np.maximum(rows["confidence"] * late_days, (rows["confidence"] - 1) * late_days),
        held=(rows["actual"] <= rows["date"]).where(is_known & np.isfinite(rows["date"])),
    )


def main(names):
    logs = {}
    for name in names:
        with TemporaryDirectory() as folder:
            events = run_real(Path(folder), name, only="flow").frame(EVENTS)
        logs[name] = scored(trials(events))
    rows = pd.concat(logs, names=["log"]).astype({"held": float})
    small, rows = rows[rows["is_small"]], rows[~rows["is_small"]]
    at_85 = rows[rows["confidence"] == 0.85]
    table = pd.concat(
        {
            "85% held": at_85.pivot_table("held", "log", "method", sort=False),
            "pinball, days": rows.pivot_table("pinball", "log", "method", sort=False),
            "pinball at 85%": at_85.pivot_table("pinball", "log", "method", sort=False),
        },
        axis=1,
    )
    print(table.round(2).to_string())
    print(f"\nHeld, of {len(at_85) // 2} dates at each confidence:")
    print(rows.pivot_table("held", "method", "confidence").round(3).to_string())
    small_count = len(small.query("method == 'ours' and confidence == 0.85"))
    print(f"\nHeld, of {small_count} dates for under a week's work:")
    print(small.pivot_table("held", "method", "confidence").round(3).to_string())
    print(f"\nNo date given at 85%: {np.isinf(at_85['date']).sum()}")
    for measure in ("pinball, days", "pinball at 85%"):
        ratios = table[measure, "ours"] / table[measure, "peer"]
        mean_ratio, better = np.exp(np.log(ratios).mean()), (ratios < 1).sum()
        print(f"{measure}: {mean_ratio:.2f} times the peer's (geometric mean), lower on {better}")


if __name__ == "__main__":
    main(sys.argv[1:] or list(EVENT_LOGS))
