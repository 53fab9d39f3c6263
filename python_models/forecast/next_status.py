"""Each open object's next status, by whichever of two models had the lower log loss in the backtest.

One is the stay model's life tables, which know how long the object has waited. The other is the
sequence model, a higher-order Markov chain of its latest statuses.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Floats, row_shares
from python_models.fate.model import StayModel
from python_models.fate.stays import EARLIER, FIRST_PREDICTOR, PREVIOUS, Stays
from python_models.forecast.backtest import Score
from python_models.sequence.selection import Choice, choose

_FEWEST_CASES = 30  # With fewer moves to judge by, the life tables are used.
_LEAST_CHANCE = 0.001  # Keeps the loss of a move that a model ruled out finite.
_AGE_STEPS = 12  # Moves' ages are rounded to such parts of the log, so that like moves merge.
_TRAINING_SHARE = 0.8  # The sequence model is chosen by how it predicts the moves that are left.


@dataclass(frozen=True)
class NextStatus:
    """The outcome of the contest between the two models.

    Attributes:
        choice: The form of the sequence model.
        uses_sequences: Whether that model won.
        scores: Both models' log loss at each cut-off.
    """

    choice: Choice
    uses_sequences: bool
    scores: list[Score]

    @classmethod
    def of(
        cls, sample: Stays, now: float, past_models: list[StayModel], *, may_decay: bool
    ) -> "NextStatus":
        """Hold the contest at the past models' cut-offs, earliest first.

        The sequence model's form is chosen on what was known before them all. Only if it
        `may_decay` can that form count newer moves for more.
        """
        known = sample.until(past_models[0].now) if past_models else sample
        ngrams = _ngrams(known[known.has_moved], now)
        contexts = [column for column in ngrams if column.startswith("context")]
        choice, _ = choose(ngrams, contexts, may_decay=may_decay)

        total_losses = {"life_table": 0.0, "sequence": 0.0}
        case_count, scores = 0, []
        for model in past_models:
            held = sample.held_at(model.now)
            cases = held[held.has_moved & ~model.is_ending[held.status]]
            if not len(cases):
                continue
            case_count += len(cases)
            for name, shares in (
                ("life_table", _by_life_table(model, cases)),
                ("sequence", _by_sequence(choice, model, sample, cases)),
            ):
                loss = _total_log_loss(model, cases, shares)
                total_losses[name] += loss
                mean_loss = loss / len(cases)
                scores.append(
                    Score(model.now, np.nan, "next_status_log_loss", name, mean_loss, len(cases))
                )
        is_better = total_losses["sequence"] < total_losses["life_table"]
        return cls(choice, case_count >= _FEWEST_CASES and is_better, scores)

    def shares(self, model: StayModel, sample: Stays, waiting: Stays) -> Floats:
        """The winner's chance of each exit, as (stays, exits), given that the stay ends."""
        if self.uses_sequences:
            return _by_sequence(self.choice, model, sample, waiting)
        return _by_life_table(model, waiting)


def _total_log_loss(model: StayModel, cases: Stays, shares: Floats) -> float:
    is_taken = model.exits[cases.status] == cases.next_status[:, None]
    chances = np.where(is_taken, shares, 0).sum(axis=1)
    return -np.log(chances * (1 - _LEAST_CHANCE) + _LEAST_CHANCE).sum()


def _by_life_table(model: StayModel, stays: Stays) -> Floats:
    group = model.group_of(stays.status, stays.traits)
    return model.next_shares(group, model.age_at(stays.status, stays.entered_at, model.now))


def _by_sequence(choice: Choice, model: StayModel, sample: Stays, stays: Stays) -> Floats:
    """Fitted on the moves up to the stay model's time, and kept to that model's exits."""
    known_moves = sample[(sample.left_at <= model.now) & sample.has_moved]
    markov = choice.fit(_ngrams(known_moves, model.now))
    exits = model.exits[stays.status]
    columns = markov.tokens.get_indexer(exits.ravel()).reshape(exits.shape)
    chances = np.take_along_axis(markov.distributions(_conditions(stays)), columns, axis=1)
    return row_shares(np.where(model.exit_counts[stays.status] > 0, chances, 0))


def _conditions(stays: Stays) -> pd.DataFrame:
    """What the sequence model may go by: the latest three statuses, and each predictor's level."""
    columns = {
        "back_1": stays.status + 1,
        "back_2": stays.traits[:, PREVIOUS],
        "back_3": stays.traits[:, EARLIER],
    }
    for number, levels in enumerate(stays.traits[:, FIRST_PREDICTOR:].T):
        columns[f"context_{number}"] = levels
    return pd.DataFrame(columns)


def _ngrams(moves: Stays, now: float) -> pd.DataFrame:
    """Completed stays, counted in the form that `choose` takes."""
    span = max(now - moves.left_at.min(initial=now), 1)
    held_out_from = np.quantile(moves.started_at, _TRAINING_SHARE) if len(moves) else now
    rows = _conditions(moves).assign(
        next=moves.next_status,
        age=np.floor(_AGE_STEPS * (now - moves.left_at) / span) / _AGE_STEPS,
        is_later=moves.started_at > held_out_from,
    )
    return rows.value_counts(sort=False).rename("weight").reset_index()
