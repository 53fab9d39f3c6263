"""Time a noisy log of 10 million rows, in memory and through the command in each format.

Run: python tests/benchmarks/simulator_speed.py
"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from python_models.simulator import Noise, random_workflow, simulate

OBJECT_COUNT = 1_100_000
COMMAND = "from dagster_pipeline.cli.simulate import simulate; simulate()"
ARGUMENTS = (
    f"random --statuses 25 --objects {OBJECT_COUNT} --actors 20 --frozen-share 0.02 "
    "--substitution 0.02 --insertion 0.02 --skip 0.02"
)


def time_library() -> None:
    began = perf_counter()
    log = simulate(
        random_workflow(25, seed=0),
        object_count=OBJECT_COUNT,
        seed=0,
        noise=Noise(0.02, 0.02, 0.02),
        frozen_share=0.02,
        actor_count=20,
    ).log
    seconds = perf_counter() - began
    unit_bytes = 1 if sys.platform == "darwin" else 1024
    peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit_bytes / 1e9
    print(f"simulate(): {seconds:.1f} s, {len(log):,} rows, peak {peak_gb:.1f} GB")


def time_command(suffix: str) -> None:
    with TemporaryDirectory() as folder:
        out = Path(folder, f"log{suffix}")
        began = perf_counter()
        subprocess.run(
            [sys.executable, "-c", COMMAND, *ARGUMENTS.split(), "--out", str(out)],
            check=True,
            stdout=subprocess.DEVNULL,
        )
        print(f"{suffix}: {perf_counter() - began:.1f} s, {out.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    time_library()
    for suffix in (".parquet", ".csv", ".csv.gz"):
        time_command(suffix)
