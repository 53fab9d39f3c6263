"""Order selection, next-status accuracy, odd paths and unusual periods.

Run: python -m tests.benchmarks.sequence_accuracy
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from scipy import stats

from python_models.sequence.markov import MarkovModel, count_ngrams
from python_models.sequence.selection import choose
from python_models.sequence.series import score_series
from python_models.sequence.volumes import volume_tables
from tests.support.harness import PUBLIC_DATA, REAL_LOGS, run
from tests.support.scenarios import (
    as_processes,
    log_with_odd_paths,
    seasonal_entries,
    sequences_of_order,
)


def auc(scores, is_positive):
    ranks, positives = stats.rankdata(scores), is_positive.sum()
    return (ranks[is_positive].mean() - (positives + 1) / 2) / (len(ranks) - positives)


def split_ngrams(sequences):
    cut = int(0.8 * len(sequences))
    earlier = count_ngrams(sequences[:cut], 3).assign(is_later=False)
    later = count_ngrams(sequences[cut:], 3).assign(is_later=True)
    return pd.concat([earlier, later])


def real_sequences(name, *, id, status, time, order=None):
    rows = pd.read_csv(
        PUBLIC_DATA / "logs" / f"{name}.csv.gz", keep_default_na=False, low_memory=False
    )
    rows = rows[::-1] if name == "aea_jira" else rows
    rows = rows.assign(
        token=rows[status].astype(str).sum(axis=1) if isinstance(status, list) else rows[status]
    )
    rows[time] = pd.to_datetime(rows[time], utc=True, dayfirst=order == "sys_mod_count")
    return (
        rows.sort_values([time, *filter(None, [order])], kind="stable")
        .groupby(id, sort=False)["token"]
        .agg(list)
        .tolist()
    )


def orders():
    for order in (1, 2, 3):
        selected = [
            choose(split_ngrams(sequences_of_order(order, seed)))[0].order for seed in range(10)
        ]
        print(f"true order {order}: chosen in {selected.count(order)} of 10 seeds")
    paths = real_sequences(
        "bpi2013_incidents", id="sr_number", status=["status", "sub_status"], time="changed_at"
    )
    for label, sequences in (
        ("", paths),
        (", with an end token", [[*path, "END"] for path in paths]),
    ):
        cut = int(0.8 * len(sequences))
        later = count_ngrams(sequences[cut:], 3)
        losses = [
            np.average(
                -np.log(MarkovModel.fit(sequences[:cut], order).probabilities(later)),
                weights=later["weight"],
            )
            for order in range(4)
        ]
        print(f"BPI 2013 held-out loss by order{label}:", np.round(losses, 3))
    for name, columns in REAL_LOGS.items():
        paths = [
            [b for a, b in zip([None, *path], path, strict=False) if a != b]
            for path in real_sequences(name, **columns)
        ]
        # The order is chosen within the first four fifths, and scored on the last.
        choice, _ = choose(split_ngrams(paths[: int(0.8 * len(paths))]))
        accuracy = choose(split_ngrams(paths))[1].set_index("markov_order")["held_out_accuracy"]
        print(
            f"{name}: order {choice.order} is right {accuracy[choice.order]:.1%}, order 1 {accuracy[1]:.1%}"
        )


def odd_paths(folder):
    logs = {str(seed): log_with_odd_paths(seed) for seed in range(8)}
    results = run(folder, as_processes(logs), process="process", only="sequence")
    share = results.value("""
        select avg((object_id like 'odd%')::int) from (
            from rpt_path_anomalies qualify row_number() over (partition by process order by surprise desc) <= 30
        )
    """)
    print(f"planted odd paths among the top 30 of each log, which has 30: {share:.1%}")


def volumes():
    for rate in (2, 40):
        alarms, hits = [], []
        for seed in range(20):
            entries = seasonal_entries(rate, seed)
            span = entries.index[0], entries.index[-1]
            alarms.append(volume_tables(entries, *span)[0]["is_anomaly"].mean())
            entries["2024-05-07":"2024-05-07"] = 0
            entries["2024-06-05":"2024-06-05"] *= 3
            days = set(
                volume_tables(entries, *span)[0]
                .query("is_anomaly")["local_start_at"]
                .dt.strftime("%m-%d")
            )
            hits.append(["05-07" in days, "06-05" in days])
        print(
            f"{rate} an hour: {np.mean(alarms):.2%} false alarms; outage and spike found in {np.sum(hits, axis=0)} of 20"
        )
    windows = pd.read_csv(PUBLIC_DATA / "series" / "windows.csv")
    for name, incidents in windows.groupby(windows.columns[0]):
        series = pd.read_csv(
            PUBLIC_DATA / "series" / f"{Path(name).stem}.csv", parse_dates=["timestamp"]
        )
        times = series["timestamp"]
        scores = score_series(series["value"], times.dt.hour // 3 + 8 * (times.dt.day_of_week > 4))
        is_inside = np.any(
            [times.between(*window) for window in incidents.iloc[:, 1:3].to_numpy()], axis=0
        )
        warm = int(0.15 * len(times))
        print(f"{name}: AUC {auc(scores.surprise[warm:], is_inside[warm:]):.3f}")


if __name__ == "__main__":
    volumes()
    orders()
    with TemporaryDirectory() as scratch:
        odd_paths(Path(scratch))
