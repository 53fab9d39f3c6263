"""The backtest as one table: the error of each forecast and baseline, and the intervals' coverage."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.forecast.backtest import Replay, Score
from python_models.forecast.widening import needed_drift


def score_table(
    replays: list[Replay], horizons: Floats, other_scores: Sequence[Score]
) -> pd.DataFrame:
    """A row per `Score`. Each cut-off's intervals are widened only by what had come due before it."""
    scores = list(other_scores)
    for index, replay in enumerate(replays):
        drift = needed_drift(replays[:index], horizons, replay.cutoff)
        scores += replay.scores
        scores += _count_scores(replay, horizons, drift)
        scores += _finished_coverage(replay, horizons, drift)
        scores += _remaining_coverage(replay)
    return pd.DataFrame(scores, columns=list(Score._fields))


def _count_scores(replay: Replay, horizons: Floats, drift: Floats) -> Iterator[Score]:
    """Mean absolute errors and coverage over the telling counts, with and without arrivals."""
    checks = replay.counts
    is_telling = np.hstack([check.is_telling for check in checks])
    actual = np.hstack([check.actual for check in checks])
    forecast = np.hstack([check.forecast.mean for check in checks])
    baseline = np.hstack([check.baseline for check in checks])
    measures = {
        ("count_mae", "statusflow"): np.abs(forecast - actual),
        ("count_mae", "repeat_last_period"): np.abs(baseline - actual),
        ("count_coverage", "statusflow"): np.hstack([check.is_covered(drift) for check in checks]),
        ("count_coverage", "unwidened"): np.hstack([check.is_covered() for check in checks]),
    }
    for index in np.flatnonzero(is_telling.any(axis=1)):
        for (metric, model), values in measures.items():
            cases = values[index, is_telling[index]]
            yield Score(replay.cutoff, horizons[index], metric, model, cases.mean(), len(cases))


def _finished_coverage(replay: Replay, horizons: Floats, drift: Floats) -> Iterator[Score]:
    """Whether the summary's own forecast held: how many finish, of the objects already there."""
    without_arrivals, _ = replay.counts
    has_held = without_arrivals.is_covered(drift)[:, replay.finished_quantity]
    is_known = ~np.isnan(without_arrivals.actual[:, replay.finished_quantity])
    for horizon, held in zip(horizons[is_known], has_held[is_known], strict=True):
        yield Score(replay.cutoff, horizon, "finished_coverage", "statusflow", float(held), 1)


def _remaining_coverage(replay: Replay) -> Iterator[Score]:
    """The share of remaining times within their 80% interval, if both bounds could be judged."""
    misses, trials = replay.tail_misses[:, 0], replay.tail_trials[:, 0]
    if trials.all():
        coverage = max(1 - (misses / trials).sum(), 0)
        yield Score(
            replay.cutoff, np.nan, "remaining_coverage", "unwidened", coverage, trials.min()
        )
