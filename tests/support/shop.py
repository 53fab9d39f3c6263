"""One run with something for every part of the report and the explorer to show."""

import os
import pickle

import pandas as pd
from filelock import FileLock

from python_models.simulator import Edge, Workflow, demo, random_workflow, simulate
from tests.support.harness import run
from tests.support.scenarios import as_processes

HOSTILE = "</script><b>"
ESCAPES = r'\N > &amp; "x"'
EMOJI = "Payment 👩‍👩‍👧‍👦 review " + "👩‍👩‍👧‍👦" * 6
FORMULA_ID = "=cmd|' /C calc'!A0"
LONG_ID = "urn:order:" + "0123456789abcdef" * 8
QUICKER = "{{ quicker }}'; <i>"
ZONE = "Asia/Tokyo"
BAD_TIME = "next Tuesday"


def backlog(end):
    """Over a thousand objects to chase, two of them with awkward ids."""
    workflow = Workflow([Edge("Open", "Done", median_hours=20)])
    start = end - pd.Timedelta(days=400)
    log = simulate(
        workflow, object_count=2600, seed=1, start=start, frozen_share=0.9, id_prefix="T-"
    ).log
    waiting = log.loc[~log["id"].duplicated(keep=False), "id"]
    return log.replace({"id": {waiting.iloc[0]: FORMULA_ID, waiting.iloc[1]: LONG_ID}})


def shared_run(tmp_path_factory):
    """The one run that all of pytest's workers read. Whichever asks first makes it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shop"
    folder.mkdir(exist_ok=True)
    kept = folder / "results.pickle"
    with FileLock(folder / "lock"):
        if not kept.exists():
            kept.write_bytes(pickle.dumps(run_shop(folder)))
        return pickle.loads(kept.read_bytes())


def run_shop(folder):
    simulation = demo(object_count=2000)
    end = pd.Timestamp(simulation.as_of)
    names = {"Backordered": HOSTILE, "Packed": ESCAPES, "Payment review": EMOJI}
    simulation.schema.query("to != 'Returned'").replace(names).assign(process="orders").to_csv(
        folder / "schema.csv", index=False
    )
    tangled = simulate(
        random_workflow(27, seed=3),
        object_count=600,
        seed=0,
        start=end - pd.Timedelta(days=400),
        id_prefix="X-",
    )
    log = as_processes(
        {
            "orders": simulation.log.replace(names),
            "lonely": pd.DataFrame({"id": ["a"], "to": "Open", "logtime": end}),
            "tangled": tangled.log,
            "backlog": backlog(end),
        }
    ).rename(columns={"weight": "order value"})
    faulty = {"id": "ORD-1", "to": "Paid", "logtime": BAD_TIME, "process": "orders"}
    return run(
        folder,
        pd.concat([log.astype({"logtime": str}), pd.DataFrame([faulty])]),
        process="process",
        success=("Delivered",),
        spans={HOSTILE: {"to": "Delivered", "target": "3 weeks"}},
        scenarios={
            "nothing": {},
            QUICKER: {"waits": {HOSTILE: 0.5}, "shares": {"placed": {"CANCELLED": "2%"}}},
        },
        schema=folder / "schema.csv",
        actor="actor",
        weight="order value",
        attributes=("region", "priority"),
        url="https://shop.example/{id}",
        report_timezone=ZONE,
    )
