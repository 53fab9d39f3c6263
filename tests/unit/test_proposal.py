"""The settings file that `init` proposes."""

import pandas as pd
import pytest
import yaml

from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.proposal import propose
from dagster_pipeline.sources.reading import open_and_detect
from tests.support.harness import PUBLIC_DATA, REAL_LOGS, REPOSITORY


def proposed(source, folder):
    """The settings of a run on the file that `init` proposes."""
    (folder / "statusflow.yml").write_text(propose(load_settings(flags={"source": source}), folder))
    return open_and_detect(load_settings(folder / "statusflow.yml")).plan.completed_settings


@pytest.mark.parametrize("shape", ["intervals", "snapshots", "current"])
def test_init_proposes_the_shape(tmp_path, shape):
    assert proposed(REPOSITORY / "data" / f"tickets_{shape}.csv", tmp_path).shape == shape


@pytest.mark.public_data
@pytest.mark.parametrize("name", REAL_LOGS)
def test_init_proposes_the_columns_of_real_logs(tmp_path, name):
    settings = proposed(PUBLIC_DATA / "logs" / f"{name}.csv.gz", tmp_path)
    assert settings.model_dump(include=set(REAL_LOGS[name])) == REAL_LOGS[name]
    assert settings.shape == "events"


def test_init_quotes_what_yaml_would_misread(tmp_path):
    pd.DataFrame({"a: #1": [1, 1, 2], "yes": ["x", "y", "x"], "[t]": "2024-01-01"}).to_csv(
        tmp_path / "log.csv", index=False
    )
    text = propose(load_settings(flags={"source": tmp_path / "log.csv"}), tmp_path)
    assert yaml.safe_load(text) | {"shape": None} == {
        "source": "log.csv",
        "shape": None,
        "id": "a: #1",
        "status": "yes",
        "time": "[t]",
    }


def test_init_leaves_a_purchase_table_without_a_status(tmp_path):
    (tmp_path / "log.csv").write_text("buyer,day,amount\n1,2024-01-01,5\n1,2024-01-02,6\n")
    text = propose(
        load_settings(flags={"source": tmp_path / "log.csv", "customer": "buyer"}), tmp_path
    )
    assert set(yaml.safe_load(text)) == {"source", "shape", "time", "customer"}


def test_init_marks_its_guesses_and_proposes_what_stands_for_no_value(tmp_path):
    (tmp_path / "log.csv").write_text(
        "id,status,sent,filed,owner,team\n"
        "1,A,2024-01-01,2024-01-05,?,?\n1,B,2024-01-02,2024-01-03,x,y\n"
    )
    text = propose(load_settings(flags={"source": tmp_path / "log.csv"}), tmp_path)
    assert "empty: ['?']  # what the source writes for no value; a guess" in text
    assert "time: sent  # when; a guess" in text
    assert "id: id  # the object\n" in text
