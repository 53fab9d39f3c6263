"""Running the SQL that dbt has compiled, on the open DuckDB database.

The work database has no readers and no grants, so a model is one statement. dbt would spend ten
times as long on the bookkeeping around it as DuckDB spends on a small log.
"""

import time

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.dbt.manifest import Node, NodeResult
from dagster_pipeline.storage.catalog import relations

# A published view must not name its database, which readers know by the file's name.
_PUBLISHED_PREFIX = '"results"."main".'


def run_node(connection: DuckDBPyConnection, node: Node, sql: str) -> NodeResult:
    """Build one model, or run one test. As with dbt, a failure is a result and not an exception."""
    began, failing_count, message = time.monotonic(), 0, None
    try:
        if node["resource_type"] == "test":
            [(failing_count,)] = connection.execute(f"select count(*) from (\n{sql}\n)").fetchall()
            status = _test_status(node, failing_count)
            message = f"{failing_count:,} of its rows fail." if failing_count else None
        else:
            _create(connection, node, sql)
            message = _broken_contract(connection, node)
            status = "error" if message else "success"
    except duckdb.Error as error:
        status, message = "error", str(error)
    seconds = time.monotonic() - began
    return NodeResult(node["unique_id"], node["name"], status, message, failing_count, seconds)


def _test_status(test: Node, failing_count: int) -> str:
    if not failing_count:
        return "pass"
    return "warn" if test["config"]["severity"].lower() == "warn" else "fail"


def _create(connection: DuckDBPyConnection, model: Node, sql: str) -> None:
    kind, name = model["config"]["materialized"], model["relation_name"]
    if kind == "view" and name.startswith(_PUBLISHED_PREFIX):
        sql = sql.replace(_PUBLISHED_PREFIX, "")
        present = relations(connection, model["database"]).get(model["name"])
        if present and present.kind == "table":  # It stood in for a skipped analysis's view.
            connection.execute(f"drop table {name}")
    connection.execute(f"create or replace {kind} {name} as\n{sql}")


def _broken_contract(connection: DuckDBPyConnection, model: Node) -> str | None:
    """How the columns differ from those that the model's YAML promises, if they do."""
    if not model["config"]["contract"]["enforced"]:
        return None
    built = connection.sql(f"from {model['relation_name']}")
    found = dict(zip(built.columns, (str(kind).lower() for kind in built.types), strict=True))
    declared = {name: column["data_type"] for name, column in model["columns"].items()}
    differences = [
        f"{name} is {found.get(name, 'missing')} in its SQL, and {declared.get(name, 'missing')} "
        "in its YAML"
        for name in declared | found
        if found.get(name) != declared.get(name)
    ]
    return f"Its contract is broken: {'; '.join(differences)}." if differences else None
