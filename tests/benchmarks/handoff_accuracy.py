"""The p1 model on simulations and on BPI 2013's teams, and signatures at scale.

Run: python -m tests.benchmarks.handoff_accuracy
"""

import resource
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd

from dagster_pipeline.engines.opening import open_engine
from python_models.handoffs.network import network_of
from python_models.handoffs.p1 import fit_p1, fit_p1_imputed
from tests.benchmarks.sequence_accuracy import auc
from tests.support.harness import PUBLIC_DATA, run
from tests.support.models import build_all
from tests.support.scenarios import p1_network

VARIANTS = {
    "plain": {},
    "3 weight bins": {"trials": 3},
    "differential": {"differential": True},
    "covariates": {"has_covariates": True},
    "hidden, summed out": {"hidden_share": 0.25},
    "hidden, imputed": {"hidden_share": 0.25},
}


def simulations():
    for name, variant in VARIANTS.items():
        shared, actors, bias = [], [], []
        for seed in range(40):
            network, truth = p1_network(seed, **variant)
            if "imputed" in name:
                fit = fit_p1_imputed(network, np.random.default_rng(0))
            else:
                fit = fit_p1(network)
            is_covered = np.abs(fit.values - truth) < 1.645 * fit.errors
            shared.append(is_covered[: len(network.effects)])
            actors.append(is_covered[len(network.effects) :])
            bias.append(fit.effect("reciprocity")[0] - 1.5)
        print(
            f"{name}: 90% intervals cover {np.mean(shared):.0%} of effects, {np.mean(actors):.0%} of actor terms; reciprocity bias {np.mean(bias):+.2f}"
        )


def teams(results):
    edges = results.frame("from rpt_handoff_edges where handoff_count > 0")
    actors, network = network_of(edges)
    began = perf_counter()
    fit_p1(network)
    print(f"all {len(actors)} teams: {perf_counter() - began:.1f} s")
    seconds, sizes = [], []
    for _, members in results.frame("from fct_actor_communities").groupby("actor"):
        _, community = network_of(edges, pd.Index(members["member"]))
        began = perf_counter()
        fit_p1(community)
        seconds.append(perf_counter() - began)
        sizes.append(len(members))
    print(f"median community: {np.median(sizes):.0f} teams, {1000 * np.median(seconds):.0f} ms")
    busiest = results.frame(
        "select actor from rpt_actors order by out_count + in_count desc, actor limit 150"
    )["actor"]
    _, whole = network_of(edges, pd.Index(busiest))
    scores = []
    for seed in range(10):
        is_seen = np.random.default_rng(seed).permutation(150) >= 30
        ties = whole.ties * is_seen[:, None]
        inward = ties.sum(axis=0)
        is_tested = ~is_seen[:, None] & ~np.eye(150, dtype=bool)
        guesses = {
            "p1": fit_p1(replace(whole, ties=ties, is_seen=is_seen)).chances()[1],
            "reverse edge, then degree": 1000 * ties.T + inward,
            "degree product": np.outer(inward, inward),
        }
        scores.append(
            {
                name: auc(guess[is_tested], whole.ties[is_tested] > 0)
                for name, guess in guesses.items()
            }
        )
    print("AUC for hidden rows:", pd.DataFrame(scores).mean().round(3).to_dict())


def signatures(results):
    """The two dbt models from hand-offs to signatures, on generated hand-offs."""
    with open_engine(results.settings, is_fresh=False) as engine:
        engine.query("""
            set memory_limit = '875MB';
            create or replace table results.main.int_owners as
            select range as owner_id, 'default' as process, 'actor ' || range as actor
            from range(1000000);
            create or replace table results.main.int_handoffs as
            select range % 1000000 as sender_id,
                cast(1e6 * pow(hash(range) % 1000003 / 1000003, 2) as int) as receiver_id,
                timestamp '2012-01-01' + to_seconds(range) as handed_at, range % 999 * 1e0 as wait_seconds,
                null::double as detour_seconds
            from range(10000000)
        """)
        began = perf_counter()
        models = ["model.statusflow.int_handoff_pairs", "model.statusflow.int_actor_signatures"]
        build_all(engine, results.settings, models)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        print(
            f"signatures of 1M actors from 10M hand-offs: {perf_counter() - began:.0f} s, peak {peak:.2f} GB"
        )


if __name__ == "__main__":
    simulations()
    with TemporaryDirectory() as scratch:
        flags = {
            "id": "sr_number",
            "status": "sub_status",
            "time": "changed_at",
            "actor": "team",
            "only": "handoffs",
        }
        bpi = run(Path(scratch), PUBLIC_DATA / "logs" / "bpi2013_incidents.csv.gz", **flags)
        teams(bpi)
        signatures(bpi)
