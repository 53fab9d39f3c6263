"""Simulated logs that tests and benchmarks share."""

from dataclasses import replace

import numpy as np
import pandas as pd

from python_models.fate.from_log import fit_log, stay_table
from python_models.handoffs.dyads import Chances
from python_models.handoffs.network import Network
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
    """Sequences of four tokens, from a random Markov chain of this order."""
    rng = np.random.default_rng(seed)
    chances = rng.dirichlet(np.full(4, 0.6), size=(4,) * order).cumsum(axis=-1)
    tokens = rng.integers(4, size=(count, length))
    for step in range(order, length):
        reached = chances[tuple(tokens[:, step - order : step].T)]
        tokens[:, step] = (reached > rng.random((count, 1)) * reached[:, -1:]).argmax(axis=1)
    return [list(map(str, row)) for row in tokens]


def log_with_odd_paths(seed):
    """Thirty objects, with ids that start with `odd`, take one step that the workflow lacks."""
    rng = np.random.default_rng(seed)
    simulation = simulate(random_workflow(14, seed=seed), object_count=3000, seed=seed)
    log = simulation.log.drop(columns="from")
    edges = set(simulation.schema.itertuples(index=False))
    third_events = log.index[log.groupby("id").cumcount() == 2]
    for row in rng.choice(third_events, 30, replace=False):
        object_rows = log.index[log["id"] == log.loc[row, "id"]]
        before = log.loc[object_rows[1], "to"]
        other_statuses = sorted(set(log["to"]) - {before})
        log.loc[row, "to"] = rng.choice(
            [status for status in other_statuses if (before, status) not in edges]
        )
        log.loc[object_rows, "id"] = f"odd{row}"
    return log


def seasonal_entries(rate, seed):
    """Half a year of hourly counts, busy in office hours and quiet at weekends."""
    hours = pd.date_range("2024-01-01", "2024-07-01", freq="h")
    by_hour = np.where((hours.hour >= 8) & (hours.hour < 18), 2, 0.3)
    by_day = np.where(hours.day_of_week > 4, 0.3, 1)
    shape = by_hour * by_day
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
    actor_spreads = [[0.7], [0.7], [0.5]] if differential else [[0.7], [0.7]]
    actor_terms = rng.normal(0, actor_spreads, (len(actor_spreads), count))
    density, reciprocity = -2.5, 1.5
    covariate_effects = [0.5, -0.4, 0.3] if has_covariates else []
    truth = np.array([density, *covariate_effects, reciprocity, *actor_terms.ravel()])
    chances = Chances.of(*network.terms(truth))
    upper = np.triu(rng.binomial(trials, chances.out), 1)
    lower = rng.binomial(upper.T, chances.given_reverse(np.ones(1))) + rng.binomial(
        trials - upper.T, chances.given_reverse(np.zeros(1))
    )
    is_seen = np.arange(count) >= hidden_share * count
    ties = (upper + np.tril(lower, -1)) * is_seen[:, None] * 1.0
    return replace(network, ties=ties, is_seen=is_seen if hidden_share else None), truth


def logit_sample(seed, rows):
    """Five correlated, standardised scores, outcomes drawn from a logit, and its coefficients."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 5)) + rng.normal(size=(rows, 1))
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    truth = np.append(-1, rng.normal(0.3, 0.3, 5))
    chances = 1 / (1 + np.exp(-truth[0] - x @ truth[1:]))
    return x, rng.random(rows) < chances, truth


def given_up(log, status, share, seed=0):
    """The log in which each stay in `status` has this chance of being its object's last."""
    log = log.sort_values(["id", "logtime"]).drop(columns="from")
    is_last = (log["to"] == status) & (np.random.default_rng(seed).random(len(log)) < share)
    return log[is_last.groupby(log["id"]).cumsum() - is_last == 0]


def events_of(log):
    """A simulated log, with its columns named as `fit_log` takes them."""
    return log.rename(columns={"id": "object_id", "to": "status", "logtime": "entered_at"})


def stays_of(log):
    """A simulated log as the table of stays that the models take, but for is_ending."""
    return stay_table(events_of(log))


def fitted(log, endings):
    """The model of a simulated log as of its last row, with a cell for each object."""
    return fit_log(events_of(log), endings)
