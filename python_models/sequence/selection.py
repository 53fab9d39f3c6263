"""Choosing a Markov model's order, context and decay, by forward selection on held-out log loss.

The held-out steps are those of later objects, so a model is tested as it will be used.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from python_models.arrays import Floats
from python_models.predictors import PredictorLevels
from python_models.sequence.markov import BEFORE_START, MarkovModel

HIGHEST_ORDER = 3  # int_ngrams counts this many statuses back.
# A slow and a fast decay. The faster follows new habits sooner, on fewer steps.
_HALF_LIVES = (0.25, 0.08)
_LEAST_HELD_OUT = 30  # Fewer steps than this cannot compare models, and order 1 is taken.
# A rival must gain this many standard errors, so as not to win by luck, and this many nats per
# step, so as not to win by a trifle in a huge log.
_LEAST_GAIN_ERRORS = 2
_LEAST_GAIN = 0.002
_SCORE_COLUMNS = ["markov_order", "held_out_log_loss", "held_out_accuracy", "is_selected"]


@dataclass(frozen=True)
class Choice:
    """The settings of a Markov model.

    Attributes:
        order: How many tokens it looks back.
        context: A column of the n-grams that it also looks at.
        half_life: The age at which a step counts half. Like the n-grams' `age`, it is a share of
            the time that the log covers.
    """

    order: int
    context: str | None = None
    half_life: float = np.inf

    def fit(self, ngrams: pd.DataFrame) -> MarkovModel:
        """The model with these settings. With decay, the newest n-grams keep their full weight."""
        if np.isfinite(self.half_life):
            age = ngrams["age"] - ngrams["age"].min()
            ngrams = ngrams.assign(weight=ngrams["weight"] * 0.5 ** (age / self.half_life))
        return MarkovModel.from_counts(ngrams, self.order, context=self.context)


@dataclass(frozen=True)
class _HoldOut:
    """The n-grams to learn from, and the later ones to be tested on, with their weights."""

    earlier: pd.DataFrame
    later: pd.DataFrame
    weight: Floats

    def winner(self, current: Choice, rivals: Sequence[Choice]) -> Choice:
        """Let each rival in turn replace the current choice, if a paired test favours it."""
        current_losses = self._losses(current.fit(self.earlier))
        for rival in rivals:
            rival_losses = self._losses(rival.fit(self.earlier))
            if self._is_clear(current_losses - rival_losses):
                current = rival
                current_losses = rival_losses
        return current

    def scores(self, choice: Choice) -> tuple[float, float]:
        """The mean log loss, and the share of steps that were the model's first guess."""
        model = choice.fit(self.earlier)
        guesses = model.tokens[model.distributions(self.later)[:, :-1].argmax(axis=1)]
        is_right = guesses == self.later["next"].to_numpy()
        return self._mean(self._losses(model)), self._mean(is_right)

    def _losses(self, model: MarkovModel) -> Floats:
        return -np.log(model.probabilities(self.later))

    def _is_clear(self, gains: Floats) -> bool:
        mean_gain = self._mean(gains)
        error = np.sqrt(self._mean((gains - mean_gain) ** 2) / self.weight.sum())
        return mean_gain > max(_LEAST_GAIN_ERRORS * error, _LEAST_GAIN)

    def _mean(self, values: Floats) -> float:
        return float(np.average(values, weights=self.weight))


def with_contexts(ngrams: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, str]]:
    """The n-grams with a column for each of their `predictors`, and the predictor of each column.

    The columns are numbered, since a user's name could clash with one that is there already.
    """
    levels = PredictorLevels.of(ngrams["predictors"])
    predictors = {f"context_{number}": name for number, name in enumerate(levels.levels)}
    columns = dict(zip(predictors, levels.encode(ngrams["predictors"]).T, strict=True))
    return ngrams.assign(**columns), predictors


def choose(
    ngrams: pd.DataFrame, contexts: Sequence[str] = (), *, may_decay: bool = False
) -> tuple[Choice, pd.DataFrame]:
    """The simplest model that nothing clearly beats, and each order's held-out scores.

    `ngrams` is as `count_ngrams` gives it, with `is_later` marking the held-out rows. It also needs
    the columns named in `contexts`, and `age` if `may_decay`.
    """
    earlier = ngrams[~ngrams["is_later"]]
    later = ngrams[ngrams["is_later"] & (ngrams["back_1"] != BEFORE_START)]
    hold_out = _HoldOut(earlier, later, later["weight"].to_numpy(float))
    if hold_out.weight.sum() < _LEAST_HELD_OUT or earlier.empty:
        return Choice(1), pd.DataFrame([(1, np.nan, np.nan, True)], columns=_SCORE_COLUMNS)

    by_order = [Choice(order) for order in range(HIGHEST_ORDER + 1)]
    best = hold_out.winner(by_order[0], by_order[1:])
    best = hold_out.winner(best, [replace(best, context=context) for context in contexts])
    if may_decay:
        best = hold_out.winner(best, [replace(best, half_life=life) for life in _HALF_LIVES])

    by_order[best.order] = best
    scores = [(choice.order, *hold_out.scores(choice), choice == best) for choice in by_order]
    return best, pd.DataFrame(scores, columns=_SCORE_COLUMNS)
