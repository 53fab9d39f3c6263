"""Reading a source, in three stages. No stage imports a later one.

1. Open (opening.py, formats/): each file or database becomes a `Table`, with its header read.
2. Detect (detection/): the headers, a sample of the rows and the settings give one `Plan`.
3. Convert (conversion/): the tables' rows become raw.events, as the plan says.

The third goes through all the rows, and the second only where the first rows cannot tell. The
stages draw on roles.py, limits.py, values/, lookups/ and systems/, which import none of them.

Each engine then settles raw.events (settling/), if the preset marks rows or there is a lookup.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

from duckdb import DuckDBPyConnection

from dagster_pipeline.progress import Progress
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.sources.conversion.events import Conversion, check_first_rows, write_events
from dagster_pipeline.sources.detection.plan import Plan, make_plan
from dagster_pipeline.sources.detection.sample import ObjectReader, Sample, scan_objects
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.opening import open_source
from dagster_pipeline.sources.roles import milestone_columns
from dagster_pipeline.sources.side_tables import SideTables, read_side_tables


@dataclass(frozen=True)
class Inputs:
    """All that a run reads, ready to be converted."""

    tables: Sequence[Table]
    plan: Plan
    side_tables: SideTables

    def milestone_names(self) -> dict[str, str]:
        """Each milestone's status by its role: its column's name in the header, on one line."""
        header, indexes = self.tables[0].distinct_names(), self.plan.columns[0]
        roles = milestone_columns(self.plan.completed_settings)
        return {role: " ".join(header[indexes[role]].split()) for role in roles}


def open_and_detect(settings: Settings) -> Inputs:
    """The first two stages."""
    return detect(open_source(settings), settings)


def detect(
    tables: Sequence[Table], settings: Settings, read_objects: ObjectReader = scan_objects
) -> Inputs:
    """The second stage alone, for an engine that opens the source itself."""
    plan = make_plan(Sample(tables, read_objects), settings)
    return Inputs(tables, plan, read_side_tables(settings))


def convert(connection: DuckDBPyConnection, inputs: Inputs, progress: Progress) -> Conversion:
    """The third stage, on DuckDB: replace raw.events."""
    return write_events(connection, inputs.tables, inputs.plan, progress)


def check_source(settings: Settings) -> Callable[[], Inputs]:
    """Try all three stages on the first rows alone, so that a wrong input is refused quickly.

    Returns what gives the run its inputs without doing any of that again.
    """
    tables = open_source(settings)
    try:
        inputs = detect(tables, settings, _leave_to_the_run)
    except _FirstRowsCannotTellError:
        return partial(detect, tables, settings)
    check_first_rows(inputs.tables[0], inputs.plan)
    return lambda: inputs


class _FirstRowsCannotTellError(Exception):
    """Detection needs to go through all the rows, which only a run that holds the output folder does."""


def _leave_to_the_run(sample: Sample, id_columns: Sequence[str]) -> NoReturn:
    raise _FirstRowsCannotTellError
