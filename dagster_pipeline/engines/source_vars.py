"""dbt's vars for what may have been detected in the source, and so is not in the settings."""

from typing import Any

from dagster_pipeline.engines.protocol import Engine

SOURCE_VARS = (
    "shape",
    "has_from",
    "has_process",
    "has_weight",
    "has_actor",
    "milestone_count",
    "has_undated_deletes",
)


def source_vars(engine: Engine) -> dict[str, Any]:
    """They are read back from raw.run, since dbt may run without a new load."""
    [values] = engine.query(f"select {', '.join(SOURCE_VARS)} from {engine.name('raw', 'run')}")
    return dict(zip(SOURCE_VARS, values, strict=True))
