"""What the user counts as a success, and as keeping a target."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from python_models.arrays import Flags, Floats
from python_models.fate.fitted import Fitted
from python_models.flow.pairs import decode_paths
from python_models.spans.chances import Course
from python_models.spans.working_time import WorkingClock


@dataclass(frozen=True)
class Target:
    """One span's target.

    Attributes:
        is_start: By status, whether the span begins there. None if it begins with the object.
        seconds: By object of the sample, its target, or NaN if it has none.
        is_working_time: By object of the sample, whether that is in working time.
    """

    span: str
    is_cycle: bool
    is_start: Flags | None
    course: Course
    seconds: Floats
    is_working_time: Flags


@dataclass(frozen=True)
class Goals:
    """One process's goals, in the model's numbers.

    Attributes:
        is_success: By status, whether an object succeeds by entering it.
        has_succeeded: By row of `Fitted.waiting`, whether it already has.
        last_weights: By object of the sample, its latest weight, or NaN.
    """

    is_success: Flags
    has_succeeded: Flags
    last_weights: Floats
    targets: Sequence[Target]
    working_clock: WorkingClock | None

    @classmethod
    def of(
        cls, fitted: Fitted, parts: pd.DataFrame, targets: pd.DataFrame, working_time: pd.DataFrame
    ) -> "Goals":
        """From the process's rows of three tables.

        Args:
            fitted: Its model.
            parts: status, span_id and role: `success`, `from`, or one that `Course.of` reads.
            targets: span_id, span, has_from, object_id, seconds and is_working_time, of the sample.
            working_time: A `WorkingClock`'s pieces, if there is one.
        """
        coding = fitted.model.coding
        is_success = coding.names.isin(parts["status"][parts["role"] == "success"])
        has_succeeded = np.zeros(len(fitted.waiting), dtype=bool)
        if is_success.any():
            path_index, codes = pd.factorize(fitted.cells["path_code"][fitted.waiting_ids.index])
            by_path = [is_success[path].any() for path in decode_paths(codes)]
            has_succeeded = np.array(by_path, dtype=bool)[path_index]
        return cls(
            is_success=is_success[coding.name_index],
            has_succeeded=has_succeeded,
            last_weights=fitted.sample.weight[fitted.sample.is_last],
            targets=[
                _target(fitted, parts[parts["span_id"] == span_id], rows)
                for span_id, rows in targets.groupby("span_id")
            ],
            working_clock=WorkingClock.from_pieces(working_time) if len(working_time) else None,
        )


def _target(fitted: Fitted, parts: pd.DataFrame, rows: pd.DataFrame) -> Target:
    coding = fitted.model.coding
    first_statuses = parts["status"][parts["role"] == "from"]
    is_start = coding.names.isin(first_statuses)[coding.name_index]
    by_object = rows.set_index("object_id").reindex(fitted.stays["object_id"].unique())
    return Target(
        span=rows["span"].iloc[0],
        is_cycle=rows["span_id"].iloc[0] == 0,
        is_start=is_start if rows["has_from"].iloc[0] else None,
        course=Course.of(fitted.model, parts),
        seconds=by_object["seconds"].to_numpy(float, na_value=np.nan),
        is_working_time=by_object["is_working_time"].to_numpy(bool, na_value=False),
    )
