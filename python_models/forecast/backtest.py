"""Replaying past cut-offs through the same code, to learn how far the forecasts can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.fate.model import StayModel
from python_models.fate.stays import Stays
from python_models.forecast.arrivals import Arrivals
from python_models.forecast.baselines import kaplan_meier_move, memoryless_move
from python_models.forecast.counts import Counts, forecast_counts
from python_models.forecast.ledger import TOTALS, Ledger, layout
from python_models.forecast.objects import outlook
from python_models.survival.bins import DAY

# Shares that may stand in for 10%, and their complements for 90%, when intervals were too narrow.
TAILS = (0.1, 0.07, 0.05, 0.03, 0.015)
_DRIFTS = np.append(0, np.geomspace(0.02, 2, 40))
# A widening fitted on a few past dates holds less often on a new one, so it aims above 90%.
_WANTED_COVERAGE = 0.93
_MOST_OBJECTS = 1000


@dataclass(frozen=True)
class Replay:
    """One cut-off: its scores, its count forecasts with what then happened (NaN where that is not
    known yet), which of those counts is the `finished` total, and for each of TAILS the misses and
    trials (2, 2, tails) below and above."""

    cutoff: float
    scores: list[tuple[float, str, str, float, int]]
    counts: dict[bool, tuple[Counts, Floats, Floats]]
    finished: int
    tail_misses: Floats


def cutoffs(now: float, history_seconds: float, horizons: Floats, count: int) -> list[float]:
    """Recent times, earliest first, on different weekdays, with most of the history before them."""
    step = min(history_seconds / 9, max(horizons.max() + 2 * DAY, 16 * DAY))
    return [now - step * back for back in range(count, 0, -1)]


def replay(
    model: StayModel, history: Stays, today: Arrivals, horizons: Floats, rng: np.random.Generator
) -> Replay:
    """Score a model that was fitted at an earlier time on what `history` shows up to today."""
    cutoff, now = model.now, today.now
    # What became of an object with a gap or a delete cannot be set against a forecast.
    is_cut_off = np.isfinite(history.left) & (history.next_status < 0)
    history = history[~np.isin(history.owner, history.owner[is_cut_off])]
    present = history.held_at(cutoff)
    waiting = present[~model.is_ending[present.status]]
    waiting = waiting[np.sort(rng.permutation(len(waiting))[:_MOST_OBJECTS])]
    shares = [0.5, *TAILS, *(1 - tail for tail in TAILS)]
    ahead = outlook(model, waiting, horizons, shares, futures=100, rng=rng)
    finish_times = np.full(history.owner.max(initial=0) + 1, np.inf)
    endings = history[model.is_ending[history.status] & (history.entered > cutoff)]
    np.minimum.at(finish_times, endings.owner, endings.entered)
    remaining = finish_times[waiting.owner] - cutoff

    known, scores = history.until(cutoff), []
    moves = {
        "statusflow": ahead.move,
        "memoryless": memoryless_move(known, waiting, cutoff, horizons),
        "kaplan_meier": kaplan_meier_move(known, waiting, cutoff, horizons),
    }
    is_due = cutoff + horizons <= now
    for index in np.flatnonzero(is_due & (len(waiting) > 0)):
        horizon = horizons[index]
        has_moved, has_finished = waiting.left <= cutoff + horizon, remaining <= horizon
        for name, move in moves.items():
            scores.append(
                (horizon, "move_brier", name, _brier(move[:, index], has_moved), len(waiting))
            )
        finishes: dict[str, Floats | float] = {
            "statusflow": ahead.finish[:, index],
            "recent_rate": _recent_finish_rate(model, known, horizon),
        }
        for name, finish in finishes.items():
            scores.append(
                (horizon, "finish_brier", name, _brier(finish, has_finished), len(waiting))
            )

    # A bound can be judged once as much time has passed, whether or not the object has finished.
    bounds = ahead.remaining[:, 1:].reshape(len(waiting), 2, len(TAILS))
    is_judged = bounds <= now - cutoff
    is_miss = np.stack(
        [remaining[:, None] < bounds[:, 0], remaining[:, None] > bounds[:, 1]], axis=1
    )
    tail_misses = np.array([(is_miss & is_judged).sum(axis=0), is_judged.sum(axis=0)], dtype=float)

    forecasts = forecast_counts(
        model,
        present,
        Arrivals.of(history, cutoff),
        horizons,
        worlds=40,
        walkers=600,
        by_weight=False,
        rng=rng,
    )
    counts = {}
    for includes_arrivals in (False, True):
        actual = happened(model, history, horizons, includes_arrivals=includes_arrivals)
        naive = _repeat_the_past(model, known, horizons, includes_arrivals)
        actual[cutoff + horizons > (today.stopped if includes_arrivals else now)] = np.nan
        counts[includes_arrivals] = forecasts[includes_arrivals, "count"], actual, naive
    finished = layout(model)["totals"].start + TOTALS.index("finished")
    return Replay(cutoff, scores, counts, finished, tail_misses)


def happened(
    model: StayModel,
    history: Stays,
    horizons: Floats,
    *,
    includes_arrivals: bool,
    since: float | None = None,
) -> Floats:
    """The quantities of `Counts` (horizons, quantities) as they turned out."""
    since = model.now if since is None else since
    times = since + horizons
    stays = history if includes_arrivals else history[history.started <= since]
    ledger = Ledger(model, times, runs=1)
    moved = stays[(stays.left > since) & (stays.left <= times[-1]) & (stays.next_status >= 0)]
    is_exit = model.exits[moved.status] == moved.next_status[:, None]
    exit_ = np.where(is_exit.any(axis=1), is_exit.argmax(axis=1), -1)
    ledger.move(0 * exit_, moved.left, moved.status, moved.next_status, exit_, moved.count)
    new = stays[(stays.started > since) & (stays.entered <= times[-1]) & stays.is_first]
    ledger.arrive(0 * new.status, new.entered, new.status, new.count)
    present = stays.held_at(since)
    first = present + new
    has_finished = np.isin(moved.owner, first.owner[model.is_ending[first.status]])
    endings = moved[model.is_ending[moved.next_status] & ~has_finished]
    finishes = endings[np.unique(endings.owner, return_index=True)[1]]
    ledger.finish(0 * finishes.status, finishes.left, finishes.count)
    return ledger.by_time(ledger.totals(present, present.count)[0][0])


def is_telling(forecast: Counts, actual: Floats) -> Flags:
    """Counts that were expected to change and are now known. The rest would flatter any score."""
    return (forecast.traffic >= 1) & ~np.isnan(actual)


def is_covered(forecast: Counts, actual: Floats) -> Flags:
    bounds = forecast.whole()
    return (bounds.low <= actual) & (actual <= bounds.high)


def needed_drift(replays: list[Replay], horizons: Floats, now: float) -> Floats:
    """For each horizon, the least widening that would have made the intervals due by `now` hold."""
    covered, total = np.zeros((len(_DRIFTS), len(horizons))), np.zeros(len(horizons))
    for each in replays:
        for forecast, actual, _ in each.counts.values():
            telling = is_telling(forecast, actual) & (each.cutoff + horizons <= now)[:, None]
            total += telling.sum(axis=1)
            for index, drift in enumerate(_DRIFTS):
                wider = forecast.widened(np.full(len(horizons), drift))
                covered[index] += (is_covered(wider, actual) & telling).sum(axis=1)
    if not total.any():
        return np.zeros(len(horizons))
    holds = covered >= _WANTED_COVERAGE * total
    drift = np.where(holds.any(axis=0), _DRIFTS[holds.argmax(axis=0)], _DRIFTS[-1])
    return np.interp(horizons, horizons[total > 0], drift[total > 0])


def needed_tails(replays: list[Replay]) -> tuple[float, float]:
    """The shares to read as 10 and 90%, so that about a tenth of objects miss on each side."""
    misses, trials = sum((each.tail_misses for each in replays), np.zeros((2, 2, len(TAILS))))
    holds = misses <= 0.12 * trials + np.sqrt(0.09 * trials) * 2
    below, above = np.where(holds.any(axis=1), holds.argmax(axis=1), len(TAILS) - 1)
    return TAILS[below], 1 - TAILS[above]


def score_table(replays: list[Replay], horizons: Floats, others: Sequence[tuple]) -> pd.DataFrame:
    """cutoff, horizon, metric, model, value and case_count.

    Each cut-off's intervals are widened only by what had come due before it.
    """
    rows = list(others)
    for index, each in enumerate(replays):
        scores = list(each.scores)
        drift = needed_drift(replays[:index], horizons, each.cutoff)
        forecast, actual, naive = zip(*each.counts.values(), strict=True)
        telling = np.hstack(list(map(is_telling, forecast, actual)))
        wider = [own.widened(drift) for own in forecast]
        measures = {
            ("count_mae", "statusflow"): np.abs(
                np.hstack([own.mean for own in forecast]) - np.hstack(actual)
            ),
            ("count_mae", "repeat_last_period"): np.abs(np.hstack(naive) - np.hstack(actual)),
            ("count_coverage", "statusflow"): np.hstack(list(map(is_covered, wider, actual))),
            ("count_coverage", "unwidened"): np.hstack(list(map(is_covered, forecast, actual))),
        }
        for at in np.flatnonzero(telling.any(axis=1)):
            for names, values in measures.items():
                scores.append(
                    (horizons[at], *names, values[at, telling[at]].mean(), telling[at].sum())
                )
        # The summary's own forecast: how many finish, of the objects that are already there.
        has_held = is_covered(wider[0], actual[0])[:, each.finished]
        for at in np.flatnonzero(~np.isnan(actual[0][:, each.finished])):
            scores.append((horizons[at], "finished_coverage", "statusflow", float(has_held[at]), 1))
        misses, trials = each.tail_misses[:, :, 0]
        if trials.all():
            coverage = max(1 - (misses / trials).sum(), 0)
            scores.append((np.nan, "remaining_coverage", "unwidened", coverage, trials.min()))
        rows += [(each.cutoff, *score) for score in scores]
    return pd.DataFrame(
        rows, columns=["cutoff", "horizon", "metric", "model", "value", "case_count"]
    )


def _brier(probability: Floats | float, outcome: Flags) -> float:
    return float(np.mean((probability - outcome) ** 2))


def _recent_finish_rate(model: StayModel, known: Stays, horizon: float) -> float:
    """The share of the objects open one horizon ago that has finished since."""
    before = model.now - horizon
    was_open = (known.entered <= before) & (known.left > before) & ~model.is_ending[known.status]
    done = known.owner[(known.entered > before) & model.is_ending[known.status]]
    return float(np.isin(known.owner[was_open], done).mean()) if was_open.any() else 0.5


def _repeat_the_past(
    model: StayModel, known: Stays, horizons: Floats, includes_arrivals: bool
) -> Floats:
    """Each quantity changes by as much as it did over the last such period."""

    def change(since: float, horizon: float) -> Floats:
        return happened(
            model, known, np.array([0, horizon]), includes_arrivals=includes_arrivals, since=since
        )

    start = change(model.now, 1)[0]
    return np.maximum(
        [start + np.diff(change(model.now - each, each), axis=0)[0] for each in horizons], 0
    )
