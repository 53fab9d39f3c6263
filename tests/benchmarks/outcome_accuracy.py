"""The pooled logit, object values and the customer model.

Run: python -m tests.benchmarks.outcome_accuracy
"""

import tracemalloc
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd
from scipy import special

from python_models.outcome.evaluation import loss_table
from python_models.outcome.logit import log_loss
from python_models.outcome.pool import fit_pool
from python_models.value.customers import describe, fit_customers
from tests.support.harness import PUBLIC_DATA, run_real
from tests.support.scenarios import logit_sample


def credit_pool():
    """The pool of five predictors of credit default, and its and its rivals' held-out losses."""
    rows = pd.read_csv(PUBLIC_DATA / "reference" / "credit_five_predictors.csv.gz")
    scores, y = rows.filter(like="p_"), rows["y"].to_numpy()
    is_stack, is_test = rows["split"] == "stack", rows["split"] == "test"
    pool = fit_pool(special.logit(scores[is_stack]), y[is_stack])
    draws = pool.draw(400, np.random.default_rng(0))
    pooled = pool.predict(special.logit(scores[is_test]), draws)[:, 0]
    rivals = scores[is_test].assign(pool=pooled, base_rate=y[is_stack].mean())
    return pool, rivals.apply(lambda chances: log_loss(chances, y[is_test]).mean())


def pools():
    """The pool on real data, the coverage of its intervals on simulated data, and its speed."""
    pool, losses = credit_pool()
    print(
        "credit: alpha and thetas", pool.mean.round(3), "held-out loss", losses.round(4).to_dict()
    )
    for rows in (100, 10_000):
        covered = []
        for seed in range(100):
            x, y, truth = logit_sample(seed, rows)
            draws = fit_pool(x, y).draw(1000, np.random.default_rng(0))
            low, high = np.quantile(draws.coefficients, [0.05, 0.95], axis=0)
            covered.append((low <= truth) & (truth <= high))
        print(f"{rows:,} rows: 90% intervals cover {np.mean(covered):.1%} of coefficients")
    x, y, _ = logit_sample(0, 200_000)
    pool = fit_pool(x[:5000], y[:5000])
    tracemalloc.start()
    began = perf_counter()
    loss_table(pool.predict(x, pool.draw(400, np.random.default_rng(0))), y)
    print(
        f"200,000 by 400 draws: {perf_counter() - began:.1f} s, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB allocated"
    )
    tracemalloc.stop()


def customers():
    """CDNOW's purchases up to June 1998, predicted from three dates."""
    orders = pd.read_csv(
        PUBLIC_DATA / "logs" / "cdnow_sample.csv", parse_dates=["date"]
    ).drop_duplicates(["sample_id", "date"])
    for cutoff, quarters in (("1997-09-30", 3), ("1997-12-30", 2), ("1998-03-31", 1)):
        ago = (pd.Timestamp(cutoff) - orders["date"]).dt.days / 91
        visits = pd.DataFrame({"customer_id": orders["sample_id"], "periods_ago": ago})
        known = describe(visits[ago >= 0])
        actual = visits[ago < 0].groupby("customer_id").size().reindex(known.index, fill_value=0)
        ours = fit_customers(visits[ago >= 0]).visits(known, quarters).sum(axis=1)
        for name, predicted in (
            ("statusflow", ours),
            ("last quarter again", quarters * known["latest_count"]),
        ):
            error = np.sqrt(((predicted - actual) ** 2).mean())
            print(
                f"CDNOW to {cutoff}, {name}: {predicted.sum():,.0f} against {actual.sum():,}, RMSE {error:.3f}"
            )


def loans(folder):
    """The expected value of BPI 2012's open loans, beside what came in."""
    results = run_real(
        folder,
        "bpi2012_a",
        weight="amount",
        success=("A_ACTIVATED",),
        as_of="2012-01-20",
        only="value",
    )
    print(
        "BPI 2012 A",
        results.frame("select model, predictor, log_loss from rpt_outcome_scores order by 3"),
        sep="\n",
    )
    rows = pd.read_csv(PUBLIC_DATA / "logs" / "bpi2012_a.csv.gz", dtype=str)
    values = results.frame("from rpt_object_values")
    realised = values["weight"][
        values["object_id"].isin(rows["case_id"][rows["activity"] == "A_ACTIVATED"])
    ].sum()
    sums = (
        values[["weight", "expected_value", "expected_value_low", "expected_value_high"]].sum()
        / 1e6
    )
    print(
        f"{len(values)} open loans, in millions: {sums.round(2).to_dict()}, realised {realised / 1e6:.2f}"
    )


if __name__ == "__main__":
    customers()
    pools()
    with TemporaryDirectory() as scratch:
        loans(Path(scratch))
