"""Every use of dbt's private parts. tests/unit/test_private_parts.py fails if an upgrade moves one.

dbt's own command parses the project each time, and asks the internet for its newest version.
So it runs in this process, on a manifest that is parsed once and stored.
"""

import json
import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from dagster_dbt import dbt_assets
from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.artifacts.schemas.run import RunExecutionResult, RunResult
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumaro_encoder, extended_mashumuro_decoder

from dagster_pipeline.dbt.manifest import NodeResult
from dagster_pipeline.errors import RunError

_UNUSED_MACRO_FILES = re.compile(
    "incremental|seed|functions|materialized_view|python_model|clone|external|catalog|freshness"
)
_SELECTED_TAG = "selected"

Arguments = dict[str, Any]


def parse(options: Sequence[str]) -> tuple[bytes, str]:
    """The project's manifest: packed for `invoke`, and as the text of dbt's manifest.json."""
    with _without_dbt_variables():
        outcome = dbtRunner().invoke(["parse", *options])
    manifest = outcome.result
    if not isinstance(manifest, Manifest):
        raise RunError(f"dbt could not parse its project: {outcome.exception}")
    # dbt binds every macro anew for every model, so those that are never called cost time.
    for name, macro in list(manifest.macros.items()):
        is_dbts = macro.package_name != "statusflow"
        if is_dbts and _UNUSED_MACRO_FILES.search(macro.original_file_path):
            del manifest.macros[name]
    packed = manifest.to_msgpack(extended_mashumaro_encoder)
    return packed, json.dumps(manifest.writable_manifest().to_dict(omit_none=False), default=str)


def translate(manifest: dict[str, Any], excluded: str) -> tuple[list[Arguments], list[Arguments]]:
    """dagster-dbt's assets and checks, as arguments for Dagster's specs, which cannot be pickled."""
    with _without_dbt_variables():

        @dbt_assets(manifest=manifest, exclude=excluded)
        def translated() -> Iterator[Any]:
            yield from ()

    assets = [
        {
            "key": spec.key,
            "deps": [dep.asset_key for dep in spec.deps],
            "description": spec.description,
            "group_name": spec.group_name,
            "code_version": spec.code_version,
            "tags": spec.tags,
            "owners": spec.owners,
            # The rest are dagster-dbt's own objects, which would bring in all of dbt.
            "metadata": {
                key: value for key, value in spec.metadata.items() if "dagster_dbt/" not in key
            },
        }
        for spec in translated.specs
    ]
    checks = [
        {
            "name": spec.name,
            "asset": spec.asset_key,
            "additional_deps": [dep.asset_key for dep in spec.additional_deps],
            "description": spec.description,
            "blocking": spec.blocking,
        }
        for spec in translated.check_specs
    ]
    return assets, checks


def compile_nodes(
    node_ids: Collection[str], packed: bytes, options: Sequence[str]
) -> dict[str, str]:
    """The SQL of these nodes by their ids. No database is opened."""
    offline = ["--no-populate-cache", "--no-introspect"]
    results = _invoke("compile", node_ids, packed, [*options, *offline], suffix="")
    return {result.node.unique_id: getattr(result.node, "compiled_code", "") for result in results}


def invoke(
    command: str, node_ids: Collection[str], packed: bytes, options: Sequence[str], suffix: str
) -> list[NodeResult]:
    """One dbt command for just these nodes, in schemas whose names end in `suffix`."""
    return [
        NodeResult(
            unique_id=result.node.unique_id,
            name=result.node.name,
            status=str(result.status),
            message=result.message,
            failing_row_count=result.failures or 0,
            seconds=result.execution_time,
        )
        for result in _invoke(command, node_ids, packed, options, suffix)
    ]


def _invoke(
    command: str, node_ids: Collection[str], packed: bytes, options: Sequence[str], suffix: str
) -> Sequence[RunResult]:
    manifest = Manifest.from_msgpack(packed, decoder=extended_mashumuro_decoder)
    if suffix:
        for relation in (*manifest.nodes.values(), *manifest.sources.values()):
            relation.schema += suffix
    # One tag is quicker than many names, each of which dbt would compare with every node.
    for node_id in node_ids:
        node = manifest.nodes.get(node_id) or manifest.unit_tests[node_id]
        node.tags.append(_SELECTED_TAG)
    selection = ["--indirect-selection=empty", f"--select=tag:{_SELECTED_TAG}"]
    with _without_dbt_variables():
        outcome = dbtRunner(manifest).invoke([command, *selection, *options])
    DuckDBConnectionManager.close_all_connections()  # It would hold the file after the run.
    if outcome.exception and not isinstance(outcome.exception, Exception):
        raise outcome.exception  # The run was told to stop.
    if not isinstance(outcome.result, RunExecutionResult):
        raise RunError(f"dbt failed: {outcome.exception}")
    return outcome.result.results


@contextmanager
def _without_dbt_variables() -> Iterator[None]:
    """dbt takes any of its flags from DBT_* variables, which are meant for the user's own project."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("DBT_")}
    try:
        yield
    finally:
        os.environ.update(hidden)
