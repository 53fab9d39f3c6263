"""What must still succeed before a run's work may be published.

Dagster stops a run at a failed check, but lets a later run start from any asset. So the work
database keeps its own list of the tables that are not yet built from the rows it holds, and of the
checks that have not yet passed on them.
"""

from collections.abc import Iterable

from duckdb import DuckDBPyConnection

SOURCE = "source"


class Pending:
    """That list, by the names of the models and checks. A new one holds only `SOURCE`."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self.connection = connection
        connection.execute(f"create table if not exists pending_steps as select '{SOURCE}' as name")

    def names(self) -> set[str]:
        """All that must still succeed."""
        return {name for (name,) in self.connection.execute("from pending_steps").fetchall()}

    def start_again(self, names: Iterable[str]) -> None:
        """Forget what succeeded on earlier rows, and wait for the source and these."""
        self.connection.execute(
            "create or replace table pending_steps as select unnest(?) as name", [[SOURCE, *names]]
        )

    def add(self, names: Iterable[str]) -> None:
        """Note that these are about to run."""
        self.connection.execute("insert into pending_steps select unnest(?)", [list(names)])

    def remove(self, names: Iterable[str]) -> None:
        """Note that these have succeeded."""
        self.connection.execute("delete from pending_steps where name in ?", [list(names)])
