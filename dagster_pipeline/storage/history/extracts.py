"""Judging from counts whether an extract is of the live table that was recorded.

Ids alone cannot tell, since most tables count theirs from 1.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dagster_pipeline.storage.history.source import Source

_MANY_STRANGERS = 8  # So many objects in new statuses are no chance event in a small table.
_GOOD_AGREEMENT = 0.5
_BUSY_AGREEMENT = 0.25  # After a busy day, or a week between two dated exports.
_MOST_OPPOSED = 0.25  # Of all moves. Real flows run one way; unrelated tables differ both ways.
_LEAST_KEPT = 0.25  # Of the shared objects, in a table that has also changed its name.


@dataclass(frozen=True)
class Comparison:
    """`pairs` counts objects by their recorded and their present status; None is for no row."""

    pairs: Counter[tuple[str | None, str | None]]
    recorded_statuses: set[str]

    @property
    def shared(self) -> Counter[tuple[str, str]]:
        """The pairs of those objects that both the history and the extract hold."""
        return Counter(
            {(old, new): count for (old, new), count in self.pairs.items() if old and new}
        )

    @property
    def before(self) -> Counter[str]:
        """The recorded objects by status."""
        return _totals(self.pairs, 0)

    @property
    def now(self) -> Counter[str]:
        """The extract's objects by status."""
        return _totals(self.pairs, 1)

    @property
    def moved_count(self) -> int:
        """The shared objects whose status differs."""
        return sum(count for (old, new), count in self.shared.items() if old != new)

    @property
    def opposed_count(self) -> int:
        """The moves that are matched by one in the opposite direction."""
        shared = self.shared
        return sum(
            min(count, shared[new, old]) for (old, new), count in shared.items() if old != new
        )

    @property
    def agreement(self) -> float:
        """Cohen's kappa: 1 if no object has moved, and 0 if as many differ as would by chance."""
        before, now, total = _totals(self.shared, 0), _totals(self.shared, 1), self.shared.total()
        by_chance = total - sum(before[status] * now[status] for status in before) / max(total, 1)
        return 1 - self.moved_count / by_chance if self.moved_count else 1.0

    @property
    def strangers(self) -> Counter[str]:
        """Objects by status, for the statuses that were never recorded."""
        now = self.now
        return Counter({status: now[status] for status in now.keys() - self.recorded_statuses})


def _totals(pairs: Mapping[Any, int], side: int) -> Counter[str]:
    totals: Counter[str] = Counter()
    for pair, count in pairs.items():
        if status := pair[side]:
            totals[status] += count
    return totals


def sign_of_another_table(known: Source, source: Source, comparison: Comparison) -> str | None:
    """Why this is not the recorded table, or None. Under a new name it has more to prove."""
    is_renamed = known.location != source.location
    # Daily exports differ in a date or a number.
    is_next_export = re.sub(r"\d+", "", known.location) == re.sub(r"\d+", "", source.location)
    strangers, shared_count = comparison.strangers, comparison.shared.total()
    examples = ", ".join(repr(status) for status, _ in strangers.most_common(2))
    if 2 * strangers.total() > comparison.now.total() and (
        not is_next_export or _is_all_new(comparison)
    ):
        return f"most of its objects are in statuses that were never recorded, such as {examples}"
    if _has_other_statuses(comparison):
        return f"its statuses have given way to ones that were never recorded, such as {examples}"
    if is_renamed and 2 * shared_count < min(comparison.before.total(), comparison.now.total()):
        return "most of its ids are new"
    if comparison.agreement >= _GOOD_AGREEMENT:
        return None
    old_columns, columns = set(known.header), set(source.header)
    if old_columns - columns and columns - old_columns:
        return "it has other columns, and its objects have other statuses"
    if is_next_export and comparison.agreement >= _BUSY_AGREEMENT:
        return None
    is_shuffled = comparison.opposed_count >= _MOST_OPPOSED * comparison.moved_count
    has_few_kept = shared_count - comparison.moved_count < _LEAST_KEPT * shared_count
    if (is_renamed and is_shuffled) or (has_few_kept and not is_next_export):
        return f"{comparison.moved_count:,} of the {shared_count:,} ids in both have another status"
    return None


def _is_all_new(comparison: Comparison) -> bool:
    """A young history may see most objects reach a new status, but hardly several at once."""
    strangers = comparison.strangers
    if len(strangers) < 2 or strangers.total() < _MANY_STRANGERS:
        return False
    return len(comparison.recorded_statuses) > 1 or strangers.total() == comparison.now.total()


def _has_other_statuses(comparison: Comparison) -> bool:
    """Two tables may both be nearly all Closed, so this counts statuses and not objects."""
    before, now, strangers = comparison.before, comparison.now, comparison.strangers
    vanished = before.keys() - now.keys()
    if min(len(strangers), len(vanished)) < 2 or strangers.total() < _MANY_STRANGERS:
        return False
    return 2 * (len(strangers) + len(vanished)) > len(before) + len(now)
