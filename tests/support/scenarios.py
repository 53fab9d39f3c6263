"""Simulated logs that tests and benchmarks share."""

from dataclasses import replace

import numpy as np
import pandas as pd

from python_models.fate.fitted import Fitted
from python_models.handoffs.dyads import Chances
from python_models.handoffs.p1 import Network
from python_models.simulator import Edge, Workflow, random_workflow, simulate

STEADY = [
    Edge("New", "Work", 0.8, median_hours=20),
    Edge("New", "Dropped", 0.2, median_hours=60),
    Edge("Work", "Review", median_hours=100),
    Edge("Review", "Done", 0.8, median_hours=30),
    Edge("Review", "Work", 0.2, median_hours=30),
]
CLAIMS = Workflow(
    [
        Edge("Submitted", "Checked", 0.7, median_hours=30),
        Edge("Submitted", "Rejected", 0.3, median_hours=30),
        Edge("Rejected", "Submitted", median_hours=20, sigma=1.2),
        Edge("Checked", "Paid", median_hours=80),
    ]
)


def drifting_log(seed):
    """In the last five weeks Work takes twice as long, and Review sends back 40%, not 20%."""
    changed = [*STEADY[:2], replace(STEADY[2], median_hours=200)]
    changed += [replace(STEADY[3], share=0.6), replace(STEADY[4], share=0.4)]
    before = simulate(Workflow(STEADY), object_count=4000, seed=seed)
    switch = before.as_of - pd.Timedelta(days=35)
    after = simulate(
        Workflow(changed), object_count=400, seed=seed, days=35, start=switch, id_prefix="late"
    )
    is_early = before.log.groupby("id")["logtime"].transform("min") < switch
    return pd.concat([before.log[is_early], after.log])


def as_processes(logs):
    """One log, in time order, with a process for each of {name: log}."""
    named = [log.assign(process=name) for name, log in logs.items()]
    return pd.concat(named).sort_values("logtime", kind="stable")


def sequences_of_order(order, seed, count=3000, length=10):
    rng = np.random.default_rng(seed)
    chances = rng.dirichlet(np.full(4, 0.6), size=(4,) * order).cumsum(axis=-1)
    tokens = rng.integers(4, size=(count, length))
    for step in range(order, length):
        reached = chances[tuple(tokens[:, step - order : step].T)]
        tokens[:, step] = (reached > rng.random((count, 1)) * reached[:, -1:]).argmax(axis=1)
    return [list(map(str, row)) for row in tokens]


def log_with_odd_paths(seed):
    """Thirty objects, with ids that start with `odd`, take one step that the workflow lacks."""
    rng, simulation = (
        np.random.default_rng(seed),
        simulate(random_workflow(14, seed=seed), object_count=3000, seed=seed),
    )
    log, edges = simulation.log.drop(columns="from"), set(simulation.schema.itertuples(index=False))
    seconds = log.index[log.groupby("id").cumcount() == 2]
    for row in rng.choice(seconds, 30, replace=False):
        own = log.index[log["id"] == log.loc[row, "id"]]
        before = log.loc[own[1], "to"]
        log.loc[row, "to"] = rng.choice(
            [
                each
                for each in sorted(set(log["to"]))
                if (before, each) not in edges and each != before
            ]
        )
        log.loc[own, "id"] = f"odd{row}"
    return log


def seasonal_entries(rate, seed):
    """Half a year of hourly counts, busy in office hours and quiet at weekends."""
    hours = pd.date_range("2024-01-01", "2024-07-01", freq="h")
    shape = np.where((hours.hour >= 8) & (hours.hour < 18), 2, 0.3) * np.where(
        hours.day_of_week > 4, 0.3, 1
    )
    return pd.Series(np.random.default_rng(seed).poisson(rate * shape), hours)


def p1_network(
    seed, count=60, *, trials=1, differential=False, has_covariates=False, hidden_share=0.0
):
    """A network drawn from p1, and the true values of its shared effects and actor terms."""
    rng = np.random.default_rng(seed)
    covariates = {
        "sender": rng.normal(size=(count, 1)),
        "receiver": rng.normal(size=(1, count)),
        "pair": rng.normal(size=(count, count)),
    }
    network = Network(
        np.zeros((count, count)),
        trials,
        covariates=covariates if has_covariates else {},
        differential=differential,
    )
    actors = rng.normal(0, [[0.7], [0.7], [0.5]][: 2 + differential], (2 + differential, count))
    truth = np.concatenate([[-2.5], [0.5, -0.4, 0.3] * has_covariates, [1.5], actors.ravel()])
    chances = Chances.of(*network.terms(truth))
    upper = np.triu(rng.binomial(trials, chances.out), 1)
    lower = rng.binomial(upper.T, chances.given_reverse(np.ones(1))) + rng.binomial(
        trials - upper.T, chances.given_reverse(np.zeros(1))
    )
    is_seen = np.arange(count) >= hidden_share * count
    ties = (upper + np.tril(lower, -1)) * is_seen[:, None] * 1.0
    return replace(network, ties=ties, is_seen=is_seen if hidden_share else None), truth


def logit_sample(seed, rows):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 5)) + rng.normal(size=(rows, 1))
    x, truth = (x - x.mean(axis=0)) / x.std(axis=0), np.append(-1, rng.normal(0.3, 0.3, 5))
    return x, rng.random(rows) < 1 / (1 + np.exp(-truth[0] - x @ truth[1:])), truth


def given_up(log, status, share, seed=0):
    """The log in which each stay in `status` has this chance of being its object's last."""
    log = log.sort_values(["id", "logtime"]).drop(columns="from")
    is_last = (log["to"] == status) & (np.random.default_rng(seed).random(len(log)) < share)
    return log[is_last.groupby(log["id"]).cumsum() - is_last == 0]


def stays_of(log):
    """A simulated log as the table of stays that the models take, but for is_ending."""
    stays = log.sort_values(["id", "logtime"], kind="stable").reset_index(drop=True)
    stays = stays.rename(columns={"id": "object_id", "to": "status", "logtime": "entered_at"})
    by_object = stays.groupby("object_id")
    absent = {"weight": np.nan, "actor": None, "predictors": None, "is_start_known": True}
    return stays.assign(
        step=by_object.cumcount() + 1,
        left_at=by_object["entered_at"].shift(-1),
        started_at=by_object["entered_at"].transform("min"),
        next_status=by_object["status"].shift(-1),
        previous_status=by_object["status"].shift(),
        earlier_status=by_object["status"].shift(2),
        **{name: value for name, value in absent.items() if name not in stays},
    )


def fitted(log, endings):
    """The model of a log as of its last row, with a cell for each object."""
    stays = stays_of(log).assign(is_ending=lambda rows: rows["status"].isin(endings))
    names = pd.Index(sorted(set(stays["status"])))
    roles = pd.DataFrame({"status": names, "ending_status": names, "is_late_ending": False})
    numbers = pd.Series(names.get_indexer(stays["status"]) + 1).astype(str)
    cells = stays[stays["left_at"].isna()].rename(columns={"object_id": "cell_id"})
    codes = numbers.groupby(stays["object_id"]).agg(" ".join)
    cells = cells.assign(object_count=1, path_code=cells["cell_id"].map(codes))
    roles["is_terminal"] = names.isin(endings)
    return Fitted.of(stays, cells, roles, stays["entered_at"].max())
