"""Each open object's next status, from the life tables or the sequence model: whichever did better."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Floats, row_shares
from python_models.fate.model import StayModel
from python_models.fate.stays import EARLIER, FIRST_PREDICTOR, PREVIOUS, Stays
from python_models.sequence.selection import Choice, choose

_LEAST_CASES = 30
TOP = 3


@dataclass(frozen=True)
class NextStatus:
    """`scores` has each replay's log loss for both models."""

    choice: Choice
    uses_sequences: bool
    scores: list[tuple[float, float, str, str, float, int]]

    @classmethod
    def of(cls, history: Stays, now: float, replayed: list[StayModel]) -> "NextStatus":
        first = history.until(replayed[0].now) if replayed else history
        ngrams = _ngrams(first[first.next_status >= 0], now)
        choice, _ = choose(
            ngrams, [name for name in ngrams if name.startswith("context")], may_decay=True
        )
        totals, scores = np.zeros(2), []
        for model in replayed:
            moved = history[
                (history.entered <= model.now)
                & (history.left > model.now)
                & (history.next_status >= 0)
            ]
            moved = moved[~model.is_ending[moved.status]]
            is_taken = model.exits[moved.status] == moved.next_status[:, None]
            both = _by_life_table(model, moved), _by_sequence(choice, model, history, moved)
            losses = np.array(
                [-np.log((each * is_taken).sum(axis=1) * 0.999 + 0.001).sum() for each in both]
            )
            totals += losses
            for name, loss in (
                zip(("life_table", "sequence"), losses, strict=True) if len(moved) else ()
            ):
                scores.append(
                    (model.now, np.nan, "next_status_log_loss", name, loss / len(moved), len(moved))
                )
        return cls(
            choice,
            sum(score[-1] for score in scores) >= 2 * _LEAST_CASES and totals[1] < totals[0],
            scores,
        )

    def shares(self, model: StayModel, history: Stays, waiting: Stays) -> Floats:
        """(objects, exits), given that each moves."""
        return (
            _by_sequence(self.choice, model, history, waiting)
            if self.uses_sequences
            else _by_life_table(model, waiting)
        )


def _by_life_table(model: StayModel, stays: Stays) -> Floats:
    return model.next_shares(
        model.group(stays.status, stays.traits), model.age(stays.status, stays.entered, model.now)
    )


def _by_sequence(choice: Choice, model: StayModel, history: Stays, stays: Stays) -> Floats:
    known = history[(history.left <= model.now) & (history.next_status >= 0)]
    markov = choice.fit(_ngrams(known, model.now))
    chances, exits = markov.distributions(_histories(stays)), model.exits[stays.status]
    columns = markov.tokens.get_indexer(exits.ravel()).reshape(exits.shape)
    return row_shares(
        np.take_along_axis(chances, columns, axis=1) * (model.exit_counts[stays.status] > 0)
    )


def _histories(stays: Stays) -> pd.DataFrame:
    contexts = {
        f"context_{number}": levels
        for number, levels in enumerate(stays.traits[:, FIRST_PREDICTOR:].T)
    }
    return pd.DataFrame(
        {
            "back_1": stays.status + 1,
            "back_2": stays.traits[:, PREVIOUS],
            "back_3": stays.traits[:, EARLIER],
        }
        | contexts
    )


def _ngrams(moved: Stays, now: float) -> pd.DataFrame:
    span = max(now - moved.left.min(initial=now), 1)
    rows = _histories(moved).assign(
        next=moved.next_status,
        age=np.floor(12 * (now - moved.left) / span) / 12,
        is_later=moved.started > (np.quantile(moved.started, 0.8) if len(moved) else now),
    )
    return rows.value_counts(sort=False).rename("weight").reset_index()
