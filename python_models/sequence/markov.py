"""Markov models of any order over any tokens: n-gram models with Dirichlet smoothing.

A token's history is the tokens before it. Each history's chances are shrunk towards those of the
history that is one token shorter, so that a rare one backs off to what is better known.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from python_models.arrays import Floats, Ints

BEFORE_START = ""
# A history speaks for itself once it has been seen more often than this. A higher strength is
# safer on rare histories, and slower to learn what sets them apart.
_STRENGTH = 5


def history_columns(order: int) -> list[str]:
    """back_1 is the latest token, back_2 the one before it, and so on."""
    return [f"back_{distance}" for distance in range(1, order + 1)]


def count_ngrams(sequences: Iterable[Sequence[Hashable]], order: int) -> pd.DataFrame:
    """The history columns, `next` and `weight`. Tokens before a sequence's start are ''."""
    lists = pd.Series(list(map(list, sequences)), dtype=object)
    tokens = lists[lists.map(len) > 0].explode()
    by_sequence = tokens.groupby(level=0)
    histories = {
        name: by_sequence.shift(distance, fill_value=BEFORE_START)
        for distance, name in enumerate(history_columns(order), 1)
    }
    steps = pd.DataFrame(histories | {"next": tokens})
    return steps.value_counts(sort=False).rename("weight").reset_index()


@dataclass(frozen=True)
class _Counts:
    """How often each token followed each history of one length.

    Attributes:
        columns: The columns that make up such a history.
        histories: Those that were seen.
        matrix: (histories + 1, tokens + 1). The last row and column, of zeros, stand for all that
            was not seen.
    """

    columns: list[str]
    histories: pd.MultiIndex
    matrix: sparse.csr_array

    @classmethod
    def of(
        cls, ngrams: pd.DataFrame, columns: list[str], next_token: Ints, token_count: int
    ) -> "_Counts":
        keys = _keys(ngrams, columns)
        histories = keys.unique()
        matrix = sparse.csr_array(
            (ngrams["weight"].to_numpy(float), (histories.get_indexer(keys), next_token)),
            shape=(len(histories) + 1, token_count + 1),
        )
        return cls(columns, histories, matrix)

    def rows(self, table: pd.DataFrame) -> Ints:
        """The row of `matrix` for each history in the table."""
        return _positions(self.histories, _keys(table, self.columns))


@dataclass(frozen=True)
class MarkovModel:
    """P(next | history) = (count + strength * P(next | shorter history)) / (total + strength).

    The empty history backs off to even chances for every token and for one unknown token.
    `counts_by_length` runs from the empty history to the longest.
    """

    tokens: pd.Index
    order: int
    strength: float
    counts_by_length: list[_Counts]

    @classmethod
    def fit(
        cls, sequences: Iterable[Sequence[Hashable]], order: int, *, strength: float = _STRENGTH
    ) -> "MarkovModel":
        """Learn to predict each token of the sequences from the `order` tokens before it."""
        return cls.from_counts(count_ngrams(sequences, order), order, strength=strength)

    @classmethod
    def from_counts(
        cls,
        ngrams: pd.DataFrame,
        order: int,
        *,
        strength: float = _STRENGTH,
        context: str | None = None,
    ) -> "MarkovModel":
        """From a table like `count_ngrams`'s. The column `context` refines the longest history."""
        next_token, tokens = pd.factorize(ngrams["next"])
        column_sets = [history_columns(length) for length in range(order + 1)]
        if context:
            column_sets.append([*history_columns(order), context])
        counts = [_Counts.of(ngrams, columns, next_token, len(tokens)) for columns in column_sets]
        return cls(pd.Index(tokens), order, strength, counts)

    def distributions(self, histories: pd.DataFrame) -> Floats:
        """P(next) as (histories, tokens + 1), the last being any unknown token."""
        outcome_count = len(self.tokens) + 1
        chances = np.full((len(histories), outcome_count), 1 / outcome_count)
        for counts in self.counts_by_length:
            count = counts.matrix[counts.rows(histories)].toarray()
            total = count.sum(axis=1, keepdims=True)
            chances = (count + self.strength * chances) / (total + self.strength)
        return chances

    def probabilities(self, ngrams: pd.DataFrame, *, leave_one_out: bool = False) -> Floats:
        """Of each row's `next`. With `leave_one_out`, as if that one step had not been counted."""
        if not len(ngrams):
            return np.zeros(0)
        left_out = 1 if leave_one_out else 0
        next_token = _positions(self.tokens, ngrams["next"])
        chances = np.full(len(ngrams), 1 / (len(self.tokens) + 1))
        for counts in self.counts_by_length:
            rows = counts.rows(ngrams)
            count = np.maximum(counts.matrix[rows, next_token] - left_out, 0)
            total = np.maximum(counts.matrix.sum(axis=1)[rows] - left_out, count)
            chances = (count + self.strength * chances) / (total + self.strength)
        return chances

    def suggest(self, history: Sequence[Hashable], count: int = 3) -> list[tuple[Hashable, float]]:
        """The `count` likeliest next tokens, with their chances. `history` is oldest first."""
        latest_first = [*reversed(history), *[BEFORE_START] * self.order]
        table = pd.DataFrame([latest_first[: self.order]], columns=history_columns(self.order))
        chances = self.distributions(table)[0, :-1]
        likeliest = np.argsort(-chances, kind="stable")[:count]
        return [(self.tokens[token], float(chances[token])) for token in likeliest]

    def log_probability(self, sequence: Sequence[Hashable]) -> float:
        """The natural log of the chance that a sequence begins with these tokens."""
        ngrams = count_ngrams([sequence], self.order)
        return float(ngrams["weight"].to_numpy(float) @ np.log(self.probabilities(ngrams)))


def _keys(table: pd.DataFrame, columns: list[str]) -> pd.MultiIndex:
    """Each row's history as one key. A constant part gives even the empty history a key."""
    return pd.MultiIndex.from_arrays(
        [np.zeros(len(table), dtype=int), *(table[name].to_numpy() for name in columns)]
    )


def _positions(known: pd.Index, values: pd.Index | pd.Series) -> Ints:
    """Where each value is in `known`; one past the end for a value that is not there."""
    positions = known.get_indexer(values)
    return np.where(positions < 0, len(known), positions)
