"""Choosing a model's order, context and decay on later objects that it has not seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.predictors import PredictorLevels
from python_models.sequence.markov import BEFORE_START, MarkovModel

HIGHEST_ORDER = 3
_HALF_LIVES = (0.25, 0.08)
_LEAST_HELD_OUT = 30


@dataclass(frozen=True)
class Choice:
    """`half_life` is a share of the history's length, as is the `age` of each n-gram."""

    order: int
    context: str | None = None
    half_life: float = np.inf

    def fit(self, ngrams: pd.DataFrame) -> MarkovModel:
        if np.isfinite(self.half_life):
            age = ngrams["age"] - ngrams["age"].min()
            ngrams = ngrams.assign(weight=ngrams["weight"] * 0.5 ** (age / self.half_life))
        return MarkovModel.from_counts(ngrams, self.order, context=self.context)


def with_contexts(
    ngrams: pd.DataFrame, levels: PredictorLevels
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The n-grams with a column for each predictor, and the predictor that each column holds."""
    names = {f"context_{number}": name for number, name in enumerate(levels.levels)}
    return ngrams.assign(
        **dict(zip(names, levels.encode(ngrams["predictors"]).T, strict=True))
    ), names


def choose(
    ngrams: pd.DataFrame, contexts: Sequence[str] = (), *, may_decay: bool = False
) -> tuple[Choice, pd.DataFrame]:
    """The simplest model that nothing clearly beats, and each order's held-out scores.

    `ngrams` is as `count_ngrams` gives it, with `is_later` marking the held-out rows.
    """
    earlier = ngrams[~ngrams["is_later"]]
    later = ngrams[ngrams["is_later"] & (ngrams["back_1"] != BEFORE_START)]
    weight = later["weight"].to_numpy(float)
    if weight.sum() < _LEAST_HELD_OUT or earlier.empty:
        return Choice(1), pd.DataFrame(
            {
                "markov_order": [1],
                "held_out_log_loss": np.nan,
                "held_out_accuracy": np.nan,
                "is_selected": True,
            }
        )

    def losses(choice: Choice) -> Floats:
        return -np.log(choice.fit(earlier).probabilities(later))

    def better(current: Choice, rivals: Sequence[Choice]) -> Choice:
        standing = losses(current)
        for rival in rivals:
            gain = standing - (own := losses(rival))
            mean = np.average(gain, weights=weight)
            error = np.sqrt(np.average((gain - mean) ** 2, weights=weight) / weight.sum())
            if mean > max(2 * error, 0.002):
                current, standing = rival, own
        return current

    orders = [Choice(order) for order in range(HIGHEST_ORDER + 1)]
    best = better(orders[0], orders[1:])
    best = better(best, [replace(best, context=context) for context in contexts])
    best = better(best, [replace(best, half_life=life) for life in _HALF_LIVES if may_decay])
    scores = []
    for choice in (best if each.order == best.order else each for each in orders):
        model = choice.fit(earlier)
        is_right = (
            model.tokens[model.distributions(later)[:, :-1].argmax(axis=1)]
            == later["next"].to_numpy()
        )
        loss = np.average(-np.log(model.probabilities(later)), weights=weight)
        scores.append((choice.order, loss, np.average(is_right, weights=weight), choice == best))
    return best, pd.DataFrame(
        scores, columns=["markov_order", "held_out_log_loss", "held_out_accuracy", "is_selected"]
    )
