"""How good the remaining times and the chase list are, beside simple rules.

Run: python -m tests.benchmarks.forecast_accuracy [remaining] [stuck] [steadiness]
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from python_models.fate.clock import WEEK
from python_models.fate.coding import Coding
from python_models.fate.fit import fit_stays
from python_models.fate.fitted import default_limit
from python_models.forecast.objects import outlook
from python_models.simulator import Edge, Workflow, random_workflow, simulate
from python_models.survival.bins import DAY
from tests.support.harness import run, run_real
from tests.support.scenarios import as_processes

STAYS = """
    select *, lag(status) over path as previous_status, lag(status, 2) over path as earlier_status,
        min(entered_at) over path as started_at, null as predictors
    from fct_stays window path as (partition by object_id order by step) order by object_id, step
"""


def coded(rows, endings):
    """The coding and the stays of a frame like STAYS."""
    names = sorted(set(rows["status"]))
    roles = pd.DataFrame({"status": names, "ending_status": names, "is_late_ending": False})
    rows = rows.assign(is_ending=rows["status"].isin(endings))
    coding = Coding.of(roles.assign(is_terminal=roles["status"].isin(endings)), rows)
    return coding, coding.history(rows)


def remaining(folder):
    """The published protocol: the last fifth of objects, every prefix of 2 to n-1 events."""
    for name in ("helpdesk", "sepsis", "bpi2012_a"):
        rows = run_real(folder / name, name, only="flow").frame("""
            select object_id, status, event_number as step, event_at as entered_at, weight,
                coalesce(lead(event_at) over path, event_at) as left_at,
                coalesce(lead(status) over path, 'END') as next_status, previous_status,
                lag(status, 2) over path as earlier_status, min(event_at) over path as started_at,
                epoch(max(event_at) over (partition by object_id) - event_at) / 86400 as days_left,
                true as is_start_known, null as predictors
            from fct_events window path as (partition by object_id order by event_number)
            order by started_at, object_id, step
        """)
        ends = rows[rows["next_status"] == "END"].eval("step = step + 1")
        ends = ends.assign(status="END", next_status=None, left_at=pd.NaT)
        rows = pd.concat([rows, ends]).sort_values(["started_at", "object_id", "step"])
        rows = rows.reset_index(drop=True)
        coding, stays = coded(rows, ["END"])
        is_tested = stays.owner >= int(0.8 * (stays.owner.max() + 1))
        is_prefix = ((rows["step"] >= 2) & (rows["next_status"].fillna("END") != "END")).to_numpy()
        training, tested = stays[~is_tested], stays[is_tested & is_prefix]
        truth = rows["days_left"][is_tested & is_prefix]
        # Whole weeks are added, so that each prefix lies just ahead of the model on its own weekday.
        now = training.entered.max()
        shift = np.ceil((now - tested.entered) / WEEK) * WEEK
        tested = replace(tested, entered=tested.entered + shift, started=tested.started + shift)
        errors = {}
        for may_forget in (False, True):
            model = fit_stays(training, now, coding, may_forget=may_forget)
            rng = np.random.default_rng(0)
            median = outlook(model, tested, np.array([DAY]), [0.5], futures=400, rng=rng).remaining[
                :, 0
            ]
            days = np.nan_to_num(median, nan=model.history_seconds) / DAY
            errors["with recency" if may_forget else "statusflow"] = (truth - days).abs().mean()
        keys = pd.Series(stays.status * 1000 + (stays.entered - stays.started) // (2 * DAY))
        fitted = rows["days_left"][~is_tested & is_prefix]
        simple = keys[truth.index].map(fitted.groupby(keys).median()).fillna(fitted.median())
        errors["median by status and age"] = (truth - simple).abs().mean()
        print(f"{name}: remaining-time MAE in days", pd.Series(errors).round(2).to_dict())


def stuck(folder):
    heavy = Workflow([Edge("New", "Work"), Edge("Work", "Done", median_hours=240, sigma=1.5)])
    settings = {
        "4% freeze": lambda seed: (random_workflow(12, seed=seed), {"frozen_share": 0.04}),
        "4% freeze, 90 days": lambda seed: (
            random_workflow(12, seed=seed),
            {"frozen_share": 0.04, "days": 90},
        ),
        "none freeze": lambda seed: (random_workflow(12, seed=seed), {}),
        "none freeze, 90 days, heavy tail": lambda seed: (heavy, {"days": 90}),
    }
    for name, setting in settings.items():
        tables = []
        for seeds in (range(100, 105), range(105, 110)):
            simulations = {
                str(seed): simulate(
                    setting(seed)[0], object_count=4000, seed=seed, **setting(seed)[1]
                )
                for seed in seeds
            }
            as_of = simulations[str(seeds[0])].as_of
            log = as_processes({seed: each.log for seed, each in simulations.items()})
            out = folder / name / str(seeds[0])
            results = run(out, log, process="process", as_of=as_of.isoformat(), only="forecast")
            objects = results.frame("""
                select *, age_seconds > 30 * 86400 as is_old, age_seconds > p95 as is_past_p95
                from rpt_open_objects join (
                    select process, status, quantile_cont(duration_seconds, 0.95) as p95
                    from fct_stays group by all
                ) using (process, status)
            """)
            truth = pd.concat(
                {seed: each.object_truth.set_index("id") for seed, each in simulations.items()}
            )
            truth["seconds"] = (truth["finished_at"] - as_of).dt.total_seconds().fillna(np.inf)
            tables.append(
                objects.join(
                    truth[["is_stuck", "seconds"]].add_prefix("true_"), on=["process", "object_id"]
                )
            )
        table = pd.concat(tables)
        rules = table[["is_stuck", "is_old", "is_past_p95"]].astype(bool)
        f1 = 2 * rules[table["true_is_stuck"]].sum() / (rules.sum() + table["true_is_stuck"].sum())
        bounded = table.dropna(subset="remaining_p90_seconds")
        inside = bounded.eval("remaining_p10_seconds <= true_seconds <= remaining_p90_seconds")
        score = (
            f"F1 {f1.round(3).to_dict()}"
            if f1.any()
            else f"flagged {rules.mean().round(4).to_dict()}"
        )
        print(
            f"{name}: {score}; 80% intervals cover {inside.mean():.1%} of the {len(bounded):,} "
            f"that have one, of {len(table):,} open"
        )


def steadiness(folder):
    """The chase list of AEA Jira, day by day over its last 240 days."""
    results = run_real(folder / "aea_jira", "aea_jira", only="flow")
    endings = results.frame("from rpt_statuses where is_terminal")["status"]
    coding, stays = coded(results.frame(STAYS), endings)
    listed, totals = np.zeros((2, len(stays)), dtype=bool), np.zeros((2, 2))
    for now in stays.entered.max() - DAY * np.arange(240, -1, -1):
        model = fit_stays(stays, now, coding)
        is_open = (stays.entered <= now) & (stays.left > now) & ~coding.is_ending[stays.status]
        is_stuck = model.never_moves(stays) > 0.5
        limits = np.array([default_limit(model, status) for status in range(len(coding.names))])
        is_late = now - stays.entered > limits[stays.status]
        before, listed = listed & is_open, np.array([is_stuck | is_late, is_stuck]) & is_open
        totals += np.column_stack([(before & ~listed).sum(axis=1), before.sum(axis=1)])
    for name, (dropped, days) in zip(("chase list", "stuck"), totals, strict=True):
        print(f"{name}: dropped off without moving on {dropped:.0f} of {days:,.0f} object-days")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for part in (remaining, stuck, steadiness):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
