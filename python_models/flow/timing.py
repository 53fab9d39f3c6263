"""How long a process's stays last, in the two forms that finding its endings needs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.flow import endings

# The work before a status takes as long as this share of objects needs. It is high, so that slow
# work is not taken for a rest, and short of 1, so that a few stragglers do not decide.
_SLOW_WORK_SHARE = 0.9


@dataclass(frozen=True)
class Timing:
    """The waits of one process.

    Attributes:
        waits: Counts of all stays: status, next_status (null while open), wait_bin and stay_count.
        sample: The stays of some whole objects, in order of step: object_id, status,
            previous_status, next_status, is_start_known, and each stay's `seconds` so far.
    """

    waits: pd.DataFrame
    sample: pd.DataFrame

    @classmethod
    def of(cls, waits: pd.DataFrame, sample: pd.DataFrame, as_of: pd.Timestamp) -> "Timing":
        """From a sample that has entered_at and left_at in place of `seconds`."""
        lasted = sample["left_at"].fillna(as_of) - sample["entered_at"]
        return cls(waits, sample.assign(seconds=lasted.dt.total_seconds()))

    def life_seconds(self) -> Floats:
        """For each sampled object that has moved, the time from its start to its latest move."""
        completed = self.sample[self.sample["next_status"].notna()]
        return completed.groupby("object_id")["seconds"].sum().to_numpy()

    def work_seconds(self, statuses: pd.Index) -> Floats:
        """How long the slower objects take to get to each status; infinite if none was sampled."""
        before = self.sample.groupby("object_id")["seconds"].cumsum() - self.sample["seconds"]
        by_status = before.groupby(self.sample["status"]).quantile(_SLOW_WORK_SHARE)
        return by_status.reindex(statuses, fill_value=np.inf).to_numpy()

    def dead_ends(self, statuses: pd.Index) -> Flags:
        """The statuses that objects usually leave for one that they have been in before."""
        object_number = pd.factorize(self.sample["object_id"])[0]
        status = statuses.get_indexer(self.sample["status"])
        return endings.dead_ends(object_number, status, len(statuses))

    def turning_points(self, statuses: pd.Index) -> Flags:
        """The statuses from which objects usually go back, at once or through one other."""
        object_number = pd.factorize(self.sample["object_id"])[0]
        status = statuses.get_indexer(self.sample["status"])
        return endings.turning_points(object_number, status, len(statuses))

    def birthplaces(self, statuses: pd.Index) -> Flags:
        """The statuses in which most stays are their object's first."""
        is_first = ~self.sample["object_id"].duplicated() & self.sample["is_start_known"]
        first_shares = is_first.groupby(self.sample["status"]).mean()
        return first_shares.reindex(statuses, fill_value=0).to_numpy() > 0.5
