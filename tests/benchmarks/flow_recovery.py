"""How well the true flow is recovered, beside pm4py's miners and the threshold rules.

Run: python -m tests.benchmarks.flow_recovery
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd
import pm4py
from pm4py.algo.discovery.heuristics import algorithm as heuristics
from pm4py.algo.filtering.dfg import dfg_filtering

from python_models.flow.discovery import discover_flow
from python_models.flow.pairs import count_pairs
from python_models.flow.suspects import suspect_steps
from python_models.flow.thresholds import threshold_scores
from python_models.simulator import Noise, Workflow, experiment, random_workflow, simulate
from tests.support.harness import REAL_LOGS, run, run_real
from tests.support.scenarios import STEADY, as_processes, drifting_log

NOISES = {"clean": Noise()} | {
    f"{kind} {rate:.0%}": Noise(**{kind: rate})
    for kind in ("substitution", "insertion", "skip")
    for rate in (0.05, 0.1, 0.2)
}
NOISES["mixed 20%"] = Noise(0.07, 0.07, 0.06)
NEAR = {f"neighbours {rate:.0%}": Noise(rate, neighbour_share=0.7) for rate in (0.05, 0.1)}


def pairs_of(simulation):
    return count_pairs(simulation.log["id"], simulation.log["to"])


def true_edges(simulation):
    return set(simulation.schema.itertuples(index=False, name=None))


def f1(kept, true):
    return 2 * len(kept & true) / (len(kept) + len(true))


def rivals(pairs):
    """The edges that each other method keeps, repeats collapsed."""
    pairs = pairs[pairs["from_status"] != pairs["to_status"]]
    counts = pairs.set_index(["from_status", "to_status"])["pair_count"].to_dict()
    dfg = {edge: count for edge, count in counts.items() if all(edge)}
    starts = {b: count for (a, b), count in counts.items() if not a}
    ends = {a: count for (a, b), count in counts.items() if not b}
    visits = pairs[pairs["to_status"] != ""].groupby("to_status")["pair_count"].sum().to_dict()
    net = heuristics.apply_heu_dfg(dfg, list(visits), visits, starts, ends)
    kept = {
        "pm4py heuristics": {
            (name, target.node_name)
            for name, node in net.nodes.items()
            for target in node.output_connections
        }
    }
    for level in (0.05, 0.1, 0.2):
        cleaned = dfg_filtering.clean_dfg_based_on_noise_thresh(dfg, list(visits), level)
        kept[f"pm4py noise {level}"] = set(cleaned)
    for level in (0.1, 0.2, 0.5):
        top = dfg_filtering.filter_dfg_on_paths_percentage(dfg, starts, ends, visits, level)
        kept[f"pm4py paths {level}"] = set(top[0])
    edges = pd.DataFrame([(*edge, n) for edge, n in dfg.items()])
    edges.columns = ["from_status", "to_status", "transition_count"]
    base = edges["from_status"].map(visits)
    edges = edges.assign(process="p", total_count=base, outflow_count=base, inflow_count=base)
    scores = threshold_scores(edges.assign(visit_count=base)).query(
        "method == 'visits' and is_kept"
    )
    return kept | {"visits": set(zip(scores["from_status"], scores["to_status"], strict=True))}


def noisy_experiment():
    for rate in (0.05, 0.2):
        exact, hits, flagged, wrong = 0, 0, 0, 0
        for seed in range(1000, 1100):
            simulation = experiment("noisy", seed=seed, substitution=rate)
            flow = discover_flow(pairs_of(simulation), keep_repeats=True)
            exact += flow.real_edges() == true_edges(simulation)
            log = simulation.log.assign(is_wrong=simulation.row_truth["is_substituted"])
            log = log.sort_values("id", kind="stable")
            firsts = np.flatnonzero(~log["id"].duplicated())
            paths = np.split(flow.statuses.get_indexer(log["to"]), firsts[1:])
            suspects = suspect_steps(flow, paths, keep_repeats=True)
            hits += (
                log["is_wrong"].to_numpy()[firsts[suspects["path"]] + suspects["step"] - 1].sum()
            )
            flagged, wrong = flagged + len(suspects), wrong + log["is_wrong"].sum()
        print(
            f"noisy experiment at {rate:.0%}: exactly the 4 edges in {exact} of 100 seeds; "
            f"suspect rows {hits / flagged:.1%} precision, {hits / wrong:.1%} recall"
        )


def random_workflows():
    scores, verdicts = [], []
    for name, noise in (NOISES | NEAR).items():
        for seed in range(24):
            workflow = random_workflow(10 + 5 * (seed % 4), seed=seed)
            simulation = simulate(
                workflow, object_count=5000, seed=seed, noise=noise, open_share=0.25
            )
            pairs, true = pairs_of(simulation), true_edges(simulation)
            flow = discover_flow(pairs)
            kept = {"noise_aware": flow.real_edges()} | rivals(pairs)
            scores.append(
                {"noise": name} | {method: f1(edges, true) for method, edges in kept.items()}
            )
            if name not in NOISES:
                continue  # Calibration is measured on even errors only.
            for a, b in np.argwhere(flow.observed[:-1, :-1]):
                if a != b:
                    edge = flow.statuses[a], flow.statuses[b]
                    verdicts.append((flow.fit.probability[a, b], edge in true))
    table = pd.DataFrame(scores).groupby("noise", sort=False).mean()
    table.loc["mean, even errors"] = table.loc[list(NOISES)].mean()
    print(f"mean F1 (pm4py {pm4py.__version__})", table.round(3).to_string(), sep="\n")
    verdicts = pd.DataFrame(verdicts, columns=["given", "real"])
    band = pd.cut(verdicts["given"], [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1], include_lowest=True)
    print("calibration", verdicts.groupby(band).agg(["mean", "size"]).round(3), sep="\n")


def real_logs(folder):
    for name in REAL_LOGS:
        events = run_real(folder / name, name).frame(
            "select object_id, status, is_repeat from fct_events order by object_id, event_number"
        )
        for rows, label in ((events[~events["is_repeat"]], "stays"), (events, "source rows")):
            before = count_pairs(rows["object_id"], rows["status"])
            before = before.query("'' != from_status != to_status != ''")
            counts = before.set_index(["from_status", "to_status"])["pair_count"]
            busy, kept_share, invented = set(counts.index[counts >= 30]), [], []
            for rng in map(np.random.default_rng, range(100, 110)):
                drawn = rng.choice(rows["status"].unique(), len(rows))
                statuses = rows["status"].mask(rng.random(len(rows)) < 0.05, drawn)
                kept = discover_flow(count_pairs(rows["object_id"], statuses)).real_edges()
                kept_share.append(len(kept & busy) / len(busy))
                invented.append(len(kept - set(counts.index)))
            print(
                f"{name}, 5% of {label} replaced, 10 seeds: {np.mean(kept_share):.1%} of {len(busy)} "
                f"busy edges kept, {np.mean(invented):.1f} invented (most {max(invented)})"
            )


def drift(folder):
    logs = {f"planted {seed}": drifting_log(seed) for seed in range(20)}
    for seed in range(20):
        workflow = random_workflow(12, seed=seed) if seed % 2 else Workflow(STEADY)
        options = {"frozen_share": 0.02, "noise": Noise(0.01), "is_seasonal": True}
        logs[f"steady {seed}"] = simulate(workflow, object_count=4000, seed=seed, **options).log
    results = run(folder / "drift", as_processes(logs), process="process")
    print(
        results.frame("""
            select
                case when process like 'planted%' and (from_status, measure) in (
                    ('Work', 'median_seconds'), ('Review', 'share')
                ) then 'changed' else 'unchanged' end as truth,
                count(*) as compared, count_if(is_drift) as flagged
            from rpt_edge_drift group by 1
        """)
    )


def speed():
    for count, objects in ((25, 5000), (200, 50_000)):
        workflow = random_workflow(count, seed=0)
        pairs = pairs_of(
            simulate(workflow, object_count=objects, seed=0, noise=Noise(0.04, 0.03, 0.03))
        )
        began = perf_counter()
        discover_flow(pairs)
        print(f"{count} statuses: {perf_counter() - began:.2f} s")


if __name__ == "__main__":
    noisy_experiment()
    random_workflows()
    with TemporaryDirectory() as scratch:
        real_logs(Path(scratch))
        drift(Path(scratch))
    speed()
