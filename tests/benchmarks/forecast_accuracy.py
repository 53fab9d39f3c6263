"""How good the forecasts and the chase list are, beside simple rules.

Run: python -m tests.benchmarks.forecast_accuracy [moves] [remaining] [stuck] [steadiness]
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from python_models.fate.clock import WEEK
from python_models.fate.fit import fit_stays
from python_models.fate.stays import Stays, unix_seconds
from python_models.forecast.baselines import kaplan_meier_move, memoryless_move
from python_models.forecast.objects import default_limits, outlook, stuck_probability
from python_models.predictors import PredictorLevels
from python_models.simulator import Edge, Workflow, random_workflow, simulate
from python_models.survival.bins import DAY
from tests.harness import run, run_real
from tests.scenarios import as_processes

HORIZON_DAYS = {"servicenow_incidents": 3, "aea_jira": 14, "helpdesk": 14, "bpi2012_a": 7}
STAYS = """
    select *, lag(status) over path as previous_status, lag(status, 2) over path as earlier_status,
        min(entered_at) over path as started_at, false as is_finished, null as predictors
    from fct_stays window path as (partition by object_id order by step) order by object_id, step
"""


def as_stays(rows, extra=()):
    statuses = pd.Index([*sorted(set(rows["status"])), *extra])
    return statuses, Stays.of(rows, statuses, PredictorLevels({}))


def moves(folder):
    """Whole runs with --as-of, at the 50 to 80% quantiles of start time, against what followed."""
    every_count = []
    for name, days in HORIZON_DAYS.items():
        rows = run_real(folder / name, name, only="flow").frame(STAYS)
        _, stays = as_stays(rows)
        errors, counts = [], []
        for cutoff in rows.query("step == 1")["entered_at"].quantile([0.5, 0.6, 0.7, 0.8]):
            results = run_real(
                folder / name, name, as_of=cutoff.isoformat(), horizons=(days,), only="forecast"
            )
            end, now = cutoff + pd.Timedelta(days=days), unix_seconds(pd.Series([cutoff]))[0]
            forecast = results.frame("select * from rpt_object_forecasts").set_index("object_id")
            is_scored = (
                rows["object_id"].isin(forecast.index) & (stays.entered <= now) & (stays.left > now)
            )
            waiting = stays[is_scored.to_numpy()]
            chances = {
                "statusflow": forecast.loc[
                    rows["object_id"][is_scored], "move_probability"
                ].to_numpy()
            } | {
                rule.__name__: rule(stays.until(now), waiting, now, np.array([days * DAY]))[:, 0]
                for rule in (memoryless_move, kaplan_meier_move)
            }
            errors.append(pd.DataFrame(chances).sub(waiting.left <= now + days * DAY, axis=0) ** 2)
            counts += count_outcomes(results, rows, cutoff, end)
        brier, counts = pd.concat(errors).mean(), pd.concat(counts)
        every_count.append(counts)
        print(
            f"{name}: Brier {brier.round(3).to_dict()}, "
            f"{1 - brier.iloc[0] / brier.iloc[1]:.0%} below memoryless; {coverage(counts)}"
        )
    print("overall:", coverage(pd.concat(every_count)))


def count_outcomes(results, rows, cutoff, end):
    for includes_arrivals in (False, True):
        own = rows if includes_arrivals else rows[rows["started_at"] <= cutoff]
        held = own[(own["entered_at"] <= end) & ~(own["left_at"] <= end)].groupby("status").size()
        moved = own[(own["left_at"] > cutoff) & (own["left_at"] <= end)]
        moved = moved.groupby(["status", "next_status"]).size()
        for table, keys, count, actual in (
            ("rpt_status_forecasts", ["status"], "object_count", held),
            ("rpt_edge_forecasts", ["from_status", "to_status"], "transition_count", moved),
        ):
            forecast = results.frame(
                f"select {', '.join(keys)}, {count} as mean, {count}_low as low, "
                f"{count}_high as high from {table} where includes_arrivals = ?",
                includes_arrivals,
            ).set_index(keys)
            yield forecast.assign(actual=actual.reindex(forecast.index, fill_value=0).to_numpy())


def coverage(counts):
    is_covered, is_sizeable = counts.eval("low <= actual <= high"), counts["mean"] >= 1
    return (
        f"90% count intervals cover {is_covered[is_sizeable].mean():.1%} of {is_sizeable.sum()} "
        f"counts expected to be 1 or more ({is_covered.mean():.1%} of all)"
    )


def remaining(folder):
    """The published protocol: the last fifth of objects, every prefix of 2 to n-1 events."""
    for name in ("helpdesk", "sepsis", "bpi2012_a"):
        rows = run_real(folder / name, name, only="flow").frame("""
            select object_id, status, event_number as step, event_at as entered_at, weight,
                coalesce(lead(event_at) over path, event_at) as left_at,
                coalesce(lead(status) over path, 'END') as next_status, previous_status,
                lag(status, 2) over path as earlier_status, min(event_at) over path as started_at,
                epoch(max(event_at) over (partition by object_id) - event_at) / 86400 as days_left,
                true as is_start_known, false as is_finished, null as predictors
            from fct_events window path as (partition by object_id order by event_number)
            order by started_at, object_id, step
        """)
        statuses, stays = as_stays(rows, ["END"])
        is_tested = stays.owner >= int(0.8 * (stays.owner.max() + 1))
        is_prefix = ((rows["step"] >= 2) & (rows["next_status"] != "END")).to_numpy()
        training, tested = stays[~is_tested], stays[is_tested & is_prefix]
        truth = rows["days_left"][is_tested & is_prefix]
        # Whole weeks are added, so that each prefix lies just ahead of the model on its own weekday.
        now = training.left.max()
        shift = np.ceil((now - tested.entered) / WEEK) * WEEK
        tested = replace(tested, entered=tested.entered + shift, started=tested.started + shift)
        errors = {}
        for may_forget in (False, True):
            model = fit_stays(training, now, statuses == "END", [], may_forget=may_forget)
            rng = np.random.default_rng(0)
            median = outlook(model, tested, np.array([DAY]), [0.5], futures=400, rng=rng).remaining[
                :, 0
            ]
            days = (np.nan_to_num(median, nan=model.history_seconds) + now - tested.entered) / DAY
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
    statuses, stays = as_stays(results.frame(STAYS))
    is_terminal = statuses.isin(results.frame("from rpt_statuses where is_terminal")["status"])
    listed, totals = np.zeros((2, len(stays)), dtype=bool), np.zeros((2, 2))
    for now in stays.entered.max() - DAY * np.arange(240, -1, -1):
        model = fit_stays(stays, now, is_terminal, [])
        is_open = (stays.entered <= now) & (stays.left > now) & ~is_terminal[stays.status]
        is_stuck = stuck_probability(model, stays) > 0.5
        is_late = now - stays.entered > default_limits(model)[stays.status]
        before, listed = listed & is_open, np.array([is_stuck | is_late, is_stuck]) & is_open
        totals += np.column_stack([(before & ~listed).sum(axis=1), before.sum(axis=1)])
    for name, (dropped, days) in zip(("chase list", "stuck"), totals, strict=True):
        print(f"{name}: dropped off without moving on {dropped:.0f} of {days:,.0f} object-days")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for part in (moves, remaining, stuck, steadiness):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
