"""Whole processes side by side, with peak memory.

Run: python -m tests.benchmarks.speed [peers] [small] [huge] [growth]
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import dagster as dg
import duckdb

from python_models.simulator import Edge, Noise, Workflow, random_workflow, simulate
from tests.support.harness import COMMAND, REPOSITORY

# Each peer prints the seconds that it took once its imports were done.
PEERS = {
    "one DuckDB query": """
        import duckdb
        began = perf_counter()
        duckdb.execute('''
            select old, "to", count(*), median(seconds), stddev_samp(seconds) from (
                select "to", lag("to") over path as old, epoch(logtime - lag(logtime) over path) as seconds
                from read_parquet(?) window path as (partition by id order by logtime)
            ) where old != "to" group by all
        ''', [source]).fetchall()
    """,
    "pm4py, polars": """
        import polars, pm4py
        began = perf_counter()
        names = {"id": "case:concept:name", "to": "concept:name", "logtime": "time:timestamp"}
        pm4py.discover_performance_dfg(polars.scan_parquet(source).select(list(names)).rename(names))
    """,
    "pm4py, pandas": """
        import pandas, pm4py
        began = perf_counter()
        log = pandas.read_parquet(source, columns=["id", "to", "logtime"])
        pm4py.discover_performance_dfg(pm4py.format_dataframe(log, "id", "to", "logtime"))
    """,
}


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


def parse():
    from dagster_pipeline.dbt.runner import parsed_project

    parsed_project()


def timed(name, arguments):
    began = perf_counter()
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output
    inner = "".join(
        f" ({float(seconds):.1f} s without imports)"
        for seconds in re.findall(r"^took (\S+)", output, re.M)
    )
    print(
        f"{name}: {perf_counter() - began:.1f} s{inner}, peak {usage.ru_maxrss / 1e6:.2f} GB",
        flush=True,
    )
    return output


def statusflow(name, source, *flags):
    out = source.with_suffix("")
    output = timed(f"statusflow, {name}", [*COMMAND, "run", source, "--out", out, *flags])
    print(
        "   ",
        "; ".join(
            " ".join(line.split())
            for line in re.findall(r"^ *[\d.]+ s  .*|^.* rows read", output, re.M)
        ),
    )
    return out


def seconds_up_to_edges(out):
    """Loading, and each dbt model that fct_edges rests on, from Dagster's record of the run."""
    with dg.DagsterInstance.from_config(str(out / ".statusflow" / "dagster")) as instance:
        events = instance.get_latest_materialization_events(instance.all_asset_keys())
    seconds = {
        key.path[-1]: event.asset_materialization.metadata["seconds"].value
        for key, event in events.items()
        if event and "seconds" in event.asset_materialization.metadata
        if key.path[0] != "raw" or key.path[-1] == "events"
    }
    slowest = sorted(seconds.items(), key=lambda item: -item[1])[:20]
    print("    slowest:", json.dumps(dict(slowest)))
    needed = apart(with_ancestors, "fct_edges")
    return sum(value for name, value in seconds.items() if name in needed)


def with_ancestors(model):
    from tests.support.lineage import ancestors

    upstream = ancestors([f"model.statusflow.{model}"])
    return {model, *(node_id.rpartition(".")[2] for node_id in upstream)}


def peers(folder):
    source = apart(write, folder / "log.parquet")
    for name, code in PEERS.items():
        script = f"from time import perf_counter\nsource = {str(source)!r}\nif True:{code}\n"
        script += "print('took', perf_counter() - began)"
        timed(name, [sys.executable, "-c", script])
    out = statusflow("flow", source, "--only", "flow")
    print(f"    SQL up to fct_edges: {seconds_up_to_edges(out):.1f} s")
    seconds_up_to_edges(statusflow("everything", source, "--actor", "actor", "--success", "Done"))


def small(folder):
    source = folder / "orders.csv"
    source.write_bytes((REPOSITORY / "data" / "orders.csv").read_bytes())
    statusflow("small log, first run", source, "--only", "flow")
    statusflow("small log, flow", source, "--only", "flow")
    statusflow("small log, everything", source, "--actor", "actor", "--success", "Delivered")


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
    # The first run after an install also parses the dbt project, for a few seconds.
    apart(parse)
    with TemporaryDirectory() as scratch:
        for part in (peers, small, huge, growth):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
