"""The check that some object can have moved. Without one, every result would be about nothing."""

from dagster_pipeline.engines.protocol import Engine
from dagster_pipeline.errors import InputError

_LIVE_TABLE = (
    "If the table shows only today's statuses, add --shape current and run statusflow regularly."
)
_LOG_REMEDIES = (
    "Is --id the row's own id? It must name the thing that moves, such as the order or the ticket.",
    "If the table has a time column for each status, add --shape milestones and name each column "
    "with --milestone.",
    _LIVE_TABLE,
)
_MILESTONE_REMEDIES = (
    "Name at least two time columns with --milestone, in their usual order.",
    _LIVE_TABLE,
)
_SPLIT_REMEDY = "If --process changes along with the status, leave it out."


def check_objects_can_move(engine: Engine) -> None:
    """Refuse a source in which no object has two statuses and no row states an old one.

    The whole source counts, also what lies after as_of. A live table has its moves still to come,
    and a table of purchases is read for its customers.
    """
    [(shape, has_process)] = engine.query(
        f"select shape, has_process from {engine.name('raw', 'run')}"
    )
    has_customers = "customer_1_name" in engine.outline("raw", "run").types
    if shape == "current" or has_customers or _has_transitions(engine) or _could_move(engine):
        return
    remedies = list(_MILESTONE_REMEDIES if shape == "milestones" else _LOG_REMEDIES)
    if has_process:
        remedies.append(_SPLIT_REMEDY)
    heading = "No object has more than one status, so there is no flow to find."
    raise InputError("\n  ".join([heading, *remedies]))


def _has_transitions(engine: Engine) -> bool:
    """The quick answer, which spares nearly every run a pass over its rows."""
    counts = engine.name("int_status_counts")
    return bool(engine.query(f"select 1 from {counts} where outflow_count > 0 limit 1"))


def _could_move(engine: Engine) -> bool:
    return bool(
        engine.query(f"""
            select 1 from {engine.name("int_shaped_rows")}
            where object_id is not null
            group by lower(process), object_id
            having min(lower(status)) != max(lower(status)) or count(from_status) > 0
            limit 1
        """)
    )
