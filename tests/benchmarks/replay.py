"""Default runs on the public event logs, cut at three dates and scored on what followed.

Run: python -m tests.benchmarks.replay [LOG ...]

The cuts are at the 50, 65 and 80% quantiles of the objects' start times. Objects in plain endings,
which 90% of stays never leave, are not scored. "Never" is until the end of the log.
"""

import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from python_models.forecast.baselines import memoryless_move
from python_models.outcome.logit import log_loss
from tests.benchmarks.boosted_peer import BoostedPeer
from tests.benchmarks.forecast_accuracy import STAYS, coded
from tests.support.harness import EVENT_LOGS, PUBLIC_DATA, run, run_real

CUT_SHARES = (0.5, 0.65, 0.8)
# The horizon in days, and the success where the log has both outcomes and time to show them.
# BPI 2011's hospital log is left out, since each of its runs takes minutes.
LOGS = {
    "servicenow_incidents": (3, None),
    "aea_jira": (14, None),
    "helpdesk": (14, None),
    "bpi2012_a": (7, "A_ACTIVATED"),
    "sepsis": (7, "Release A"),
    "bpi2013_incidents": (3, "Closed"),
    "bpi2013_closed_problems": (30, None),
    "bpi2020_prepaid": (7, "Payment Handled"),
    "bpi2020_international": (7, "Payment Handled"),
    "road_fines_sample": (30, "Payment"),
}
VERDICTS = """
    select object_id, state, objects.stuck_probability, move_probability, finish_probability,
        probability as success_probability, has_succeeded
    from rpt_objects as objects
    left join rpt_object_forecasts using (object_id)
    left join rpt_outcome_predictions using (object_id)
"""
CHANCES = ["stuck_probability", "move_probability", "success_probability"]


def replay(folder, name):
    """The scored objects and counts of every cut, and how far relabelled ids move a chance."""
    days, success = LOGS[name]
    stays = run_real(folder, name, only="flow").frame(STAYS)
    objects, counts = [], []
    for cutoff in stays.query("step == 1")["entered_at"].quantile(CUT_SHARES):
        flags = {"as_of": f"{cutoff.isoformat()}Z", "horizons": (days,), "success": success}
        results = run_real(folder, name, **flags)
        verdicts = results.frame(VERDICTS).set_index("object_id")
        horizon = pd.Timedelta(days=days)
        objects.append(object_outcomes(verdicts, stays, cutoff, horizon, success))
        counts += count_outcomes(results, stays, cutoff, cutoff + horizon)
    relabelled = relabelled_verdicts(folder, name, flags).loc[verdicts.index.map(other_id)]
    change = np.abs(relabelled[CHANCES].to_numpy(float) - verdicts[CHANCES].to_numpy(float))
    return pd.concat(objects), pd.concat(counts), np.nanmax(change)


def plain_endings(stays):
    """The statuses that 90% of stays never leave, not counting those that last under a second."""
    lasting = stays[~(stays["duration_seconds"] < 1)]
    shares = lasting["left_at"].isna().groupby(lasting["status"]).mean()
    return shares.index[shares >= 0.9]


def object_outcomes(verdicts, stays, cutoff, horizon, success):
    """The stays held at the cut-off, with each rival's chances and what then happened."""
    endings = plain_endings(stays)
    is_held = (stays["entered_at"] <= cutoff) & ~(stays["left_at"] <= cutoff)
    is_scored = is_held & ~stays["status"].isin(endings)
    held, peer = stays[is_scored], BoostedPeer(stays, cutoff, endings)
    _, sample = coded(stays, endings)
    now, seconds = cutoff.timestamp(), np.array([horizon.total_seconds()])
    table = held.join(verdicts, on="object_id").assign(
        never_moved=held["left_at"].isna(),
        has_moved=held["left_at"] <= cutoff + horizon,
        peer_move=peer.moves_within(held.index, horizon),
        constant_move=memoryless_move(
            sample.until(now), sample[is_scored.to_numpy()], now, seconds
        )[:, 0],
    )
    if success:
        table["succeeded"] = held["object_id"].isin(stays["object_id"][stays["status"] == success])
        table["peer_success"] = peer.succeeds(held.index, success)
    return table


def count_outcomes(results, stays, cutoff, end):
    """Tables of the counts that were expected to be at least 1, each with its actual value."""
    for includes_arrivals in (False, True):
        counted = stays if includes_arrivals else stays[stays["started_at"] <= cutoff]
        is_held = (counted["entered_at"] <= end) & ~(counted["left_at"] <= end)
        held = counted[is_held].groupby("status").size()
        moved = counted[(counted["left_at"] > cutoff) & (counted["left_at"] <= end)]
        moved = moved.groupby(["status", "next_status"]).size()
        for table, keys, count, actual in (
            ("rpt_status_forecasts", ["status"], "object_count", held),
            ("rpt_edge_forecasts", ["from_status", "to_status"], "transition_count", moved),
        ):
            forecast = results.frame(
                f"select {', '.join(keys)}, {count} as mean, {count}_low as low, "
                f"{count}_high as high from {table} where includes_arrivals = ? and {count} >= 1",
                includes_arrivals,
            ).set_index(keys)
            yield forecast.assign(actual=actual.reindex(forecast.index, fill_value=0).to_numpy())


def other_id(object_id):
    return "x" + sha256(object_id.encode()).hexdigest()[:12]


def relabelled_verdicts(folder, name, flags):
    """The verdicts of a run on the same log with other ids."""
    columns = EVENT_LOGS[name]
    path = PUBLIC_DATA / "logs" / f"{name}.csv.gz"
    log = pd.read_csv(path, dtype=str, keep_default_na=False)
    log[columns["id"]] = log[columns["id"]].map(other_id)
    results = run(folder / "relabelled", log, **columns, **flags)
    return results.frame(VERDICTS).set_index("object_id")


def scores(objects, counts, relabelling_change):
    """One log's row of results. `broken` counts the chances that contradict each other."""
    is_flagged, never = objects["state"].isin(["stuck", "finished"]), objects["never_moved"]
    waiting = objects[objects["state"] != "finished"]
    brier = waiting[["move_probability", "peer_move", "constant_move"]].sub(
        waiting["has_moved"], axis=0
    )
    brier = (brier**2).mean()
    hopeful = waiting[waiting["has_succeeded"].eq(False).fillna(False)]
    moving = 1 + 1e-9 - waiting["stuck_probability"]
    row = {
        "never": never.sum(),
        "f1": 2 * (is_flagged & never).sum() / max(is_flagged.sum() + never.sum(), 1),
        "healthy_flagged": is_flagged[~never].mean(),
        "open_never": waiting["never_moved"].sum(),
        "open_never_expected": waiting["stuck_probability"].sum(),
        "relabelling_change": relabelling_change,
        "broken": (waiting["move_probability"] > moving).sum()
        + (waiting["finish_probability"] > waiting["move_probability"]).sum()
        + (hopeful["success_probability"] > 1 + 1e-9 - hopeful["stuck_probability"]).sum()
        + waiting["stuck_probability"].isna().sum(),
        "brier": brier["move_probability"],
        "peer_brier": brier["peer_move"],
        "constant_brier": brier["constant_move"],
        "coverage": counts.eval("low <= actual <= high").mean(),
    }
    if len(hopeful):
        row |= {
            "log_loss": log_loss(hopeful["success_probability"], hopeful["succeeded"]).mean(),
            "peer_log_loss": log_loss(hopeful["peer_success"], hopeful["succeeded"]).mean(),
            "expected": hopeful["success_probability"].sum(),
            "succeeded": hopeful["succeeded"].sum(),
        }
    return row


def calibration(objects):
    """For each range of stuck_probability, the share of objects that really never moved."""
    bands = pd.cut(objects["stuck_probability"], [-1, 0.05, 0.25, 0.5, 0.75, 0.95, 1])
    return objects.groupby(bands, observed=True).agg(
        objects=("never_moved", "size"),
        chance=("stuck_probability", "mean"),
        never_moved=("never_moved", "mean"),
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        replays = {name: replay(Path(scratch, name), name) for name in sys.argv[1:] or LOGS}
    table = pd.DataFrame({name: scores(*parts) for name, parts in replays.items()}).T
    every_object, every_count, _ = zip(*replays.values(), strict=True)
    print(table.round(3).to_string(), calibration(pd.concat(every_object)).round(3), sep="\n\n")
    print(
        f"Brier score over the peer's, mean of the logs: {table.eval('brier / peer_brier').mean():.3f}"
    )
    is_covered = pd.concat(every_count).eval("low <= actual <= high")
    print(f"90% count intervals cover {is_covered.mean():.1%} of {len(is_covered):,} counts")
