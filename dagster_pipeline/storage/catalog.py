"""What an attached DuckDB database holds. DuckDB's names have no letter case, so these are lower."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

# Apart from the main schema's tables and views, and their indexes, a file can hold only these.
_OTHER_OBJECTS = """
    select database_name from duckdb_schemas() where not internal
    union all select database_name from duckdb_types() where not internal
    union all select database_name from duckdb_functions() where not internal
    union all select database_name from duckdb_sequences()
    union all select database_name from duckdb_triggers()
"""


@dataclass(frozen=True)
class Relation:
    """A table, or a view with the statement that makes it."""

    comment: str | None
    view_statement: str | None

    @property
    def kind(self) -> str:
        """The word that statements use for it."""
        return "view" if self.view_statement else "table"


def relations(connection: DuckDBPyConnection, database: str) -> dict[str, Relation]:
    """The tables and views of the main schema, by name."""
    is_there = "database_name = $database and schema_name = 'main'"
    rows = connection.execute(
        f"""
        select lower(table_name), comment, null from duckdb_tables() where {is_there}
        union all
        select lower(view_name), comment, sql from duckdb_views() where {is_there}
        """,
        {"database": database},
    ).fetchall()
    return {name: Relation(comment, statement) for name, comment, statement in rows}


def has_other_objects(connection: DuckDBPyConnection, database: str) -> bool:
    """Whether it holds anything that `relations` does not list, such as a macro or a schema."""
    return (database,) in connection.execute(_OTHER_OBJECTS).fetchall()
