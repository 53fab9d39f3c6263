"""A source whose rows show no object moving: what to take by name, and what to tell the user."""

from dagster_pipeline.sources.detection import by_names
from dagster_pipeline.sources.detection.candidates import time_candidates
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.findings import Findings

# A shorter source goes on to the run, which also refuses it if nothing moves.
_LEAST_ROWS_FOR_LIVE_TABLE = 10
_LIVE_TABLE_REMEDY = (
    "  If the table shows today's statuses, export their history instead. Or add --shape current "
    "and run regularly, and statusflow records the changes itself."
)
_NO_TIMES_QUESTION = (
    "No column holds dates or times, so nothing says when an object moved.\n"
    "  If one does, say which column holds the time, with --time, and how, with --time-format.\n"
    f"{_LIVE_TABLE_REMEDY}"
)


def choose_without_moves(evidence: Evidence, findings: Findings) -> None:
    """Go by the names, and ask about the shape if the source can only be a live table."""
    by_names.choose_status(evidence, findings)
    by_names.choose_id(evidence, findings)
    by_names.choose_old_status(findings)
    if not findings.value("shape") and not findings.value("preset"):
        if not findings.value("time") and not time_candidates(evidence, findings):
            findings.questions = {}  # They are moot until this one is settled.
            findings.doubt("shape", "current", _NO_TIMES_QUESTION)
        elif _has_one_row_per_object(evidence, findings):
            findings.doubt("shape", "current", _one_row_question(findings.value("id")))
    if findings.value("shape") != "current":
        by_names.choose_time(evidence, findings)


def _has_one_row_per_object(evidence: Evidence, findings: Findings) -> bool:
    """A row that names its old status is a move by itself."""
    id_column = findings.column("id")
    has_seen_whole_objects = findings.sample.is_whole or evidence.is_sampled is not None
    if id_column is None or findings.value("from") or not has_seen_whole_objects:
        return False
    rows = evidence.of_objects(id_column)
    return len(rows) >= _LEAST_ROWS_FOR_LIVE_TABLE and not rows.repeats(id_column)


def _one_row_question(id_column: str) -> str:
    return (
        f"No object can be seen to move: each value of {id_column!r} is in one row only.\n"
        "  If another column is the object, name it with --id.\n"
        "  If there is a time column for each status, name them with --milestone.\n"
        f"{_LIVE_TABLE_REMEDY}\n"
        "  If each row is a purchase, name the buyer's column with --customer."
    )
