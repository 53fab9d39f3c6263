"""The chaotic, schema and noisy experiments, as three processes of one newest-first log."""

import pandas as pd
import pytest

from python_models.simulator import experiment
from tests.support.harness import run

TRUE_EDGES = {("1", "2"), ("2", "3"), ("2", "4"), ("4", "5")}
TIED = pd.DataFrame(
    {"process": "tied", "id": "a", "to": ["B", "C", "A"], "logtime": pd.Timestamp("2020-01-01")}
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiments")
    logs = [
        experiment(name, seed=1).log.assign(process=name) for name in ("chaotic", "schema", "noisy")
    ]
    experiment("schema").schema.to_csv(folder / "schema.csv", index=False)
    log = pd.concat([*logs, TIED]).iloc[::-1]
    return run(folder, log, process="process", repeats="keep", schema=folder / "schema.csv")


def kept(results, process, method):
    return set(
        results.rows(
            "select from_status, to_status from rpt_edge_scores "
            "where process = ? and method = ? and is_kept",
            process,
            method,
        )
    )


def shares(results, process):
    query = "select from_status, to_status, transition_count / outflow_count from fct_edges"
    return {(a, b): x for a, b, x in results.rows(f"{query} where process = ?", process)}


def test_chaotic_log_is_a_complete_graph_with_even_shares(results):
    assert list(shares(results, "chaotic").values()) == pytest.approx([0.2] * 25, abs=0.05)


def test_schema_log_has_its_four_edges_and_shares(results):
    expected = {("1", "2"): 1, ("2", "3"): 0.5, ("2", "4"): 0.5, ("4", "5"): 1}
    assert shares(results, "schema") == pytest.approx(expected, abs=0.05)


def test_outflow_keeps_noise_that_leaves_terminal_statuses(results):
    noise = kept(results, "noisy", "outflow") - TRUE_EDGES
    assert {start for start, _ in noise} == {"3", "5"}


@pytest.mark.parametrize("process", ["schema", "noisy"])
def test_inflow_loses_the_edge_from_the_start(results, process):
    assert ("1", "2") not in kept(results, process, "inflow")
    assert results.rows(
        "select probability, result from rpt_edge_scores "
        "where process = ? and method = 'inflow' and from_status = '1' and to_status = '2'",
        process,
    ) == [(None, "False-Neg")]


@pytest.mark.parametrize("method", ["total", "visits", "noise_aware"])
def test_the_other_methods_recover_the_noisy_schema(results, method):
    assert kept(results, "noisy", method) == TRUE_EDGES


def test_verdicts_follow_the_declared_schema(results):
    for start, end, is_kept, result in results.rows(
        "select from_status, to_status, is_kept, result from rpt_edge_scores"
    ):
        agrees = is_kept == ((start, end) in TRUE_EDGES)
        assert result == f"{agrees}-{'Pos' if is_kept else 'Neg'}"


def test_each_posterior_sums_to_one(results):
    sums = results.frame(
        "select sum(posterior) as mass, count(*) as size from rpt_edge_posteriors "
        "group by process, from_status, to_status, method"
    )
    assert set(sums["size"]) == {500}
    assert sums["mass"].to_numpy() == pytest.approx(1)


def test_ties_of_a_newest_first_file_are_read_backwards(results):
    assert results.value("select path from fct_variants where process = 'tied'") == "B > C > A"


def test_noise_aware_takes_a_complete_graph_for_real(results):
    assert len(kept(results, "chaotic", "noise_aware")) == 25


def test_methods_are_scored_against_the_schema(results):
    scores = results.frame("select * from rpt_method_scores where process = 'noisy'")
    scores = scores.set_index("method")
    assert scores.loc["noise_aware", "f1"] == 1
    assert scores.loc["inflow", "edge_recall"] == 0.75
    assert scores.loc["outflow", "edge_precision"] < 0.6


def test_violations_and_unseen_edges_are_listed(results):
    assert results.rows(
        "select from_status, to_status from rpt_schema_violations where process = 'tied' order by step"
    ) == [("B", "C"), ("C", "A")]
    assert results.rows("select distinct process from fct_unseen_edges") == [("tied",)]


def test_suspect_events_are_the_substituted_rows(results):
    simulation = experiment("noisy", seed=1)
    log = simulation.log.assign(step=simulation.log.groupby("id").cumcount() + 1)
    wrong = log.assign(truth=simulation.row_truth["true_status"]).query("to != truth")
    wrong = set(zip(wrong["id"], wrong["step"], wrong["truth"], strict=True))
    flagged = set(
        results.rows(
            "select object_id, step, suggested_status from rpt_suspect_events where process = 'noisy'"
        )
    )
    assert len(wrong & flagged) >= max(0.95 * len(flagged), 0.9 * len(wrong))
