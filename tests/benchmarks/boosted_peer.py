"""What a data scientist would build: LightGBM on weekly looks at every object up to a cut-off.

The stays are a frame in order of object and step, with object_id, status, step, entered_at and
left_at. Nothing after the cut-off reaches the fit.
"""

import lightgbm
import numpy as np
import pandas as pd

WEEK = pd.Timedelta(weeks=1)
MOST_LOOKS = 300_000


class BoostedPeer:
    """Fits a new classifier for each question, on the looks whose answer was known by the cut-off."""

    def __init__(self, stays, cutoff, endings):
        known = stays[stays["entered_at"] <= cutoff]
        self.known = known.assign(left_at=known["left_at"].where(known["left_at"] <= cutoff))
        self.cutoff = cutoff
        self.features = stay_features(self.known)
        self.looks = weekly_looks(self.known[~self.known["status"].isin(endings)], cutoff)

    def moves_within(self, rows, horizon):
        """The chance that each of these open stays, given by its index, ends within the horizon."""
        looks = self.looks[self.looks + horizon <= self.cutoff]
        has_moved = self.known["left_at"][looks.index] <= looks + horizon
        return self._predict(looks, has_moved, rows)

    def succeeds(self, rows, success):
        """The same for ever reaching a status. It learns from looks old enough for 90% of successes."""
        reached = (
            self.known[self.known["status"] == success].groupby("object_id")["entered_at"].min()
        )
        success_at = self.known["object_id"].map(reached)[self.looks.index]
        is_undecided = ~(success_at <= self.looks)
        looks, success_at = self.looks[is_undecided], success_at[is_undecided]
        is_old = looks <= self.cutoff - (success_at - looks).quantile(0.9)
        return self._predict(looks[is_old], success_at[is_old].notna(), rows)

    def _predict(self, looks, outcomes, rows):
        if outcomes.nunique() < 2:
            return np.full(len(rows), (outcomes.sum() + 0.5) / (len(outcomes) + 1))
        settings = {"objective": "binary", "learning_rate": 0.05, "num_leaves": 15, "verbose": -1}
        data = lightgbm.Dataset(self._as_seen(looks), outcomes.to_numpy(float))
        model = lightgbm.train(settings | {"deterministic": True}, data, num_boost_round=200)
        return model.predict(self._as_seen(pd.Series(self.cutoff, rows)))

    def _as_seen(self, looks):
        seen = self.features.loc[looks.index]
        age = (looks - self.known["entered_at"][looks.index]).dt.total_seconds()
        return seen.assign(
            age=age, object_age=seen["object_age"] + age, weekday=looks.dt.dayofweek
        ).reset_index(drop=True)


def stay_features(stays):
    """What is known of each stay as it begins: its latest statuses, step, object age and visits."""
    status = pd.Series(pd.factorize(stays["status"], sort=True)[0], stays.index)
    by_object = status.groupby(stays["object_id"])
    started = stays.groupby("object_id")["entered_at"].transform("min")
    visits = pd.get_dummies(status, prefix="visits", dtype=int).groupby(stays["object_id"]).cumsum()
    return visits.assign(
        status=status.astype("category"),
        previous=by_object.shift(1, fill_value=-1).astype("category"),
        earlier=by_object.shift(2, fill_value=-1).astype("category"),
        step=stays["step"],
        object_age=(stays["entered_at"] - started).dt.total_seconds(),
    )


def weekly_looks(stays, cutoff):
    """The time of each look, by the index of the stay that it found."""
    earliest = (cutoff - stays["entered_at"]) // WEEK
    latest = (cutoff - stays["left_at"].fillna(cutoff)) // WEEK + 1
    rows = stays.index.repeat((earliest - latest + 1).clip(lower=0))
    weeks_ago = latest[rows] + pd.Series(0, rows).groupby(level=0).cumcount()
    looks = cutoff - weeks_ago * WEEK
    return looks.sample(min(len(looks), MOST_LOOKS), random_state=0)
