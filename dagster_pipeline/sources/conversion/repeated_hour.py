"""Placing local times in the hour that comes twice when the clocks go back, for either engine.

As in pandas' `ambiguous="infer"`, the order of the rows decides: where the clock steps back, as from
02:40 to 02:10, the times up to the step are in the first of the two hours. All others are in the
second.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal, InvalidOperation
from itertools import pairwise

import pyarrow as pa
from duckdb import DuckDBPyConnection

from dagster_pipeline.sources.detection.plan import Plan
from dagster_pipeline.sources.roles import named_columns
from dagster_pipeline.storage.connections import Query

_SAMPLE_ROWS = 100_000  # Enough to show which way a file runs.
# A file is in time order if this share of its steps go one way. In a shuffled one, half do.
_LEAST_ORDERED_SHARE = 0.75
_PLACES = pa.schema({"placed_row_id": pa.int64(), "placed_at": pa.timestamp("us")})


@dataclass(frozen=True)
class _Cell:
    """A time that is either `earlier_at` or `later_at`. `night` is its local date."""

    role: str
    row_id: int
    process: str
    object_id: str | None
    order_text: str | None
    night: date
    earlier_at: datetime
    later_at: datetime


def place_repeated_times(
    connection: DuckDBPyConnection, query: Query, events: str, plan: Plan, roles: Collection[str]
) -> dict[str, pa.Table]:
    """For each role with such times, a table of their (placed_row_id, placed_at).

    In the relation `events` they have both a value and a text. `connection` holds read_times.
    """
    cells = [
        cell
        for role in plan.time_columns
        if role in roles
        for cell in _cells(connection, query, events, plan, role)
    ]
    if not cells:
        return {}
    direction = 1 if plan.shape == "milestones" else _direction(query, events)
    earlier: set[_Cell] = set()
    for night in _grouped(cells, lambda cell: cell.night):
        for sequence in _sequences(night, direction, plan):
            earlier.update(_before_step_back(sequence, may_overlap=plan.shape == "activities"))
    return {
        same_role[0].role: pa.table(
            [
                [cell.row_id for cell in same_role],
                [cell.earlier_at if cell in earlier else cell.later_at for cell in same_role],
            ],
            schema=_PLACES,
        )
        for same_role in _grouped(cells, lambda cell: cell.role)
    }


def _cells(
    connection: DuckDBPyConnection, query: Query, events: str, plan: Plan, role: str
) -> list[_Cell]:
    readings = connection.execute(
        "select text, cast(local_at as date), earlier_value, value from read_times "
        "where column_name = ? and earlier_value is not null",
        [named_columns(plan.completed_settings)[role]],
    ).fetchall()
    if not readings:
        return []
    moments = {text: reading for text, *reading in readings}
    value_column, text_column = plan.time_columns[role]
    rows = query(f"""
        select row_id, process, object_id, order_text, {text_column} from {events}
        where {value_column} is not null and {text_column} is not null
    """)
    return [
        _Cell(role, row_id, process, object_id, order_text, *moments[text])
        for row_id, process, object_id, order_text, text in rows
    ]


def _direction(query: Query, events: str) -> int:
    """1 if objects' rows run forwards in time, -1 if they run backwards, and 0 if neither."""
    within_objects = _share_of_forward_steps(query, events, "source, process, object_id")
    if within_objects is None:
        overall = _share_of_forward_steps(query, events, "source")
        return -1 if overall is not None and 1 - overall >= _LEAST_ORDERED_SHARE else 1
    if within_objects >= _LEAST_ORDERED_SHARE:
        return 1
    return -1 if 1 - within_objects >= _LEAST_ORDERED_SHARE else 0


def _share_of_forward_steps(query: Query, events: str, partition: str) -> float | None:
    """A step between two of the times that are in doubt does not count. None if no other is left."""
    [(forward_count, step_count)] = query(f"""
        select count(case when event_at > previous_at then 1 end), count(*)
        from (
            select
                event_at, time_text,
                lag(event_at) over by_row as previous_at, lag(time_text) over by_row as previous_text
            from (
                select source, process, object_id, row_id, event_at, time_text from {events}
                where event_at is not null order by row_id limit {_SAMPLE_ROWS}
            )
            window by_row as (partition by {partition} order by row_id)
        )
        where event_at != previous_at and (time_text is null or previous_text is null)
    """)
    return forward_count / step_count if step_count else None


def _sequences(night: Sequence[_Cell], direction: int, plan: Plan) -> list[list[_Cell]]:
    """Lists of one night's cells, each in the order in which its times must have come."""
    in_file = sorted(night, key=lambda cell: direction * cell.row_id)
    is_plain_log = plan.shape == "events" and not plan.has("order")
    if direction and is_plain_log and _is_one_stream(in_file):
        return [in_file]
    sequences = []
    for cells in _grouped(night, lambda cell: (cell.process, cell.object_id)):
        rows = _grouped(cells, lambda cell: cell.row_id)
        if len({row[0].order_text for row in rows} - {None}) == len(rows):
            rows.sort(key=lambda row: _order_key(row[0].order_text or ""))
        elif direction:
            rows.sort(key=lambda row: direction * row[0].row_id)
        else:  # Only the cells within one row have an order.
            sequences += [_created_first(row) for row in rows]
            continue
        sequences.append(_created_first([cell for row in rows for cell in row]))
    return sequences


def _is_one_stream(cells: Sequence[_Cell]) -> bool:
    """Whether these are neighbouring rows with one step back, as in a log that is written as time passes."""
    pairs = list(pairwise(cells))
    are_neighbours = all(abs(first.row_id - second.row_id) == 1 for first, second in pairs)
    return are_neighbours and sum(second.later_at < first.later_at for first, second in pairs) == 1


def _created_first(cells: Sequence[_Cell]) -> list[_Cell]:
    return sorted(cells, key=lambda cell: cell.role != "created")


def _order_key(order_text: str) -> tuple[Decimal, str]:
    """Numbers by their size, and then other texts, as the models order ties."""
    try:
        number = Decimal(order_text)
    except InvalidOperation:
        number = Decimal("inf")
    return Decimal("inf") if number.is_nan() else number, order_text


def _before_step_back(sequence: Sequence[_Cell], *, may_overlap: bool) -> Sequence[_Cell]:
    """The cells before the clock's longest step back. Where work may overlap, no start follows an end."""
    longest_step, place_of_step = timedelta(), 0
    previous = sequence[0]
    for place, cell in enumerate(sequence):
        if previous.later_at - cell.later_at > longest_step:
            longest_step, place_of_step = previous.later_at - cell.later_at, place
        if not (may_overlap and cell.role == "end"):
            previous = cell
    return sequence[:place_of_step]


def _grouped(cells: Iterable[_Cell], key: Callable[[_Cell], Hashable]) -> list[list[_Cell]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[key(cell)].append(cell)
    return list(groups.values())
