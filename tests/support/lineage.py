"""Walking the dbt project's graph."""

from dagster_pipeline.dbt.runner import parsed_project


def ancestors(node_ids):
    """The ids of all that these nodes read, directly or through others."""
    parents = parsed_project().manifest["parent_map"]
    upstream, unvisited = set(), set(node_ids)
    while unvisited:
        unvisited = {parent for node_id in unvisited for parent in parents[node_id]} - upstream
        upstream |= unvisited
    return upstream
