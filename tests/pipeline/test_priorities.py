"""A real log in which objects change process: ServiceNow's incidents by priority."""

import pytest

from tests.support.harness import run_real

pytestmark = pytest.mark.public_data


def test_incident_that_changes_priority_counts_once_and_is_not_left_open(tmp_path):
    results = run_real(tmp_path, "servicenow_incidents", process="priority", only="flow")
    assert results.rows("select state, count(*) from rpt_objects group by state") == [
        ("finished", 24_918)
    ]
    assert results.value("select count(*) from fct_transitions") == 64_034
    note = results.value("select message from rpt_notes where topic = 'passed'")
    assert note.startswith("383 objects passed to another process.")
