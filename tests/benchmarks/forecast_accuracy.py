"""How good the remaining times and the chase list are, beside simple rules.

Run: python -m tests.benchmarks.forecast_accuracy [remaining] [stuck] [steadiness] [intervals]
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from dagster_pipeline.storage.work_folder import kept_models
from python_models.fate.clock import WEEK
from python_models.fate.coding import Coding
from python_models.fate.fit import fit_stays
from python_models.fate.model import STUCK_PROBABILITY
from python_models.fate.summaries import default_limit
from python_models.forecast.forecasting import forecast
from python_models.forecast.objects import outlook
from python_models.simulator import Edge, Workflow, random_workflow, simulate
from python_models.survival.bins import DAY
from tests.benchmarks.speed import apart, write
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
    return coding, coding.encode_sample(rows)


def events_with_ends(results):
    """A stay for every event, repeats included, and a last one in END at each object's last event."""
    rows = results.frame("""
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
    return rows.reset_index(drop=True)


def median_days_left(training, tested, coding, *, may_forget):
    """The model's median remaining time of each tested stay, as it begins."""
    now = training.entered_at.max()
    # Whole weeks are added, so that each prefix lies just ahead of the model on its own weekday.
    shift = np.ceil((now - tested.entered_at) / WEEK) * WEEK
    tested = replace(
        tested, entered_at=tested.entered_at + shift, started_at=tested.started_at + shift
    )
    model = fit_stays(training, now, coding, may_forget=may_forget)
    rng = np.random.default_rng(0)
    ahead = outlook(model, tested, np.array([DAY]), [0.5], futures=400, rng=rng)
    return np.nan_to_num(ahead.remaining_seconds[:, 0], nan=model.observed_seconds) / DAY


def remaining(folder):
    """The published protocol: the last fifth of objects, every prefix of 2 to n-1 events."""
    for name in ("helpdesk", "sepsis", "bpi2012_a"):
        rows = events_with_ends(run_real(folder / name, name, only="flow"))
        coding, stays = coded(rows, ["END"])
        is_tested = stays.object_number >= int(0.8 * (stays.object_number.max() + 1))
        is_prefix = ((rows["step"] >= 2) & (rows["next_status"].fillna("END") != "END")).to_numpy()
        training, tested = stays[~is_tested], stays[is_tested & is_prefix]
        truth = rows["days_left"][is_tested & is_prefix]

        keys = pd.Series(stays.status * 1000 + (stays.entered_at - stays.started_at) // (2 * DAY))
        past = rows["days_left"][~is_tested & is_prefix]
        by_key = past.groupby(keys).median()
        predictions = {
            "statusflow": median_days_left(training, tested, coding, may_forget=False),
            "with recency": median_days_left(training, tested, coding, may_forget=True),
            "median by status and age": keys[truth.index].map(by_key).fillna(past.median()),
        }
        errors = pd.Series(
            {rule: (truth - days).abs().mean() for rule, days in predictions.items()}
        )
        print(f"{name}: remaining-time MAE in days", errors.round(2).to_dict())


def open_objects_with_truth(folder, simulations):
    """One run's open objects, with two simple rules' verdicts and what really became of each."""
    as_of = next(iter(simulations.values())).as_of
    log = as_processes({name: simulation.log for name, simulation in simulations.items()})
    results = run(folder, log, process="process", as_of=as_of.isoformat(), only="forecast")
    objects = results.frame("""
        select *, age_seconds > 30 * 86400 as is_old, age_seconds > p95 as is_past_p95
        from rpt_open_objects join (
            select process, status, quantile_cont(duration_seconds, 0.95) as p95
            from fct_stays group by all
        ) using (process, status)
    """)
    truth = pd.concat(
        {name: simulation.object_truth.set_index("id") for name, simulation in simulations.items()}
    )
    truth["seconds"] = (truth["finished_at"] - as_of).dt.total_seconds().fillna(np.inf)
    truth = truth[["is_stuck", "seconds"]].add_prefix("true_")
    return objects.join(truth, on=["process", "object_id"])


def stuck_summary(objects):
    """Each rule's F1, or its share flagged where nothing is stuck, and the intervals' coverage."""
    rules = objects[["is_stuck", "is_old", "is_past_p95"]].astype(bool)
    f1 = 2 * rules[objects["true_is_stuck"]].sum() / (rules.sum() + objects["true_is_stuck"].sum())
    if f1.any():
        score = f"F1 {f1.round(3).to_dict()}"
    else:
        score = f"flagged {rules.mean().round(4).to_dict()}"
    bounded = objects.dropna(subset="remaining_p90_seconds")
    is_inside = bounded.eval("remaining_p10_seconds <= true_seconds <= remaining_p90_seconds")
    return (
        f"{score}; 80% intervals cover {is_inside.mean():.1%} of the {len(bounded):,} "
        f"that have one, of {len(objects):,} open"
    )


def stuck(folder):
    """Simulated logs in which it is known what is stuck: ten of each kind, five to a run."""
    heavy = Workflow([Edge("New", "Work"), Edge("Work", "Done", median_hours=240, sigma=1.5)])
    # A workflow of None is a random one for each seed.
    scenarios = {
        "4% freeze": (None, {"frozen_share": 0.04}),
        "4% freeze, 90 days": (None, {"frozen_share": 0.04, "days": 90}),
        "none freeze": (None, {}),
        "none freeze, 90 days, heavy tail": (heavy, {"days": 90}),
    }
    for name, (workflow, options) in scenarios.items():
        tables = []
        for seeds in (range(100, 105), range(105, 110)):
            simulations = {
                str(seed): simulate(
                    workflow or random_workflow(12, seed=seed),
                    object_count=4000,
                    seed=seed,
                    **options,
                )
                for seed in seeds
            }
            tables.append(open_objects_with_truth(folder / name / str(seeds[0]), simulations))
        print(f"{name}: {stuck_summary(pd.concat(tables))}")


def steadiness(folder):
    """The chase list of AEA Jira, day by day over its last 240 days."""
    results = run_real(folder / "aea_jira", "aea_jira", only="flow")
    endings = results.frame("from rpt_statuses where is_terminal")["status"]
    coding, stays = coded(results.frame(STAYS), endings)
    # The first row of each is for the whole chase list, and the second for stuck objects alone.
    listed = np.zeros((2, len(stays)), dtype=bool)
    totals = np.zeros((2, 2))
    for now in stays.entered_at.max() - DAY * np.arange(240, -1, -1):
        model = fit_stays(stays, now, coding)
        is_open = (
            (stays.entered_at <= now) & (stays.left_at > now) & ~coding.is_ending[stays.status]
        )
        is_stuck = model.never_moves(stays) > STUCK_PROBABILITY
        limits = np.array([default_limit(model, status) for status in range(len(coding.names))])
        is_late = now - stays.entered_at > limits[stays.status]
        before = listed & is_open
        listed = np.array([is_stuck | is_late, is_stuck]) & is_open
        totals += np.column_stack([(before & ~listed).sum(axis=1), before.sum(axis=1)])
    for name, (dropped, days) in zip(("chase list", "stuck"), totals, strict=True):
        print(f"{name}: dropped off without moving on {dropped:.0f} of {days:,.0f} object-days")


def intervals(folder):
    """How much the published widths of count intervals differ between draws, on 10M rows."""
    settings = run(folder, apart(write, folder / "large.parquet"), only="flow").settings
    [fitted] = kept_models(settings, "stay_models").values()
    draws = [forecast(fitted, horizon_days=settings.horizons, seed=seed) for seed in range(8)]
    for table, count in (
        ("total_forecasts", "object_count"),
        ("status_forecasts", "object_count"),
        ("edge_forecasts", "transition_count"),
    ):
        widths = pd.DataFrame([draw[table].eval(f"{count}_high - {count}_low") for draw in draws])
        widths = widths.loc[:, widths.median() >= 20]  # Rounding alone would change narrower ones.
        ratios = widths.max() / widths.min()
        print(
            f"{table}: the widest of 8 draws is {ratios.median():.2f} times the narrowest at the "
            f"median of {len(ratios)} intervals, and {ratios.max():.2f} at most"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for part in (remaining, stuck, steadiness, intervals):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(Path(scratch))
