"""Chances of missing a target on the public logs, cut at three dates and scored on what followed.

Run: python -m tests.benchmarks.target_accuracy [LOG ...]

The cuts are those of the replay. One rival takes the share of the target that is used up for the
chance. The other is a Kaplan-Meier curve of the span's time on its clock. Objects that are still undecided at the end of the log are not scored.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from lifelines import KaplanMeierFitter

from tests.support.harness import run_real

CUT_SHARES = (0.5, 0.65, 0.8)
# Each target is a round figure that between a tenth and a half of the objects miss.
SPANS = {
    "servicenow_incidents": {"to": "Resolved", "target": "40 working hours"},
    "helpdesk": {"to": "Resolve ticket", "target": "10 working days"},
    "aea_jira": {"to": "Done", "target": "200 days"},
    "bpi2012_a": {"to": ["A_ACTIVATED", "A_DECLINED", "A_CANCELLED"], "target": "14 days"},
    "sepsis": {"to": [f"Release {letter}" for letter in "ABCDE"], "target": "7 days"},
    "bpi2013_incidents": {"to": ["Resolved", "In Call"], "target": "5 working days"},
    "bpi2020_prepaid": {"to": "Payment Handled", "target": "30 days"},
    "bpi2020_international": {"to": "Payment Handled", "target": "90 days"},
}
OBJECTS = "from rpt_object_spans where span = 'promise'"


def replay(folder, name):
    """The undecided objects of every cut, with their chances and whether they missed."""
    flags = {"only": "flow", "working_hours": "09:00-17:00", "spans": {"promise": SPANS[name]}}
    final = run_real(folder, name, **flags).frame(OBJECTS).set_index("object_id")
    decided = final[final["is_met"].notna() | (final["state"] == "bypassed")]
    missed = ~decided["is_met"].fillna(True).astype(bool).rename("missed")
    cuts = []
    for cutoff in final["started_at"].quantile(CUT_SHARES):
        results = run_real(folder, name, as_of=f"{cutoff.isoformat()}Z", **flags)
        known = results.frame(OBJECTS)
        objects = known[(known["state"] == "open") & known["is_met"].isna()]
        objects = objects.assign(by_curve=curve_chances(known, objects))
        cuts.append(objects.join(missed, on="object_id", how="inner"))
    objects = pd.concat(cuts)
    return objects.assign(used=objects["elapsed_seconds"] / objects["target_seconds"])


def curve_chances(known, objects):
    curve = KaplanMeierFitter().fit(known["elapsed_seconds"], known["state"] != "open")
    outlasting = curve.survival_function_at_times
    so_far = outlasting(objects["elapsed_seconds"] - 1e-3).to_numpy()
    return outlasting(objects["target_seconds"]).to_numpy() / so_far


def scores(objects):
    def brier(chances):
        return ((chances - objects["missed"]) ** 2).mean()

    is_at_risk = objects["breach_probability"] > 0.5
    return {
        "objects": len(objects),
        "brier": brier(objects["breach_probability"]),
        "share_used_brier": brier(objects["used"]),
        "curve_brier": brier(objects["by_curve"]),
        "mean_chance": objects["breach_probability"].mean(),
        "missed": objects["missed"].mean(),
        "missed_of_at_risk": objects["missed"][is_at_risk].mean(),
    }


def calibration(objects):
    bands = pd.cut(objects["breach_probability"], [-1, 0.1, 0.3, 0.5, 0.7, 0.9, 1])
    return objects.groupby(bands, observed=True).agg(
        objects=("missed", "size"), chance=("breach_probability", "mean"), missed=("missed", "mean")
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        replays = {name: replay(Path(scratch, name), name) for name in sys.argv[1:] or SPANS}
    print(
        pd.DataFrame({name: scores(rows) for name, rows in replays.items()}).T.round(3).to_string()
    )
    # That export holds objects that were picked because they had closed.
    unpicked = [rows for name, rows in replays.items() if name != "bpi2013_incidents"]
    for name, objects in {**replays, "all but BPI 2013": pd.concat(unpicked)}.items():
        print(f"\n{name}\n{calibration(objects).round(3)}")
