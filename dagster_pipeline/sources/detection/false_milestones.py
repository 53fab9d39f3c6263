"""Times in a table of milestones that are no record of progress: plans, and a customer's own dates.

Each function takes the milestones in their usual order.
"""

from collections.abc import Sequence

import pandas as pd

from dagster_pipeline.sources.detection.candidates import IdName, id_name
from dagster_pipeline.sources.detection.evidence import Evidence
from dagster_pipeline.sources.detection.names import suggests

_NEARLY_ALL = 0.98
_NEWEST_ROWS = 5  # Few enough that even in a quick process they are mostly unfinished.
_MOST_NEWEST_FILLED = 1
_USUALLY = 0.75  # Then chance alone leaves the newest so empty in under 2% of tables.
_LEAST_ROWS_PER_PARTY = 2
# After the newest object's start, this long may have passed before the export was made.
_EXPORT_DELAY = pd.Timedelta(days=1)
_MOSTLY, _HARDLY = 0.5, 0.05


def belongs_to_party(evidence: Evidence, column: str, milestones: Sequence[str]) -> bool:
    """Whether it is the same for all objects of one customer or the like, which other milestones are not."""
    return any(
        _LEAST_ROWS_PER_PARTY * evidence.variety[party] <= len(evidence)
        and evidence.variety[column] > _MOSTLY * evidence.variety[party]
        and evidence.determines(party, column)
        and not all(evidence.determines(party, name) for name in milestones)
        for party in evidence.labels
        if id_name(party) == IdName.FOREIGN_KEY or suggests(party, "party_noun")
    )


def doubtful(evidence: Evidence, milestones: Sequence[str]) -> list[str]:
    """Times that every object has, though objects lack an earlier one that they should have."""
    times = evidence.times[list(milestones)]
    return [
        name
        for number, name in enumerate(milestones)
        if times[name].notna().mean() >= _NEARLY_ALL
        and any(_runs_ahead(times, name, earlier) for earlier in milestones[:number])
    ]


def _runs_ahead(times: pd.DataFrame, column: str, earlier: str) -> bool:
    """Any object may skip a step. But none skips its ending, nor do nearly all the newest ones."""
    filled_share = times[earlier].notna().mean()
    if filled_share >= times[column].notna().mean():
        return False
    if suggests(earlier, "ending") and not suggests(column, "ending"):
        return True
    newest = times.nlargest(_NEWEST_ROWS, times.columns[0])
    return filled_share >= _USUALLY and newest[earlier].count() <= _MOST_NEWEST_FILLED


def statuses_with_planned_end(
    evidence: Evidence, status: str, milestones: Sequence[str]
) -> tuple[str, ...]:
    """The statuses in which the last time is a plan, as an open deal's close date is.

    Every row has that time. In some statuses it mostly lies after the export, and in others never.
    """
    if len(milestones) < 2 or evidence.times[milestones[-1]].notna().mean() < _NEARLY_ALL:
        return ()
    exported_at = evidence.times[list(milestones[:-1])].max().max() + _EXPORT_DELAY
    ahead_shares = (
        (evidence.times[milestones[-1]] > exported_at).groupby(evidence.texts[status]).mean()
    )
    is_open = ahead_shares > _HARDLY
    if ahead_shares.max() < _MOSTLY or is_open.all():
        return ()
    return tuple(
        name for name in ahead_shares.index[is_open] if not suggests(name, "finished_status")
    )
