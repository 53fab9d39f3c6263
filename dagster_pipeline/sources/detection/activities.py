"""Lifecycle rows: a column that says whether each row starts or completes a piece of work."""

from collections.abc import Collection, Sequence

import pandas as pd

from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.systems.lifecycle import COMPLETES, STARTS

_MOST_LIFECYCLE_VALUES = 20  # XES has 13.
_LEAST_COMPLETED_SHARE = 0.5


def lifecycle_columns(evidence: Evidence, columns: Sequence[str]) -> list[str]:
    """Those of the columns that hold both a word for starting and one for completing."""
    return [
        name
        for name in columns
        if evidence.variety[name] <= _MOST_LIFECYCLE_VALUES
        and _is_among(evidence.texts[name], STARTS).any()
        and _is_among(evidence.texts[name], COMPLETES).any()
    ]


def pairs_up(evidence: Evidence, lifecycle: str, id_column: str, status: str) -> bool:
    """Whether most activities that an object starts are also completed by it."""
    texts = evidence.texts
    started, completed = (
        set(zip(rows[id_column], rows[status], strict=True))
        for rows in (texts[_is_among(texts[lifecycle], words)] for words in (STARTS, COMPLETES))
    )
    return len(started & completed) > _LEAST_COMPLETED_SHARE * len(started)


def _is_among(values: pd.Series, words: Collection[str]) -> pd.Series:
    return values.str.lower().isin(words)
