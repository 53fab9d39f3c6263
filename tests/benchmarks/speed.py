"""Whole processes side by side, with peak memory.

Run: python -m tests.benchmarks.speed [peers] [small] [views] [huge] [growth]
"""

import compileall
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import duckdb

from python_models.simulator import Edge, Noise, Workflow, random_workflow, simulate
from tests.support.harness import COMMAND, REPOSITORY

# Each peer prints the seconds that it took once its imports were done.
PEERS = {
    "one DuckDB query": """
        import duckdb
        began = perf_counter()
        duckdb.execute(f'''
            select old, "to", count(*), median(seconds), stddev_samp(seconds) from (
                select "to", lag("to") over path as old, epoch(logtime - lag(logtime) over path) as seconds
                from '{source}' window path as (partition by id order by logtime)
            ) where old != "to" group by all
        ''').fetchall()
    """,
    "pm4py, polars": """
        import polars, pm4py
        began = perf_counter()
        names = {"id": "case:concept:name", "to": "concept:name", "logtime": "time:timestamp"}
        if source.endswith(".csv"):
            log = polars.scan_csv(source, try_parse_dates=True, schema_overrides={"id": polars.String})
        else:
            log = polars.scan_parquet(source)
        pm4py.discover_performance_dfg(log.select(list(names)).rename(names))
    """,
    "pm4py, pandas": """
        import pandas, pm4py
        began = perf_counter()
        names = ["id", "to", "logtime"]
        if source.endswith(".csv"):
            log = pandas.read_csv(source, usecols=names, dtype={"id": str}, parse_dates=["logtime"])
        else:
            log = pandas.read_parquet(source, columns=names)
        pm4py.discover_performance_dfg(pm4py.format_dataframe(log, "id", "to", "logtime"))
    """,
}
IMPORTS = "import dagster, dagster_dbt, dbt.cli.main, duckdb, pandas, scipy.stats"
EVERYTHING = ("--actor", "actor", "--success", "Done")
SMALL_REPEATS = 9


def workflow():
    """Five rows an object, with a branch and a loop."""
    return Workflow(
        [
            Edge("New", "Triage", median_hours=4),
            Edge("Triage", "Work", 0.85),
            Edge("Triage", "Dropped", 0.15),
            Edge("Work", "Review", median_hours=70),
            Edge("Review", "Done", 0.82),
            Edge("Review", "Work", 0.18),
        ]
    )


def write(path, flow=None, *, objects=2_000_000, processes=1, **options):
    log = simulate(
        flow or workflow(),
        object_count=objects,
        seed=0,
        noise=Noise(0.005),
        actor_count=200,
        **options,
    ).log
    process = log["id"].astype(int) % processes
    log.drop(columns="from").assign(**{"process": process} if processes > 1 else {}).to_parquet(
        path
    )
    return path


def apart(function, *arguments, **options):
    """Call in another process: a child's peak memory starts at its parent's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments, **options).result()


def tenfold(part, source):
    rows = "select * exclude (range) replace (id || '-' || range as id) from range(10), read_parquet(?)"
    duckdb.execute(f"copy ({rows}) to '{source}'", [str(part)])


def timed(name, arguments):
    """Run a command, print its time and memory, and return its seconds and its output."""
    began = perf_counter()
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = perf_counter() - began
    assert status == 0, output
    inner = "".join(
        f" ({float(took):.1f} s without imports)"
        for took in re.findall(r"^took (\S+)", output, re.M)
    )
    cpu_seconds, peak = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e6
    print(
        f"{name}: {seconds:.1f} s{inner}, CPU {cpu_seconds:.0f} s, peak {peak:.2f} GB", flush=True
    )
    return seconds, output


def out_of(source):
    return source.with_name(f"{source.name}_out")


def statusflow(name, source, *flags):
    arguments = [*COMMAND, "run", source, "--out", out_of(source), *flags]
    seconds, output = timed(f"statusflow, {name}", arguments)
    stages = re.findall(r"^ *[\d.]+ s  \w.*|^.* rows read", output, re.M)
    print("   ", "; ".join(" ".join(line.split()) for line in stages))
    return seconds


def as_csv(source):
    duckdb.execute(f"copy (from '{source}') to '{source.with_suffix('.csv')}'")
    return source.with_suffix(".csv")


def peers(folder):
    """Each run writes to a new folder. dbt has compiled the SQL for its settings on a small log."""
    warm_up = apart(write, folder / "few.parquet", objects=500)
    for flags in (("--only", "flow"), EVERYTHING):
        statusflow("to fill the cache", warm_up, *flags)
    parquet = apart(write, folder / "log.parquet")
    for source in (parquet, apart(as_csv, parquet)):
        print(f"From {source.suffix}")
        seconds = {}
        for name, code in PEERS.items():
            script = f"from time import perf_counter\nsource = {str(source)!r}\nif True:{code}\n"
            script += "print('took', perf_counter() - began)"
            seconds[name], _ = timed(name, [sys.executable, "-c", script])
        for name, flags in (("flow", ("--only", "flow")), ("everything", EVERYTHING)):
            speed = seconds["pm4py, pandas"] / statusflow(name, source, *flags)
            files = [file for file in out_of(source).rglob("*") if file.is_file()]
            size = sum(file.stat().st_size for file in files) / 1e9
            print(f"    {speed:.2f} times as fast as pm4py with pandas; {size:.2f} GB on disk")
            shutil.rmtree(out_of(source))


def small(folder):
    for package in ("dagster_pipeline", "python_models"):  # As pip does for those that it installs.
        compileall.compile_dir(REPOSITORY / package, quiet=1)
    source = folder / "orders.csv"
    source.write_bytes((REPOSITORY / "data" / "orders.csv").read_bytes())
    runs = {
        "flow": ("--only", "flow"),
        "everything": ("--actor", "actor", "--success", "Delivered"),
    }
    for name, flags in runs.items():
        statusflow(f"small log, {name}, first run", source, *flags)
        pairs = [
            (
                timed("the imports", [sys.executable, "-c", IMPORTS])[0],
                statusflow(name, source, *flags),
            )
            for _ in range(SMALL_REPEATS)
        ]
        imports, ours = map(median, zip(*pairs, strict=True))
        print(
            f"Small log, {name}: {ours:.1f} s, {ours / imports:.2f} times the imports' {imports:.1f} s"
        )


def views(folder):
    """The docs' queries on the published views, and on the same rows stored as tables."""
    source = apart(write, folder / "views.parquet")
    statusflow("everything", source, *EVERYTHING)
    published, stored = out_of(source) / "statusflow.duckdb", folder / "stored.duckdb"
    with duckdb.connect(stored) as connection:
        connection.execute(f"attach '{published}' as published (read_only)")
        for (name,) in connection.execute("show tables from published").fetchall():
            if not name.startswith("int_"):
                connection.execute(f"create table {name} as from published.{name}")
    queries = re.findall(r"```sql\n(.*?)```", (REPOSITORY / "docs" / "bi.md").read_text(), re.S)
    look_ups = [
        f"select * from {table} where object_id = '123456'"
        for table in ("fct_events", "fct_stays", "fct_transitions", "rpt_objects")
    ]
    for query in (*queries, *look_ups):
        times = [query_seconds(database, query) for database in (published, stored)]
        print(f"views {times[0]:.2f} s, tables {times[1]:.2f} s: {' '.join(query.split())[:80]}")


def query_seconds(database, query):
    with duckdb.connect(database, read_only=True) as connection:
        began = perf_counter()
        connection.sql(query).to_arrow_table()
        return perf_counter() - began


def huge(folder):
    source = folder / "huge.parquet"
    part = apart(write, folder / "part.parquet")
    apart(tenfold, part, source)
    statusflow("10M rows, flow", part, "--only", "flow")
    statusflow("100M rows, flow", source, "--only", "flow", "--memory-gb", "6")


def growth(folder):
    """About 200,000 rows each, with one dimension ten times the usual."""
    chain = Workflow([Edge(f"S{step}", f"S{step + 1}", median_hours=3) for step in range(49)])
    settings = {
        "usual": {},
        "20 statuses": {"flow": random_workflow(20, seed=0), "objects": 20_000},
        "200 statuses": {"flow": random_workflow(200, seed=0), "objects": 15_000},
        "10 processes": {"processes": 10},
        "100 processes": {"processes": 100},
        "paths of 50 steps": {"flow": chain, "objects": 4_000},
        "10 years": {"days": 3650, "start": datetime(2014, 1, 1)},
    }
    for name, options in settings.items():
        source = apart(write, folder / f"{name}.parquet", **{"objects": 40_000} | options)
        flags = ["--actor", "actor"]
        if "processes" in options:
            flags += ["--process", "process"]
        statusflow(name, source, *flags)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for part in (peers, small, views, huge, growth):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
