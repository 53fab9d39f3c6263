"""Whether planted drivers are found, and idle columns are not.

Run: python -m tests.benchmarks.driver_accuracy [simulated] [real]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from tests.support import planted
from tests.support.harness import EVENT_LOGS, PUBLIC_DATA, run

LOGS_PER_WINDOW = 48
LOGS_PER_RUN = 8  # Each is a process. With more, the models would see only a sample of each.
IDLE_COLUMNS = {"idle_2": 2, "idle_5": 5, "idle_30": 30, "idle_30_more": 30, "idle_300": 300}
DRAWS_PER_REAL_LOG = 2


def simulated(folder):
    for window in planted.WINDOWS:
        parts, open_shares = [], []
        for first in range(0, LOGS_PER_WINDOW, LOGS_PER_RUN):
            logs = [
                planted.planted_log(seed, window, id_prefix=f"{seed}-").assign(log=f"log {seed}")
                for seed in range(first, first + LOGS_PER_RUN)
            ]
            results = run(
                folder / f"{window}{first}", pd.concat(logs), process="log", **planted.FLAGS
            )
            parts.append(results.frame("from rpt_drivers"))
            open_shares.append(results.value("select avg(1 - is_finished::int) from rpt_objects"))
        print(f"\n{LOGS_PER_WINDOW} {window} logs, {np.mean(open_shares):.0%} of objects open")
        report(pd.concat(parts, ignore_index=True))


def report(drivers):
    drivers = drivers.assign(
        covers=(drivers["ratio_low"] <= planted.RATIO) & (drivers["ratio_high"] >= planted.RATIO)
    )
    real = drivers[planted.is_planted(drivers)]
    by_driver = real.groupby(["level", "measure", "status"], dropna=False).agg(
        objects=("object_count", "mean"),
        found=("is_credible", "mean"),
        ratio=("ratio", "mean"),
        covers=("covers", "mean"),
    )
    print(by_driver.round(2).to_string())
    print(f"90% intervals cover {real['covers'].mean():.1%} of {len(real)} planted ratios")
    false = drivers[planted.is_false_find(drivers)]
    print(f"False finds: {len(false)} rows, in {false['process'].nunique()} logs")
    print(false.groupby(["factor", "measure"]).size().to_string() if len(false) else "")


def real(folder):
    """Real waits are far from any textbook shape. Columns drawn at random can explain none of them."""
    rng, false_count, covers = np.random.default_rng(0), 0, []
    for name, columns in EVENT_LOGS.items():
        log = pd.read_csv(PUBLIC_DATA / "logs" / f"{name}.csv.gz", dtype=str, keep_default_na=False)
        numbers, ids = pd.factorize(log[columns["id"]])
        for draw in range(DRAWS_PER_REAL_LOG):
            for column, level_count in IDLE_COLUMNS.items():
                log[column] = (
                    "level " + rng.integers(level_count, size=len(ids)).astype(str)[numbers]
                )
            flags = columns | {"attributes": tuple(IDLE_COLUMNS), "only": "drivers"}
            results = run(folder / f"{name}{draw}", log, **flags)
            idle = results.frame("from rpt_drivers where factor like 'idle%'")
            print(
                f"{name}: {idle['is_credible'].sum()} false finds in {len(idle):,} rows", flush=True
            )
            false_count += idle["is_credible"].any()
            covers.append((idle["ratio_low"] <= 1) & (idle["ratio_high"] >= 1))
    print(f"False finds in {false_count} of {len(covers)} runs")
    print(f"90% intervals cover 1 in {pd.concat(covers).mean():.1%} of the rows")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or ("simulated", "real"):
            {"simulated": simulated, "real": real}[part](Path(scratch))
