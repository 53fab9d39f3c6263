"""Stays come from two models, which must agree on any object that both can read."""

import numpy as np
import pandas as pd
import pytest

from tests.support.models import build_all, built


@pytest.mark.parametrize("seed", range(3))
def test_events_of_a_regular_object_are_the_stays_that_sorting_them_again_gives(tmp_path, seed):
    rng, count = np.random.default_rng(seed), 900
    log = pd.DataFrame(
        {
            "id": rng.integers(300, size=count),
            "to": rng.choice(list("ABCDEF"), count),
            "logtime": pd.Timestamp(2024, 1, 1)
            + pd.to_timedelta(rng.integers(60, size=count), "D"),
            "weight": rng.choice([1, 2, None], count),
            "actor": rng.choice(["desk", "field", None], count),
        }
    )
    log.to_csv(tmp_path / "log.csv", index=False)
    flags = {"shape": "events", "actor": "actor"}
    with built(tmp_path, tmp_path / "log.csv", ["int_keyed_stays"], **flags) as results:
        stays = results.rows("from int_keyed_stays order by all")
        assert 0 < results.value("select count(*) from int_irregular_stays") < len(stays)
        results.rows(
            "create or replace table results.main.int_irregular_objects as "
            "select distinct object_key from int_keyed_events"
        )
        build_all(results.engine, results.settings, ["model.statusflow.int_irregular_stays"])
        assert results.rows("from int_irregular_stays order by all") == stays
