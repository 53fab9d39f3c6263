"""Reading the times and weights that one row alone cannot tell, for either engine.

The different texts of a column are read in DuckDB. The engine then joins the readings to its rows.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.roles import named_columns
from dagster_pipeline.sources.values.numbers import read_numbers
from dagster_pipeline.sources.values.texts import is_placeholder
from dagster_pipeline.sources.values.times import read_times
from dagster_pipeline.storage.connections import Query
from dagster_pipeline.storage.quoting import literal


@dataclass(frozen=True)
class Readings:
    """What the texts were read as. `drop_readings` ends the life of the queries.

    Attributes:
        queries: For each role, a query of (text, value, is_settled). A row keeps a text that is not
            settled: one that is unreadable, or a time in the hour that comes twice.
        notes: (topic, message) notes on what was decided.
    """

    queries: Mapping[str, str]
    notes: list[tuple[str, str]]


def value_columns(plan: Plan) -> dict[str, tuple[str, str]]:
    """For each time and weight that the source has, the columns for its value and for its text."""
    columns = plan.time_columns | {"weight": ("weight", "weight_text")}
    return {role: names for role, names in columns.items() if plan.has(role)}


def unread_counts(query: Query, events: str, plan: Plan) -> dict[str, int]:
    """How many cells of the relation `events` are still text, for each role that has any."""
    columns = value_columns(plan)
    if not columns:
        return {}
    [counts] = query(
        f"select {', '.join(f'count({text})' for _, text in columns.values())} from {events}"
    )
    return {role: count for role, count in zip(columns, counts, strict=True) if count}


def unread_texts(events: str, plan: Plan, role: str) -> str:
    """A query for the distinct `text`s that this role still has in the relation `events`."""
    _, text = value_columns(plan)[role]
    return f"select distinct {text} as text from {events} where {text} is not null"


def read_texts(connection: DuckDBPyConnection, plan: Plan, texts: Mapping[str, str]) -> Readings:
    """Read the `texts`, which are a query of distinct `text`s for each role, or ask how to."""
    names = named_columns(plan.completed_settings)
    time_roles = [role for role in texts if role != "weight"]
    queries, notes = {}, []
    if time_roles:
        by_name = {names[role]: texts[role] for role in time_roles}  # Roles may share a column.
        all_texts = " union all ".join(
            f"select {literal(name)} as column_name, text from ({query})"
            for name, query in by_name.items()
        )
        notes += [("times", note) for note in read_times(connection, all_texts, plan.time_format)]
        queries = {role: _time_readings(role, names[role]) for role in time_roles}
    if "weight" in texts:
        weight_notes = read_numbers(
            connection, texts["weight"], plan.number_format, names["weight"]
        )
        notes += [("weights", note) for note in weight_notes]
        queries["weight"] = (
            "select text, value, true as is_settled from read_numbers where isfinite(value)"
        )
    return Readings(queries, notes)


def drop_readings(connection: DuckDBPyConnection) -> None:
    """Free what `read_texts` left in the connection."""
    connection.execute("drop table if exists read_times; drop table if exists read_numbers")


def _time_readings(role: str, name: str) -> str:
    # A placeholder is as good as an empty cell. A row that is rejected for one should show it.
    is_empty = "false" if role == "time" else f"value is null and {is_placeholder('text')}"
    return f"""
        select text, value, earlier_value is null as is_settled from read_times
        where column_name = {literal(name)} and (isfinite(value) or {is_empty})
    """
