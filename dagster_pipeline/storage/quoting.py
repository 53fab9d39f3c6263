"""Putting users' text into DuckDB's and PostgreSQL's statements, where no parameter can go."""


def literal(text: object) -> str:
    """A string constant."""
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    """The name of a schema, table or column."""
    return '"' + name.replace('"', '""') + '"'
