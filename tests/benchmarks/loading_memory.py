"""Peak memory and time of loading a 2 GB CSV.

Run: python -m tests.benchmarks.loading_memory
"""

import gc
import resource
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.settings.loading import load_settings

WRITE = """
import duckdb, sys
duckdb.sql(f'''set enable_progress_bar = false; copy (
    select 'ORDER-' || range // 5 as id, 'Status ' || range % 5 as "to",
        timestamp '2020-01-01' + to_seconds(range * 7) as logtime, range % 997 as weight,
        md5(range::varchar) as reference, 'Some words about this order' as remark
    from range(19000000)
) to '{sys.argv[1]}' ''')
"""

if __name__ == "__main__":
    gc.set_threshold(500_000, 20, 100)  # As the command does.
    with TemporaryDirectory() as folder:
        log = Path(folder, "log.csv")
        subprocess.run([sys.executable, "-c", WRITE, log], check=True)
        settings, began = load_settings(flags={"source": log, "out": folder}), perf_counter()
        with open_engine(settings, is_fresh=True) as engine:
            engine.load(settings, run_id="", clock=datetime.now())
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
            print(
                f"{log.stat().st_size / 1e9:.2f} GB, {engine.outline('raw', 'events').row_count:,} rows: "
                f"{perf_counter() - began:.0f} s, peak {peak:.2f} GB"
            )
