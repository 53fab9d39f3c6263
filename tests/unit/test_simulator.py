from collections.abc import Callable
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner, Result
from hypothesis import given, settings
from hypothesis import strategies as st

from dagster_pipeline.cli.simulate import simulate as command
from python_models.simulator import (
    Edge,
    Noise,
    Workflow,
    demo,
    experiment,
    random_workflow,
    simulate,
)

Run = Callable[[str], Result]

FORK = Workflow(
    [
        Edge("New", "Work", median_hours=10, sigma=0.5),
        Edge("Work", "Done", 3, median_hours=100),
        Edge("Work", "Dropped", 1),
    ]
)
RATES = st.sampled_from([0, 0.2, 1])


def pairs(frame: pd.DataFrame) -> set[tuple[str, str]]:
    return set(frame[["from", "to"]].dropna().itertuples(index=False, name=None))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    status_count=st.integers(2, 40),
    object_count=st.integers(1, 60),
    seed=st.integers(0, 1000),
    days=st.sampled_from([0.01, 20, 365]),
    noise=st.builds(Noise, RATES, RATES, RATES, RATES),
    frozen_share=RATES,
)
def test_any_log_is_ordered_chained_and_agrees_with_its_truth(
    status_count: int, **options: Any
) -> None:
    result = simulate(random_workflow(status_count, seed=options["seed"]), **options)
    log, rows, objects = result.log, result.row_truth, result.object_truth
    assert log["logtime"].is_monotonic_increasing
    assert log["logtime"].max() <= result.as_of
    assert not log.duplicated(["id", "logtime"]).any()
    assert log["from"].equals(log.groupby("id")["to"].shift())
    assert set(log["id"]) == set(objects["id"])
    assert rows["is_substituted"].equals((log["to"] != rows["true_status"]) & ~rows["is_inserted"])
    assert objects["is_open"].equals(~(objects["finished_at"] <= result.as_of))
    assert objects["is_open"].equals(objects["true_status"].isin(result.schema["from"]))


def test_shares_and_waits_match_the_workflow() -> None:
    log = simulate(FORK, object_count=10_000, seed=1, open_share=0).log
    hours = log.groupby("id")["logtime"].diff() / pd.Timedelta(hours=1)
    assert (log["to"] == "Done").sum() == pytest.approx(7_500, rel=0.02)
    assert hours[log["to"] == "Done"].median() == pytest.approx(100, rel=0.04)
    assert np.log(hours[log["to"] == "Work"]).std() == pytest.approx(0.5, rel=0.03)


@pytest.mark.parametrize("share", [0, 0.005, 0.25, 0.9])
def test_the_open_share_is_the_one_asked_for(share: float) -> None:
    objects = simulate(FORK, object_count=2_000, seed=1, open_share=share).object_truth
    assert objects["is_open"].mean() == pytest.approx(share, abs=0.001)


def test_the_open_share_does_not_tie_arrivals_to_waits() -> None:
    objects = simulate(FORK, object_count=10_000, seed=1, open_share=0.25).object_truth
    cycle = objects["finished_at"] - objects["started_at"]
    assert abs(cycle.rank().corr(objects["started_at"].rank())) < 0.03


def test_frozen_objects_stop_before_an_ending() -> None:
    result = simulate(FORK, object_count=5_000, seed=1, frozen_share=0.1, open_share=0)
    frozen = result.object_truth.query("is_frozen")
    assert len(frozen) == pytest.approx(500, rel=0.15)
    assert set(frozen["true_status"]) == {"New", "Work"}
    assert frozen["is_stuck"].all() and frozen["finished_at"].isna().all()


def test_noise_has_its_rates_and_leaves_the_truth_alone() -> None:
    options: dict[str, Any] = {"object_count": 10_000, "seed": 1, "open_share": 0}
    clean, noisy = simulate(FORK, **options), simulate(FORK, noise=Noise(0.2, 0.1, 0.05), **options)
    real = noisy.row_truth.query("not is_inserted")
    assert len(real) == pytest.approx(0.95 * len(clean.log), rel=0.005)
    assert len(noisy.log) - len(real) == pytest.approx(0.1 * len(clean.log), rel=0.05)
    assert real["is_substituted"].mean() == pytest.approx(0.2 * 3 / 4, rel=0.05)
    assert noisy.object_truth.equals(clean.object_truth)


def test_neighbour_substitutions_stay_one_edge_from_the_truth() -> None:
    result = simulate(FORK, object_count=200, seed=1, noise=Noise(1, neighbour_share=1))
    swaps = set(zip(result.row_truth["true_status"], result.log["to"], strict=True))
    assert swaps == pairs(result.schema) | {pair[::-1] for pair in pairs(result.schema)}


def test_owners_change_at_some_steps_and_weights_never() -> None:
    log = simulate(FORK, object_count=3_000, seed=1, actor_count=4).log
    is_handoff = (log["actor"] != log.groupby("id")["actor"].shift())[log["from"].notna()]
    assert is_handoff.mean() == pytest.approx(0.3, abs=0.02)
    assert log.groupby("id")["weight"].nunique().max() == 1


@pytest.mark.parametrize("status_count", [2, 3, 12, 25, 300])
def test_random_workflows_use_every_status_on_short_paths(status_count: int) -> None:
    workflow = random_workflow(status_count, seed=1)
    result = simulate(workflow, object_count=3_000, seed=1, open_share=0)
    assert result.log["to"].nunique() == status_count
    assert len(result.log) / 3_000 < 20
    assert pairs(result.log) <= pairs(result.schema)
    assert 1 <= len(workflow.terminal_statuses) <= 3
    assert all(edge.from_status != edge.to_status for edge in workflow.edges)
    if status_count > 2:
        assert any(0.02 <= edge.share <= 0.04 for edge in workflow.edges)
        assert any(edge.to_status < edge.from_status for edge in workflow.edges)


def test_a_row_without_from_declares_a_start() -> None:
    frame = pd.DataFrame({"from": [None, None, 1, 2], "to": [1, 2, 2, 3], "share": [3, 1, None, 1]})
    assert Workflow.from_frame(frame).starts == {"1": 3, "2": 1}


def test_the_experiments_have_their_edges() -> None:
    chaotic, schema, noisy = map(experiment, ["chaotic", "schema", "noisy"])
    assert len(pairs(chaotic.log)) == len(chaotic.schema) == 25
    assert set(schema.log.groupby("id")["to"].sum()) == {"123", "1245"}
    assert noisy.row_truth["true_status"].equals(schema.log["to"])
    assert noisy.row_truth["is_substituted"].mean() == pytest.approx(0.04, abs=0.01)
    assert not chaotic.log.duplicated(["id", "logtime"]).any()
    assert schema.log["weight"].agg(["mean", "std"]).tolist() == pytest.approx([10, 2], abs=0.2)


def test_the_demo_has_a_bottleneck_a_backlog_and_faster_express_orders() -> None:
    result = demo(end=datetime(2025, 6, 1, 2, tzinfo=timezone(timedelta(hours=2))))
    log = result.log.assign(wait=result.log.groupby("id")["logtime"].diff())
    waits = log.groupby("priority")["wait"].median()
    assert result.as_of == datetime(2025, 6, 1)
    assert log.groupby("from")["wait"].sum().idxmax() == "Backordered"
    assert waits["Express"] < waits["Standard"] < waits["Economy"]
    assert 200 < result.object_truth["is_open"].sum() < 400
    assert (result.object_truth["started_at"].dt.day_of_week >= 5).mean() < 0.15


@pytest.fixture
def run(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Run:
    monkeypatch.chdir(tmp_path)
    return lambda arguments: CliRunner().invoke(command, arguments)


@pytest.mark.parametrize("name", ["log.csv", "log.csv.gz", "log.parquet"])
def test_the_same_arguments_write_the_same_bytes(run: Run, name: str) -> None:
    for folder in "ab":
        assert run(f"random --objects 50 --actors 3 --out {folder}/{name}").exit_code == 0
    assert Path("a", name).read_bytes() == Path("b", name).read_bytes()
    assert {path.name for path in Path("a").iterdir()} == {name, "log_schema.csv"}
    read = pd.read_parquet if name.endswith("parquet") else pd.read_csv
    assert read(Path("a", name))["from"].isna().sum() == 50


def test_files_are_overwritten_only_by_force_and_the_workflow_never(run: Run) -> None:
    assert run("").exit_code == 0
    assert "--force" in run("").output
    assert run("--force --objects 5").exit_code == 0
    assert "being read" in run("demo_schema.csv --out demo.csv --force").output


def test_declared_statuses_stay_text(run: Run) -> None:
    Path("flow.csv").write_text('from,to\n007,NA\nNA,"a, b"\n')
    assert run("flow.csv").exit_code == 0
    assert Path("simulated_schema.csv").read_text() == Path("flow.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "workflow", "message"),
    [
        ("noisy --skip 0.1", "", "--skip does not apply"),
        ("nosy", "", "no log or file 'nosy'"),
        ("--out log.xlsx", "", ".parquet"),
        ("--out flow.csv/log.csv", "", "Cannot write"),
        ("--days -1", "", "days is -1"),
        ("random --skip nan", "", "skip is nan"),
        ("random --days 1 --open-share 0.1", "", "change days"),
        ("flow.csv", "", "Cannot read"),
        ("flow.csv", "from,to\nA,B,C", "Cannot read"),
        ("flow.csv", "a,b\nA,B", "columns ['a', 'b']"),
        ("flow.csv", "from,to", "no edges"),
        ("flow.csv", "from,to\nA,", "lacks a status"),
        ("flow.csv", "from,to\nA,B\nA,B", "given 2 times"),
        ("flow.csv", "from,to\nA,B\nB,A", "No ending can be reached from 'A'"),
        ("flow.csv", "from,to\n,A\nA,C\nB,C", "No start status leads to 'B'"),
        ("flow.csv", "from,to,share\nA,B,-1", "is -1"),
        ("flow.csv", "from,to,share\nA,B,half", "share is 'half'"),
        ("flow.csv", "from,to,share\nA,A,1\nA,B,1e-9", "steps on average"),
    ],
)
def test_bad_input_exits_2_with_its_cause(
    run: Run, arguments: str, workflow: str, message: str
) -> None:
    Path("flow.csv").write_text(workflow)
    result = run(arguments)
    assert result.exit_code == 2
    assert message in result.output
    assert list(Path().iterdir()) == [Path("flow.csv")]
