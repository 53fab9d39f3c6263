"""What an analysis is made of: steps, each a pure function from tables to tables.

An analysis lists its steps as `STEPS` in its `analysis.py`. The pipeline makes assets of them, and
does all the reading and writing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

Tables = Mapping[str, pd.DataFrame]
NOTES = "notes"  # The name under which a step returns its notes.
_PROCESSES_AT_FULL_EFFORT = 3


@dataclass(frozen=True)
class Step:
    """A function, and all that it is wired to.

    Attributes:
        compute: Takes its tables and settings by keyword, and returns its results by name.
        reads: For each parameter, what it is given: a dbt model (`fct_edges`), a table that an
            earlier step wrote (`inferred.status_roles`), or the models that one kept
            (`fitted.stay_models`). Tables arrive whole and sorted by all their columns.
        writes: The tables that it returns, each declared as a dbt source in the schema `inferred`.
            One that it leaves out is written empty.
        settings: The settings, or properties of `Settings`, that it is given, each under its name.
        keeps: The name under which it returns fitted models by process, for later steps.
        has_notes: Whether it may return a `note_table` under the name `NOTES`, for `rpt_notes`.
        stage: The progress line that the terminal shows as it starts. Without one, the step's own
            name is shown if it takes long.
    """

    compute: Callable[..., Mapping[str, Any]]
    reads: Mapping[str, str]
    writes: tuple[str, ...]
    settings: tuple[str, ...] = ()
    keeps: str | None = None
    has_notes: bool = False
    stage: str | None = None

    @property
    def name(self) -> str:
        """Its name in Dagster, which no other step may have."""
        return self.compute.__name__

    @property
    def result_names(self) -> set[str]:
        """The names under which `compute` may return something."""
        names = set(self.writes)
        if self.keeps:
            names.add(self.keeps)
        if self.has_notes:
            names.add(NOTES)
        return names


def by_process(*tables: pd.DataFrame) -> Iterator[tuple[str, list[pd.DataFrame]]]:
    """Each process of the first table, with its rows of every table."""
    grouped = [dict(iter(table.groupby("process"))) for table in tables]
    for process in grouped[0]:
        rows = [
            groups.get(process, table[:0]) for groups, table in zip(grouped, tables, strict=True)
        ]
        yield process, rows


def stacked(results: Mapping[str, Tables]) -> Tables:
    """Join the tables of all processes into one of each name, with a `process` column."""
    parts = defaultdict(list)
    for process, tables in results.items():
        for name, table in tables.items():
            if not table.empty:
                parts[name].append(table.assign(process=process))
    return {name: pd.concat(tables, ignore_index=True) for name, tables in parts.items()}


def effort(process_count: int) -> float:
    """The share of its usual simulating that each process gets, so that many do not take long."""
    return min(1, _PROCESSES_AT_FULL_EFFORT / process_count)


def note_table(messages: Mapping[str, str]) -> pd.DataFrame:
    """What a reader of one process's results should know, from messages by topic."""
    return pd.DataFrame(list(messages.items()), columns=["topic", "message"])


def general_note(topic: str, message: str) -> Tables:
    """The whole result of a step that has only a note to give, about all processes."""
    return {NOTES: note_table({topic: message}).assign(process=None)}
