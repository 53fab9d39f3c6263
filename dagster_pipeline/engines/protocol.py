"""What the assets ask of an engine."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Protocol

import pandas as pd
from duckdb import DuckDBPyConnection

from dagster_pipeline.progress import SILENT, Progress
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.public_tables import PublicTable


@dataclass(frozen=True)
class Outline:
    """A table's size, if it was counted, and the type of each of its columns."""

    row_count: int | None
    types: Mapping[str, str]


class Engine(Protocol):
    """Holds the work tables of one output folder, and runs SQL on them.

    A table is named by its asset key: a model's name, or a source's schema and name.

    Attributes:
        connection: The DuckDB database in the work folder. On any engine it holds the history's
            working copy and the run's own bookkeeping, and the results are published from it.
        schema_suffix: What dbt must add to the names of its schemas.
    """

    connection: DuckDBPyConnection
    schema_suffix: str

    def name(self, *key: str) -> str:
        """A table's name in this engine's SQL."""

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        """All rows of a query, which must be in SQL that both engines read."""

    def outline(self, *key: str, is_counted: bool = True) -> Outline:
        """A table's or view's size and columns."""

    def read(self, *key: str) -> pd.DataFrame:
        """A whole table, sorted so that results cannot depend on how it was stored."""

    def write(self, table: str, types: Mapping[str, str], rows: pd.DataFrame) -> None:
        """Replace a table of the schema `inferred`. NaN and infinity become null."""

    def stand_in(self, table: PublicTable) -> None:
        """Make an empty table in place of one whose analysis is not run."""

    def load(
        self, settings: Settings, *, run_id: str, clock: datetime, progress: Progress = SILENT
    ) -> Outline:
        """Replace the raw tables, and return the outline of the source. `clock` is naive UTC."""

    def fetch(self, models: Collection[str]) -> None:
        """Make these small models readable through `connection`."""

    def check_catalog(self, settings: Settings, tables: Sequence[PublicTable]) -> None:
        """Refuse to go on if `publish_to_catalog` would replace a user's table."""

    def publish_to_catalog(self, settings: Settings, tables: Sequence[PublicTable]) -> bool:
        """Publish to the engine's own catalog, and say whether it has one.

        If it has, `connection` then holds a digest of all that is published there.
        """
