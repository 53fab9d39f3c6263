"""Simulated logs of a desk with limited staff, and of one that only looks like it."""

import heapq

import numpy as np
import pandas as pd

START = pd.Timestamp("2024-01-01")
DAY = 86_400
WORK_SIGMA = 0.7


def desk(*, seed, per_day=10, staff=3, load=0.75, days=365):
    """Tickets wait in Queued until one of the `staff` has done them, first come first served.

    `load` is the share of the staff's time that ten tickets a day take. The log is not cut.
    """
    rng = np.random.default_rng(seed)
    started, queued = _arrivals(per_day, days, rng)
    mean_work = load * staff / 10 * DAY
    work = mean_work * rng.lognormal(-(WORK_SIGMA**2) / 2, WORK_SIGMA, len(queued))
    free_at, done = [0.0] * staff, np.zeros(len(queued))
    for ticket in np.argsort(queued):
        done[ticket] = max(heapq.heappop(free_at), queued[ticket]) + work[ticket]
        heapq.heappush(free_at, done[ticket])
    return _log(started, queued, done)


def slow_spells(*, seed, per_day=10, days=365):
    """Nobody waits for anybody, but in some weeks all is slow. So the queue follows the waits."""
    rng = np.random.default_rng(seed)
    started, queued = _arrivals(per_day, days, rng)
    week = (queued // (7 * DAY)).astype(int)
    slowness = rng.lognormal(0, 0.6, week.max() + 1)[week]
    return _log(started, queued, queued + DAY * slowness * rng.lognormal(0, WORK_SIGMA, len(week)))


def until(log, days):
    return log[log["logtime"] <= START + pd.Timedelta(days=days)]


def _arrivals(per_day, days, rng):
    started = np.sort(rng.uniform(0, days * DAY, rng.poisson(per_day * days)))
    return started, started + 3600 * rng.lognormal(0, 0.5, len(started))


def _log(started, queued, done):
    times = pd.DataFrame({"New": started, "Queued": queued, "Done": done}).round()
    log = times.reset_index(names="id").melt("id", var_name="to", value_name="logtime")
    log["logtime"] = START + pd.to_timedelta(log["logtime"], unit="s")
    return log.astype({"id": str}).sort_values("logtime", ignore_index=True)
