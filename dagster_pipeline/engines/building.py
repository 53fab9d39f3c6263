"""Building dbt's models and running its tests, on either engine."""

from collections.abc import Collection, Iterator
from functools import partial

from dagster_pipeline.dbt.manifest import FAILED, NOT_NEEDED, NodeResult
from dagster_pipeline.dbt.runner import compiled_sql, parsed_project, run_dbt
from dagster_pipeline.dbt.statements import run_node
from dagster_pipeline.dbt.variables import dbt_vars
from dagster_pipeline.engines.protocol import Engine
from dagster_pipeline.engines.source_vars import source_vars
from dagster_pipeline.progress import Progress
from dagster_pipeline.settings.model import Settings


def build(
    engine: Engine,
    settings: Settings,
    node_ids: Collection[str],
    progress: Progress,
    *,
    is_verbose: bool = False,
) -> Iterator[NodeResult]:
    """Go through these nodes, each after all that it reads. Nothing is built on one that fails."""
    project = parsed_project(settings.engine)
    variables = dbt_vars(settings) | source_vars(engine)
    dbt = partial(
        run_dbt,
        variables=variables,
        engine=settings.engine,
        schema_suffix=engine.schema_suffix,
        folder=settings.work_folder,
        is_verbose=is_verbose,
    )
    nodes = project.in_order(node_ids)
    needed = [node["unique_id"] for node in nodes if project.applies(node, variables)]
    built, sql = {}, {}
    if needed and settings.engine == "spark":
        progress.work_on(f"{len(needed)} tables and checks")
        built = {result.unique_id: result for result in dbt("build", needed)}
    elif needed:
        progress.work_on("compiling the SQL")
        sql = compiled_sql(variables)
    for number, node in enumerate(nodes, 1):
        node_id = node["unique_id"]
        progress.work_on(f"{node['name']}, {number} of {len(nodes)}")
        if node_id not in needed:
            result = NodeResult(node_id, node["name"], NOT_NEEDED)
        elif node_id in built:
            result = built[node_id]
        elif node["resource_type"] == "snapshot":
            [result] = dbt("snapshot", [node_id])
        else:
            result = run_node(engine.connection, node, sql[node_id])
        yield result
        if result.status in FAILED:
            return
