"""Parsing the dbt project, once per version of it, and running its models."""

import hashlib
import json
import os
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs

from dagster_pipeline.dbt import internals
from dagster_pipeline.dbt.internals import NodeResult
from dagster_pipeline.dbt.manifest import ParsedProject

PROJECT_FOLDER = Path(__file__).resolve().parents[2] / "dbt_project"


@cache
def parsed_project(engine: str = "duckdb") -> ParsedProject:
    """The project's manifest, from the user's cache folder if it has been parsed before."""
    stem = platformdirs.user_cache_path("statusflow") / f"{engine}-{_project_digest()}"
    packed_file, json_file = stem.with_suffix(".msgpack"), stem.with_suffix(".json")
    with suppress(OSError):
        return ParsedProject(packed_file.read_bytes(), json.loads(json_file.read_bytes()))
    with tempfile.TemporaryDirectory() as folder:
        packed, text = internals.parse(_options(Path(folder), {}, engine, is_verbose=False))
    with suppress(OSError):  # With nowhere to cache it, each run parses.
        stem.parent.mkdir(parents=True, exist_ok=True)
        for file, content in ((packed_file, packed), (json_file, text.encode())):
            partial = file.with_suffix(f".{os.getpid()}")
            partial.write_bytes(content)
            partial.replace(file)
    return ParsedProject(packed, json.loads(text))


def run_dbt(
    command: str,
    node_ids: Collection[str],
    *,
    variables: Mapping[str, Any],
    folder: Path,
    is_verbose: bool,
    engine: str = "duckdb",
    schema_suffix: str = "",
) -> list[NodeResult]:
    """One dbt command for the nodes with these ids. Failed nodes are results, not exceptions."""
    options = _options(folder, variables, engine, is_verbose=is_verbose)
    packed = parsed_project(engine).packed
    return internals.invoke(command, node_ids, packed, options, schema_suffix)


def _options(
    folder: Path, variables: Mapping[str, Any], engine: str, *, is_verbose: bool
) -> list[str]:
    return [
        f"--project-dir={PROJECT_FOLDER}",
        f"--profiles-dir={PROJECT_FOLDER}",
        f"--vars={json.dumps({**variables, 'standalone': True})}",
        "--profile=statusflow",
        f"--target={engine}",
        f"--target-path={folder / 'target'}",
        f"--log-path={folder / 'logs'}",
        f"--log-level={'info' if is_verbose else 'none'}",
        "--log-level-file=none",
        "--no-send-anonymous-usage-stats",
        "--no-partial-parse",
        "--no-write-json",
    ]


def _project_digest() -> str:
    """Changes with all that a manifest depends on: dbt, the project, and the code that parses it."""
    digest = hashlib.sha256(f"{version('dbt-core')} {version('dbt-duckdb')}".encode())
    for module in (__file__, internals.__file__):
        digest.update(Path(module).read_bytes())
    files = [*PROJECT_FOLDER.glob("*.yml")]
    for folder in ("macros", "models", "snapshots", "tests"):
        files += (PROJECT_FOLDER / folder).rglob("*.*")
    for file in sorted(files):
        digest.update(file.relative_to(PROJECT_FOLDER).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:32]
