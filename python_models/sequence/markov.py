"""Markov models of any order over any tokens, which back off to shorter histories."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from python_models.arrays import Floats, Ints

BEFORE_START = ""


def history_columns(order: int) -> list[str]:
    """back_1 is the latest token, back_2 the one before it, and so on."""
    return [f"back_{distance}" for distance in range(1, order + 1)]


def count_ngrams(sequences: Iterable[Sequence[Hashable]], order: int) -> pd.DataFrame:
    """The history columns, `next` and `weight`. Tokens before a sequence's start are ''."""
    lists = pd.Series(list(map(list, sequences)), dtype=object)
    tokens = lists[lists.map(len) > 0].explode()
    by_sequence = tokens.groupby(level=0)
    columns = {
        name: by_sequence.shift(distance, fill_value=BEFORE_START)
        for distance, name in enumerate(history_columns(order), 1)
    }
    return (
        pd.DataFrame(columns | {"next": tokens})
        .value_counts(sort=False)
        .rename("weight")
        .reset_index()
    )


@dataclass(frozen=True)
class _Level:
    columns: list[str]
    keys: pd.MultiIndex
    counts: sparse.csr_array  # The last row and column, of zeros, stand for all that was not seen.

    def rows(self, histories: pd.DataFrame) -> Ints:
        return self.keys.get_indexer(_keys(histories, self.columns)) % (len(self.keys) + 1)


@dataclass(frozen=True)
class MarkovModel:
    """P(next | history) = (count + strength * P(next | shorter history)) / (total + strength).

    The shortest history backs off to even chances for every token and for one unknown token.
    """

    tokens: pd.Index
    order: int
    strength: float
    levels: list[_Level]

    @classmethod
    def fit(
        cls, sequences: Iterable[Sequence[Hashable]], order: int, *, strength: float = 5
    ) -> "MarkovModel":
        return cls.from_counts(count_ngrams(sequences, order), order, strength=strength)

    @classmethod
    def from_counts(
        cls, ngrams: pd.DataFrame, order: int, *, strength: float = 5, context: str | None = None
    ) -> "MarkovModel":
        """From a table like `count_ngrams`'s. The column `context` refines the longest history."""
        following, tokens = pd.factorize(ngrams["next"])
        chain = [history_columns(length) for length in range(order + 1)]
        chain += [[*chain[-1], context]] if context else []
        levels = []
        for columns in chain:
            rows = _keys(ngrams, columns)
            keys = rows.unique()
            cells = ngrams["weight"].to_numpy(float), (keys.get_indexer(rows), following)
            levels.append(
                _Level(
                    columns, keys, sparse.csr_array(cells, shape=(len(keys) + 1, len(tokens) + 1))
                )
            )
        return cls(pd.Index(tokens), order, strength, levels)

    def distributions(self, histories: pd.DataFrame) -> Floats:
        """(histories, tokens + 1), the last being any unknown token."""
        chances = np.full((len(histories), len(self.tokens) + 1), 1 / (len(self.tokens) + 1))
        for level in self.levels:
            counts = level.counts[level.rows(histories)].toarray()
            chances = (counts + self.strength * chances) / (
                counts.sum(axis=1, keepdims=True) + self.strength
            )
        return chances

    def probabilities(self, ngrams: pd.DataFrame, *, leave_one_out: bool = False) -> Floats:
        """Of each row's `next`. With `leave_one_out`, as if that one step had not been counted."""
        following = self.tokens.get_indexer(ngrams["next"]) % (len(self.tokens) + 1)
        chances = np.full(len(ngrams), 1 / (len(self.tokens) + 1))
        for level in self.levels if len(ngrams) else []:
            rows = level.rows(ngrams)
            own = np.maximum(level.counts[rows, following] - leave_one_out, 0)
            total = np.maximum(level.counts.sum(axis=1)[rows] - leave_one_out, own)
            chances = (own + self.strength * chances) / (total + self.strength)
        return chances

    def suggest(self, history: Sequence[Hashable], count: int = 3) -> list[tuple[Hashable, float]]:
        """The likeliest next tokens, with their probabilities."""
        padded = [*[BEFORE_START] * self.order, *history][::-1]
        latest = pd.DataFrame([padded[: self.order]], columns=history_columns(self.order))
        chances = self.distributions(latest)[0, :-1]
        return [
            (self.tokens[at], float(chances[at]))
            for at in np.argsort(-chances, kind="stable")[:count]
        ]

    def log_probability(self, sequence: Sequence[Hashable]) -> float:
        ngrams = count_ngrams([sequence], self.order)
        return float(ngrams["weight"].to_numpy(float) @ np.log(self.probabilities(ngrams)))


def _keys(table: pd.DataFrame, columns: list[str]) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays(
        [np.zeros(len(table), dtype=int), *(table[name].to_numpy() for name in columns)]
    )
