"""Recognising a column that says whether each row starts, suspends or completes its activity.

dbt's macro `lifecycle_step` reads the same words, and says what each of them does.
"""

from collections.abc import Iterable

STARTS = frozenset({"start", "started", "begin", "began", "begun"})
COMPLETES = frozenset(
    {"complete", "completed", "end", "ended", "finish", "finished", "stop", "stopped", "done"}
)
_PLANS = frozenset({"schedule", "scheduled", "assign", "assigned", "reassign", "reassigned"})
_SKIPS = frozenset({"autoskip", "manualskip", "skip", "skipped"})
_BREAKS = frozenset({"suspend", "suspended", "pause", "paused", "resume", "resumed"})
_ABORTS = frozenset({"ate_abort", "abort_activity", "abort", "aborted", "pi_abort", "abort_case"})
_CANCELS = frozenset({"withdraw", "withdrawn", "cancel", "canceled", "cancelled", "fail", "failed"})
WORDS = STARTS | COMPLETES | _PLANS | _SKIPS | _BREAKS | _ABORTS | _CANCELS | {"unknown"}


def are_lifecycle_words(values: Iterable[str]) -> bool:
    """Whether these values speak of an activity's progress, and so are no part of its name."""
    words = _folded(values)
    return words <= WORDS or bool(words & STARTS and words & COMPLETES)


def has_several_rows_per_activity(values: Iterable[str]) -> bool:
    """Whether a column with these values has completes, and starts or other steps beside them."""
    words = _folded(values)
    other_steps = words - COMPLETES - {"unknown"}
    return are_lifecycle_words(words) and bool(words & COMPLETES and other_steps)


def _folded(values: Iterable[str]) -> set[str]:
    return {value.strip().lower() for value in values} - {""}
