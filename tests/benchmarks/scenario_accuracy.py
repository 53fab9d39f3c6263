"""Scenarios and levers against the simulator, with each change really made.

Run: python -m tests.benchmarks.scenario_accuracy

A log is a year of 3,000 objects in a random workflow of 8 to 14 statuses with rework. A desk is a year
of ten tickets a day, which keep three people busy for 75% of their time.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from python_models.simulator import random_workflow, simulate
from python_models.survival.bins import DAY
from tests.support import desks
from tests.support.changed_workflows import changed, true_cycles
from tests.support.harness import run

LOG_SEEDS = range(100, 120)
DESK_SEEDS = range(100, 110)
SHARES = {"cycle_p50_seconds": 0.5, "cycle_p85_seconds": 0.85}
MORE_ARRIVALS = 1.2


def true_levers(workflow):
    """The change that each lever makes, and the mean seconds that it saves, best first."""
    working = sorted(set(workflow.statuses) - set(workflow.terminal_statuses))
    changes = {(status, None): {"waits": {status: 0.75}} for status in working}
    for edge in workflow.edges:
        if edge.to_status < edge.from_status:  # Statuses are numbered along the way.
            halved = {edge.from_status: {edge.to_status: edge.share / 2}}
            changes[edge.from_status, edge.to_status] = {"shares": halved}
    usual = true_cycles(workflow).mean()
    saved = {
        lever: usual - true_cycles(changed(workflow, **change)).mean()
        for lever, change in changes.items()
    }
    return [(lever, changes[lever], saved[lever]) for lever in sorted(saved, key=saved.get)[::-1]]


def scenarios_for(levers):
    status = next(status for (status, to), *_ in levers if to is None)
    [(source, exits)] = next(change for (_, to), change, _ in levers if to)["shares"].items()
    [(target, half)] = exits.items()
    return {
        "nothing": {},
        "longest wait halved": {"waits": {status: 0.5}},
        "worst rework halved": {"shares": {source: exits}},
        "worst rework doubled": {"shares": {source: {target: 4 * half}}},
        "both halved": {"waits": {status: 0.5}, "shares": {source: exits}},
    }


def one_log(folder, seed):
    workflow = random_workflow(8 + seed % 7, seed=seed, rework_share=0.4)
    levers = true_levers(workflow)
    scenarios = scenarios_for(levers)
    log = simulate(workflow, object_count=3000, seed=seed).log
    results = run(folder, log, scenarios=scenarios, only="scenarios")
    rows = results.frame("from rpt_scenarios where list_contains(?, measure)", list(SHARES))
    cycles = {name: true_cycles(changed(workflow, **change)) for name, change in scenarios.items()}
    for column, names in (("truth", rows["scenario"]), ("usual", ["nothing"] * len(rows))):
        pairs = zip(names, rows["measure"], strict=True)
        rows[column] = [np.quantile(cycles[name], SHARES[measure]) for name, measure in pairs]

    found = results.rows("select status, next_status from rpt_levers order by lever_rank")
    saved = {lever: seconds for lever, _, seconds in levers}
    loops, true_loops = ({lever for lever in some if lever[1]} for some in (found, saved))
    ranking = {
        "is_best": found[0] == levers[0][0],
        "share_of_best_saving": saved.get(found[0], 0) / levers[0][2],
        "true_loops": len(true_loops),
        "loops_found": len(loops & true_loops),
        "other_loops": len(loops - true_loops),
    }
    return rows, ranking


def workflows(folder):
    outcomes = [one_log(folder / str(seed), seed) for seed in LOG_SEEDS]
    rows = pd.concat(rows for rows, _ in outcomes)
    rows["error"] = (rows["value"] / rows["truth"] - 1).abs().fillna(np.inf)
    rows["within_5%"] = rows["error"] <= 0.05
    rows["unchanged_error"] = (rows["baseline_value"] / rows["truth"] - 1).abs()
    rows["covered"] = rows["truth"].between(rows["value_low"], rows["value_high"])
    true_change = rows["truth"] - rows["usual"]
    rows["change_covered"] = true_change.between(rows["change_low"], rows["change_high"])
    means = ["error", "within_5%", "unchanged_error", "covered", "change_covered"]
    by_scenario = rows.groupby(["scenario", "measure"], sort=False)
    print(by_scenario[means].mean().assign(worst=by_scenario["error"].max()).round(3).to_string())
    real_changes = rows[rows["scenario"] != "nothing"]
    print(f"\nAll {len(real_changes)} figures of real changes:")
    print(real_changes[means].mean().round(3).to_string())
    rankings = pd.DataFrame(ranking for _, ranking in outcomes)
    print(f"\nLevers in {len(rankings)} logs:")
    print(rankings.drop(columns="share_of_best_saving").sum().to_string())
    print(f"least share of the best saving {rankings['share_of_best_saving'].min():.3f}")


def desk_days(per_day):
    """The true mean cycle, over fifty years."""
    log = desks.desk(seed=0, per_day=per_day, days=50 * 365).groupby("id")["logtime"]
    return (log.max() - log.min()).dt.total_seconds().mean() / DAY


def queues(folder):
    ratios = []
    for seed in DESK_SEEDS:
        log = desks.until(desks.desk(seed=seed), 365)
        scenarios = {"more": {"arrivals": MORE_ARRIVALS}}
        results = run(folder / f"desk{seed}", log, scenarios=scenarios, only="scenarios")
        query = "select value / baseline_value from rpt_scenarios where measure = ?"
        ratios.append(results.value(query, "cycle_mean_seconds"))
    truth = desk_days(10 * MORE_ARRIVALS) / desk_days(10)
    print(f"\n20% more arrivals multiply a desk's mean cycle by {truth:.2f}. Predicted:")
    print(*np.sort(ratios).round(2), f"(median {np.median(ratios):.2f})")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        workflows(Path(temporary))
        queues(Path(temporary))
