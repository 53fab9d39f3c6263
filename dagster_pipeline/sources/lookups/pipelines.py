"""The pipelines in a lookup of stages. They often share labels, so each becomes a process."""

from collections import Counter, defaultdict

from dagster_pipeline.sources.lookups.columns import Key
from dagster_pipeline.sources.lookups.lookup import Lookup

_ID_NAMES = ("pipeline_id", "pipeline")
_LABEL_NAMES = ("pipeline_label", "pipeline_name", "pipeline")


def pipelines_by_id(lookup: Lookup, id_column: str, key: Key) -> dict[str, str]:
    """The process for each stage's key. Empty unless the lookup has several pipelines.

    A stage whose id is in several pipelines has none.
    """
    pipeline_columns = lookup.named(*_ID_NAMES, *_LABEL_NAMES)
    if not pipeline_columns or len(lookup.texts(pipeline_columns[0])) < 2:
        return {}
    processes = _processes(lookup, pipeline_columns[0])
    by_stage = defaultdict(set)
    for row in lookup.rows:
        stage, pipeline = row[id_column], row[pipeline_columns[0]]
        if stage and pipeline:
            by_stage[key(stage)].add(processes[pipeline])
    return {stage: min(names) for stage, names in by_stage.items() if len(names) == 1}


def _processes(lookup: Lookup, pipeline_column: str) -> dict[str, str]:
    """Each pipeline's label, or else its id. A label that two pipelines share gets the id added."""
    label_columns = lookup.named(*_LABEL_NAMES)
    labels = {}
    for row in lookup.rows:
        if pipeline := row[pipeline_column]:
            own_label = row[label_columns[0]] if label_columns else None
            labels[pipeline] = own_label or lookup.pipeline_labels.get(pipeline, pipeline)
    counts = Counter(label.lower() for label in labels.values())
    return {
        pipeline: label if counts[label.lower()] == 1 else f"{label} ({pipeline})"
        for pipeline, label in labels.items()
    }
