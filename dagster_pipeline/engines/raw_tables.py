"""The small raw tables that stand beside raw.events. Each engine stores the same ones."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version

import pyarrow as pa

from dagster_pipeline.engines.admission import Admission
from dagster_pipeline.engines.setting_tables import named_statuses, spans
from dagster_pipeline.settings.declaration import Use
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.conversion.events import Conversion
from dagster_pipeline.sources.reading import Inputs
from dagster_pipeline.sources.settling.settlement import Settlement
from dagster_pipeline.storage.connections import Query
from dagster_pipeline.storage.history.loaded import LoadedRows
from dagster_pipeline.storage.text_tables import table_of_texts

_FINGERPRINT_DIGITS = 16  # Hexadecimal: too many for two different runs to share by chance.
_NAMED_ROLES = ("id", "status", "time", "weight")  # Messages and the report name their columns.


@dataclass(frozen=True)
class StoredEvents:
    """The rows of raw.events, and a digest that changes with any of their cells or places."""

    rows: LoadedRows
    digest: int


def measure_events(query: Query, events: str, clock: datetime) -> StoredEvents:
    """Count and digest the relation `events` in one pass. `clock` is the run's start, in UTC."""
    [(row_count, digest)] = query(f"select count(*), bit_xor(hash(row_id, row_hash)) from {events}")
    return StoredEvents(LoadedRows(query, events, row_count, clock), digest)


def small_tables(
    inputs: Inputs,
    conversion: Conversion,
    settlement: Settlement,
    events: StoredEvents,
    admission: Admission,
) -> dict[str, pa.Table]:
    """The tables by their names in the raw schema. They carry users' text to dbt."""
    settings = inputs.plan.completed_settings
    notes = [*conversion.notes, *settlement.notes, *admission.notes]
    notes += [("idle_setting", message) for message in settings.idle_setting_notes()]
    if inputs.plan.description:
        notes.append(("chosen", inputs.plan.description))
    actors = [(actor.strip(),) for actor in settings.system_actors]
    edges = inputs.side_tables.schema_edges
    return {
        "run": _run(inputs, conversion, settlement, events, admission),
        "named_statuses": named_statuses(settings),
        "spans": spans(settings),
        "status_mapping": _status_mapping(settings, settlement),
        "system_actors": table_of_texts(actors, "actor"),
        "schema_edges": table_of_texts(edges, "from_status", "to_status", "process"),
        "source_notes": table_of_texts(notes, "topic", "message"),
    }


def _run(
    inputs: Inputs,
    conversion: Conversion,
    settlement: Settlement,
    events: StoredEvents,
    admission: Admission,
) -> pa.Table:
    """The one row about this run."""
    plan, settings, clock = inputs.plan, inputs.plan.completed_settings, events.rows.clock
    # Recorded history may hold values of a column that is no longer read.
    is_recorded = plan.shape == "current"
    milestones = inputs.milestone_names()
    columns = {
        "run_id": [admission.run_id],
        "started_at": [clock],
        "source": [plan.source_name],
        "shape": [plan.shape],
        # A milestone table's endings at an unknown time are events that state an old status.
        "has_from": [plan.has("from") or plan.shape == "milestones"],
        "has_process": [plan.has("process") or settlement.has_pipelines or is_recorded],
        "has_weight": [plan.has("weight") or is_recorded],
        "has_actor": [plan.has("actor") or is_recorded],
        **{f"{role}_name": [getattr(settings, role) or ""] for role in _NAMED_ROLES},
        "milestone_count": [len(milestones)],
        "has_undated_deletes": [settlement.has_undated_deletes],
        "source_key": [admission.source_key],
        "source_row_count": [events.rows.count],
        "filtered_count": [conversion.filtered_count + settlement.filtered_count],
        # These two may be null, which leaves no type to infer.
        "requested_as_of": pa.array([settings.requested_as_of(clock)], pa.timestamp("us")),
        "url_template": pa.array([settings.url], pa.string()),
        "fingerprint": [_fingerprint(inputs, events.digest)],
    }
    numbered = settings.numbered_columns() | milestones
    return pa.table(columns | {f"{role}_name": [name] for role, name in numbered.items()})


def _fingerprint(inputs: Inputs, events_digest: int) -> str:
    """A hash of all that the results depend on. It is of the parts' reprs, so their types count."""
    left_out = set(Settings.fields_for(Use.NOT_IN_RESULTS))
    parts = (
        version("statusflow"),
        events_digest,
        [table.columns for table in inputs.tables],
        inputs.side_tables.schema_edges,
        inputs.side_tables.lookup,
        inputs.plan.completed_settings.model_dump_json(exclude=left_out),
    )
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:_FINGERPRINT_DIGITS]


def _status_mapping(settings: Settings, settlement: Settlement) -> pa.Table:
    rows = [
        *(("lookup", process, key, name) for process, key, name in settlement.status_names),
        *(("rename", None, old.strip(), new.strip()) for old, new in settings.rename.items()),
        *(("ignore", None, status.strip(), None) for status in settings.ignore),
    ]
    return table_of_texts(rows, "kind", "process", "spelling", "name")
