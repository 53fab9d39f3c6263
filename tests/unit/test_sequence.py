import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from python_models.flow.absorption import absorption
from python_models.sequence.markov import MarkovModel, count_ngrams
from python_models.sequence.selection import choose
from python_models.sequence.volumes import volume_tables
from tests.support.scenarios import seasonal_entries, sequences_of_order


def split(sequences, **columns):
    cut = int(0.8 * len(sequences))
    parts = (
        count_ngrams(sequences[:cut], 3).assign(is_later=False),
        count_ngrams(sequences[cut:], 3).assign(is_later=True),
    )
    return pd.concat(parts).assign(**columns)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_true_order_is_chosen(order):
    assert choose(split(sequences_of_order(order, seed=0)))[0].order == order


def test_context_and_decay_are_used_only_where_they_help():
    one, other = (sequences_of_order(1, seed) for seed in (1, 2))
    mixed = pd.concat([split(one, kind=0, age=0), split(other, kind=1, age=0)])
    assert choose(mixed, ["kind"], may_decay=True)[0].context == "kind"
    alike = pd.concat([split(one[:1500], kind=0, age=0), split(one[1500:], kind=1, age=0.9)])
    choice = choose(alike, ["kind"], may_decay=True)[0]
    assert (choice.context, choice.half_life) == (None, np.inf)
    changed = pd.concat([split(one, age=0.9, is_later=False), split(other, age=0)])
    assert choose(changed, may_decay=True)[0].half_life < 1


def test_back_off_follows_its_formula():
    model = MarkovModel.fit(["ab", "ab", "ac"], 1, strength=2)
    unigram = (2 + 2 / 4) / (6 + 2)
    assert model.suggest("a", 1) == [("b", pytest.approx((2 + 2 * unigram) / (3 + 2)))]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.lists(st.text("abc", min_size=1), min_size=1, max_size=5),
    st.text("abcxy", min_size=1, max_size=8),
    st.integers(0, 3),
)
def test_nothing_unseen_is_impossible(sequences, other, order):
    model = MarkovModel.fit(sequences, order)
    assert -np.inf < model.log_probability(other) < 0
    assert model.distributions(count_ngrams([other], order)).sum(axis=1) == pytest.approx(1)


def test_absorption_survives_a_closed_loop():
    moves = np.array([[0, 1, 0, 0, 0], [1, 0, 1, 0, 0], [0] * 5, [0, 0, 0, 0, 1], [0, 0, 0, 1, 0]])
    chances = absorption(moves * 1.0, np.arange(5) == 2)
    assert chances[:, 2] == pytest.approx([1, 1, 1, 0, 0])


@pytest.mark.parametrize(("rate", "grain", "cycle"), [(2, "day", "week"), (40, "hour", "day")])
def test_outage_and_spike_are_flagged_and_little_else(rate, grain, cycle):
    entries = seasonal_entries(rate, seed=0)
    entries["2024-05-07":"2024-05-07"] = 0
    entries["2024-06-05":"2024-06-05"] *= 4
    last = pd.Timestamp("2024-06-30 12:30")
    periods, network = volume_tables(entries[entries > 0], entries.index[0], last)
    assert set(periods["grain"]) == {grain, cycle}
    anomalies = periods[periods["is_anomaly"] & ~periods["is_whole_cycle"]]
    flagged = anomalies["local_start_at"].dt.strftime("%m-%d")
    assert {"05-07", "06-05"} <= set(flagged) and (~flagged.isin(["05-07", "06-05"])).sum() <= 2
    assert periods["local_start_at"].max() + pd.Timedelta(1, grain) <= last
    assert network.groupby("slot")["probability"].sum().to_numpy() == pytest.approx(1)
