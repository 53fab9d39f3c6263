"""How soon the explorer is up, and how soon a filter redraws its map in a real browser.

Run: python -m tests.benchmarks.explorer_speed [servicenow] [large]
"""

import compileall
import re
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import duckdb

from tests.benchmarks.speed import EVERYTHING, apart, write
from tests.support.browser import chromium, settle
from tests.support.explorer import exploring
from tests.support.harness import COMMAND, PUBLIC_DATA, REAL_LOGS, REPOSITORY

STARTS = 5
# From the filter's being added until a frame with the new map has been painted.
REDRAW = """async (filter) => {
    const map = () => document.querySelector('#flow .canvas svg');
    const frame = () => new Promise(requestAnimationFrame);
    const [old, began] = [map(), performance.now()];
    addFilters(filter);
    while (!map() || map() === old) await frame();
    await frame();
    return (performance.now() - began) / 1000;
}"""


def filters_of(database):
    """One of each kind, by the log's own commonest values. Most keep most objects: the slow case."""
    with duckdb.connect(database, read_only=True) as connection:

        def first(query):
            return connection.execute(f"{query} limit 1").fetchall()[0]

        edge = first("select from_status, to_status from fct_edges order by transition_count desc")
        edge = dict(zip(("from", "to"), edge, strict=True))
        [path] = first("select path from fct_variants order by variant_rank")
        ending, actor, day, cycle = first("""
            select mode(ending_status), mode(actor), quantile_disc(started_at, 0.1)::date, median(cycle_seconds)
            from rpt_objects
        """)
        [name] = first(
            "select json_keys(attributes)[1] from rpt_objects where attributes is not null"
        )
        [value] = first(f"select mode(attributes ->> '{name}') from rpt_objects")
    return [
        {"kind": "passes", "values": [edge["to"]]},
        {"kind": "edge", **edge},
        {"kind": "follows", **edge},
        {"kind": "twice", "not": True},
        {"kind": "variant", "values": [path]},
        {"kind": "state", "values": ["finished"]},
        {"kind": "ending", "values": [ending]},
        {"kind": "started", "first_day": str(day)},
        {"kind": "cycle", "at_least": cycle},
        {"kind": "attribute", "name": name, "values": [value], "not": True},
        {"kind": "actor", "values": [actor], "not": True},
        {"kind": "handled_by", "values": [actor]},
    ]


def seconds_of(action, *arguments, **options):
    began = perf_counter()
    action(*arguments, **options)
    return perf_counter() - began


def start_seconds(out):
    began = perf_counter()
    with exploring("--out", out) as server:
        server.ask("run")
        return perf_counter() - began


def measure_planning(page, one):
    """The first slider is moved as soon as it is in view, so its time includes the model's fitting."""

    def answer(slider):
        slider.fill(slider.get_attribute("step"))
        settle(page)

    def dates():
        page.evaluate("(one) => addFilters(one)", one)
        page.locator("#delivery .awaited").scroll_into_view_if_needed()
        page.locator("#delivery .awaited :is(table, .empty)").wait_for()

    first, *later = (seconds_of(answer, slider) for slider in page.locator(".dials input").all())
    print(f"  sliders: first {first:.2f} s, median {median(later):.2f} s, most {max(later):.2f} s")
    if page.evaluate("drawnView.whole.objects[0].open_count"):
        page.locator("#delivery").scroll_into_view_if_needed()
        print(f"  a filter gives its delivery dates: {seconds_of(dates):.2f} s")


def measure(out):
    starts = [start_seconds(out) for _ in range(STARTS)]
    print(f"  server up: median {median(starts):.2f} s, slowest {max(starts):.2f} s")
    filters = filters_of(out / "statusflow.duckdb")
    with exploring("--out", out) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(120_000)

        def show(address):
            page.goto(address)
            settle(page)

        print(f"  first page: {seconds_of(show, server.address):.2f} s")
        page.locator("#flow").scroll_into_view_if_needed()
        redraws = []
        for one in filters:
            redraws.append(page.evaluate(REDRAW, one))
            rest = seconds_of(settle, page)
            print(f"  {one['kind']:<12}map {redraws[-1]:.2f} s, all else {rest:.2f} s later")
            page.go_back()
            settle(page)
            page.wait_for_timeout(500)
        print(
            f"  a filter redraws the map: median {median(redraws):.2f} s, slowest {max(redraws):.2f} s"
        )

        measure_planning(page, filters[0])

        [found] = server.rows("object_list", "default", filters[4])[:1]
        for name, address in {
            "list of objects": server.view(filters[0], page="objects"),
            "one object": server.view(object=found["object_id"]),
            "comparison and all sections": server.view(filters[7], compare="on"),
        }.items():
            print(f"  {name}, in a new tab: {seconds_of(show, address):.2f} s")
        download = seconds_of(server.get, "csv", process="default", queries=["object_list"])
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        peak_kilobytes = int(re.search(r"VmHWM:\s+(\d+)", status)[1])
        print(f"  all objects as CSV: {download:.2f} s; peak memory {peak_kilobytes / 1e6:.2f} GB")
    return filters[0]["values"]


def peer_seconds(database, statuses):
    """pm4py's filter and its map's figures, on a log that it already holds. It draws nothing."""
    import pm4py

    with duckdb.connect(database, read_only=True) as connection:
        stays = connection.execute("select object_id, status, entered_at from fct_stays").df()
    log = pm4py.format_dataframe(stays, "object_id", "status", "entered_at")
    began = perf_counter()
    kept = pm4py.filter_event_attribute_values(log, "concept:name", statuses, level="case")
    pm4py.discover_performance_dfg(kept)
    return perf_counter() - began


def servicenow(_folder):
    flags = REAL_LOGS["servicenow_incidents"] | {
        "actor": "assignment_group",
        "attribute": "priority",
    }
    words = [word for name, value in flags.items() for word in (f"--{name}", value)]
    return [PUBLIC_DATA / "logs" / "servicenow_incidents.csv.gz", *words]


def large(folder):
    plain, source = apart(write, folder / "plain.parquet"), folder / "log.parquet"
    with_priority = f"select *, 'P' || hash(id) % 4 as priority from '{plain}'"
    duckdb.execute(f"copy ({with_priority}) to '{source}'")
    return [source, *EVERYTHING, "--attribute", "priority"]


def main(names):
    for package in ("dagster_pipeline", "python_models"):
        compileall.compile_dir(REPOSITORY / package, quiet=1)
    for log in (servicenow, large):
        if names and log.__name__ not in names:
            continue
        with TemporaryDirectory() as folder:
            out = Path(folder, "out")
            command = [*COMMAND, "run", *log(Path(folder)), "--out", out]
            subprocess.run(command, check=True, capture_output=True)
            print(log.__name__)
            statuses = measure(out)
            peer = apart(peer_seconds, out / "statusflow.duckdb", statuses)
            print(f"  pm4py, the first filter: {peer:.2f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
