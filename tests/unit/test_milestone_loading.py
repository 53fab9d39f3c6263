import pytest

from dagster_pipeline.errors import InputError
from tests.support import milestone_tables
from tests.support.harness import REPOSITORY

BOARD = 'id,Backlog,"In\nProgress"\n1,2024-01-01,2024-01-02\n'
FLAGS = {"shape": "milestones", "id": "id", "milestones": ("backlog", "in_progress")}


def test_milestone_is_named_as_its_column_stands_in_the_header(load):
    [run] = load(BOARD, raw="run", **FLAGS, terminal=("In Progress",))
    assert (run["milestone_1_name"], run["milestone_2_name"]) == ("Backlog", "In Progress")


def test_misspelt_milestone_in_a_setting_is_refused(load):
    with pytest.raises(InputError, match="Statuses found: Backlog, In Progress"):
        load(BOARD, **FLAGS, terminal=("Done",))


def test_sample_is_the_simulated_shop():
    sample = (REPOSITORY / "data" / "orders_milestones.csv").read_text()
    assert sample == milestone_tables.orders().to_csv(index=False)
