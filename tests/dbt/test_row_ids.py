"""The ids that dbt gives to implied deletes, against those that the loader gives to rows."""

import jinja2

from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.sources.limits import ROWS_PER_FILE


def test_implied_rows_take_the_upper_half_of_each_files_ids():
    macro = parsed_project().manifest["macros"]["macro.statusflow.implied_row_offset"]
    offset = jinja2.Template(macro["macro_sql"]).module.implied_row_offset()
    assert 2 * int(offset) == ROWS_PER_FILE
