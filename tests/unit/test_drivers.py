"""The drivers' statistics, against lifelines and on tables of any size."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lifelines import KaplanMeierFitter
from lifelines.utils import restricted_mean_survival_time

from python_models.drivers.censoring import completed, with_the_undecided
from python_models.drivers.factors import factors_of
from python_models.drivers.tables import driver_tables


def holdings(rng, count, *, level_count=3, open_share=0.3, seconds=(0, 60, 3600, 86400)):
    """Objects of three steps, as int_driver_holdings has them."""
    by_object = pd.DataFrame(
        {
            "object_key": np.arange(count),
            "attributes": [
                json.dumps({"kind": str(n)}) for n in rng.integers(level_count, size=count)
            ],
            "weight": rng.choice([1.0, 5.0, np.nan], count),
            "ending_status": np.where(
                rng.random(count) < open_share, None, rng.choice(["X", "Y"], count)
            ),
            "cycle_seconds": rng.choice(seconds, count).astype(float),
        }
    )
    rows = by_object.merge(pd.DataFrame({"step": [1, 2, 3]}), how="cross")
    is_open = rows["ending_status"].isna()
    return rows.assign(
        part=rows["step"],
        status=rng.choice(list("ABC"), len(rows)),
        is_ending=(rows["step"] == 3) & ~is_open,
        is_success=(rows["step"] == 3) & (rows["ending_status"] == "X"),
        actor=rng.choice(["desk", "Desk", "field", None], len(rows)),
        predictors=None,
        start_period="2024-01",
        is_timed=True,
        seconds=rng.choice(seconds, len(rows)).astype(float),
        is_censored=(rows["step"] == 3) & is_open,
        is_current=(rows["step"] == 3) & is_open,
        age_seconds=60.0 * rows["step"],
        followed_seconds=1e6,
        stuck_probability=is_open * rng.choice([0, 0.5, 1]),
    )


@pytest.mark.filterwarnings("error")
@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 1000),
    count=st.sampled_from([1, 12, 40, 150]),
    level_count=st.sampled_from([1, 2, 5, 60]),
    open_share=st.sampled_from([0, 0.3, 1]),
    seconds=st.sampled_from([(0,), (60,), (0, 0, 0, 1e9), (1, 60, 3600)]),
)
def test_any_table_gives_finite_ratios_within_their_bounds(
    seed, count, level_count, open_share, seconds
):
    rows = holdings(
        np.random.default_rng(seed),
        count,
        level_count=level_count,
        open_share=open_share,
        seconds=seconds,
    )
    tables = driver_tables(rows, object_count=count, scores=(), actor=None)
    drivers = tables["drivers"]
    if drivers.empty:
        assert count < 150 or len(set(seconds)) == 1
    else:
        assert drivers.eval("0 <= ratio_low <= ratio <= ratio_high < inf").all()
        assert (drivers["excess_seconds"].isna() != drivers["excess_count"].isna()).all()
        assert not drivers.duplicated(["measure", "status", "factor", "level"]).any()


def test_both_ways_of_allowing_for_open_objects_give_the_kaplan_meier_mean():
    rng = np.random.default_rng(0)
    true, seen_for = rng.lognormal(0, 1, 500).round(1), rng.uniform(0, 60, 500).round(1)
    true, is_open = np.minimum(true, seen_for), true > seen_for
    true[0], is_open[0] = 70, False
    assert is_open.sum() > 10
    mean = restricted_mean_survival_time(KaplanMeierFitter().fit(true, ~is_open), t=70)
    assert completed(true, is_open, np.ones(500))[0].mean() == pytest.approx(mean, rel=1e-3)
    ones = np.ones(500)
    weights = with_the_undecided(true[~is_open], ones[~is_open], true[is_open], ones[is_open])
    assert np.average(true[~is_open], weights=weights) == pytest.approx(mean, rel=1e-3)


@pytest.mark.parametrize(
    ("draw", "names"),
    [
        (lambda rng: rng.uniform(0, 99), ["kind band"]),
        (lambda rng: rng.integers(18, 70), ["kind band", "kind"]),
        (lambda rng: rng.integers(40) if rng.random() < 0.1 else 7 * rng.integers(6), ["kind"]),
        (lambda rng: f"text {rng.random()}", []),
    ],
    ids=["amounts", "ages", "codes", "descriptions"],
)
def test_numbers_are_banded_unless_they_are_codes(draw, names):
    rng = np.random.default_rng(0)
    rows = holdings(rng, 2000).drop_duplicates("object_key")
    rows["attributes"] = [json.dumps({"kind": str(draw(rng))}) for _ in range(len(rows))]
    assert [factor.name for factor in factors_of(rows, scores=()) if factor.column] == names
