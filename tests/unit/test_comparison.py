"""Which differences between two groups of objects are marked."""

from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from python_models.flow import comparison
from python_models.flow.comparison import compare_edges
from python_models.simulator import Workflow, simulate
from tests.support.compared_stays import compared_stays
from tests.support.scenarios import STEADY

MARKS = ["is_share_different", "is_wait_different"]


def stays_of(edges, seed, days=365):
    simulation = simulate(Workflow(edges), object_count=1500, seed=seed, days=days)
    return compared_stays(simulation.log, simulation.as_of)


def marked(edges):
    return {
        (row.from_status, row.to_status, mark)
        for row in edges.itertuples()
        for mark in MARKS
        if getattr(row, mark)
    }


def table(rows):
    stays = pd.DataFrame(rows, columns=["next_status", "seconds", "stay_count"])
    return stays.assign(status="A", objects_per_visit=1.0).astype({"seconds": float})


def test_a_slower_status_and_a_changed_share_are_marked_and_nothing_else():
    changed = [*STEADY[:2], replace(STEADY[2], median_hours=130)]
    changed += [replace(STEADY[3], share=0.7), replace(STEADY[4], share=0.3)]
    assert marked(compare_edges(stays_of(changed, 0), stays_of(STEADY, 1))) == {
        ("Work", "Review", "is_wait_different"),
        ("Review", "Done", "is_share_different"),
        ("Review", "Work", "is_share_different"),
    }


def test_young_objects_are_not_marked_for_having_had_less_time():
    young, old = stays_of(STEADY, 0, days=10), stays_of(STEADY, 1)
    assert not marked(compare_edges(young, old))
    completed = [stays.dropna(subset="next_status") for stays in (young, old)]
    assert ("Work", "Review", "is_wait_different") in marked(compare_edges(*completed))


def test_one_objects_many_visits_are_not_much_evidence():
    usual, looping = table([("B", 10, 500), ("C", 10, 500)]), table([("B", 99, 200)])
    assert marked(compare_edges(looping, usual))
    assert not marked(compare_edges(looping.assign(objects_per_visit=1 / 200), usual))


def test_seconds_are_no_news_where_waits_take_days():
    def side(seconds):
        return pd.concat(
            [table([("B", seconds, 900)]), table([("B", 9e5, 900)]).assign(status="Z")]
        )

    assert not marked(compare_edges(side(2), side(3)))
    assert marked(compare_edges(side(2000), side(3000)))


def test_without_open_stays_the_test_of_waits_is_mann_and_whitneys():
    waits = [[3, 9, 14, 20, 31, 40, 52], [1, 2, 4, 8, 10, 15]]
    sides = [table([("B", wait, 1) for wait in side]) for side in waits]
    moves = [comparison._weighed_moves(side.assign(exit_code=0))[0] for side in sides]
    wanted = stats.mannwhitneyu(*waits, use_continuity=False, method="asymptotic").pvalue
    assert comparison._wait_p_value(*moves) == pytest.approx(wanted)
    edges = compare_edges(*sides)
    assert edges[["wait_a", "wait_b"]].to_numpy().tolist() == [[20, 6]]


ROWS = st.lists(
    st.tuples(
        st.sampled_from(["B", "C", None]), st.none() | st.integers(0, 5), st.integers(1, 300)
    ),
    min_size=1,
    max_size=8,
)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(ROWS, ROWS)
def test_the_order_of_the_sides_does_not_matter_and_a_group_is_like_itself(rows_a, rows_b):
    one, other = table(rows_a), table(rows_b)
    assert marked(compare_edges(one, other)) == marked(compare_edges(other, one))
    assert not marked(compare_edges(one, one))
