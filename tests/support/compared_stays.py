"""The stays of some objects in a simulated log, counted as the explorer counts them."""

import pandas as pd


def compared_stays(log, as_of):
    """`log` has id, to and logtime, and is in order of time."""
    log = log[log["to"] != log.groupby("id")["to"].shift()]
    following = log.groupby("id")[["to", "logtime"]].shift(-1)
    stays = pd.DataFrame(
        {
            "status": log["to"],
            "next_status": following["to"],
            "seconds": (following["logtime"].fillna(as_of) - log["logtime"]).dt.total_seconds(),
        }
    )
    counts = stays.value_counts(dropna=False).rename("stay_count").reset_index()
    visitors = log.groupby("to")["id"]
    return counts.assign(
        objects_per_visit=counts["status"].map(visitors.nunique() / visitors.size())
    )
