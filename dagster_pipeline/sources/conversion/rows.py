"""The SQL that turns a table's rows into those of raw.events, as far as one row alone can tell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dagster_pipeline.sources.detection.plan import FIXED_TIME_COLUMNS, Plan
from dagster_pipeline.sources.formats.table import Table
from dagster_pipeline.sources.limits import ROWS_PER_FILE
from dagster_pipeline.sources.systems.row_rules import CellTest, RowRules, row_rules
from dagster_pipeline.sources.values.numbers import number_at_once
from dagster_pipeline.sources.values.texts import TRUE_TEXTS, as_text
from dagster_pipeline.sources.values.times import time_at_once
from dagster_pipeline.storage.quoting import literal
from dagster_pipeline.storage.spellings import column_key

DEFAULT_PROCESS = "default"
_NO_TEXT = "cast(null as varchar)"
# What the columns of raw.events hold if the source has no column for their role.
_VALUES_WITHOUT = {
    "process": {"process": literal(DEFAULT_PROCESS), "has_empty_process": "true"},
    "from": {"from_status": _NO_TEXT},
    "order": {"order_text": _NO_TEXT},
    "lifecycle": {"lifecycle": _NO_TEXT},
    "deleted": {"is_deleted": "false"},
    "actor": {"actor": _NO_TEXT},
    "weight": {"weight": "cast(null as double)", "weight_text": _NO_TEXT},
    "where_1": {"is_wanted": "true"},
    **{
        role: {value_column: "cast(null as timestamp)", text_column: _NO_TEXT}
        for role, (value_column, text_column) in FIXED_TIME_COLUMNS.items()
    },
}


def event_rows(query: str, table: Table, table_number: int, plan: Plan) -> str:
    """The events for one query of a table's scan. `table_number` is its place in the plan.

    A time or weight that takes the whole column to read is null here, and has its text beside it.
    """
    rules = row_rules(plan.completed_settings, table.columns)
    cells = _Cells(table, plan.columns[table_number], plan, rules)
    object_id = cells.text("id") if plan.has("id") else f"'{table_number}-' || row_number"
    status = cells.text("status")
    if not plan.has("status") and plan.status_without_column:
        status = literal(plan.status_without_column)
    carried = "".join(f"{cells.text(role)} as {role}, " for role in plan.carried_roles)
    times = ", ".join(
        f"{cells.time(role)} as {value}" for role, (value, _) in plan.time_columns.items()
    )
    times_and_texts = ", ".join(
        f"{value}, case when {value} is null then {cells.text(role)} end as {text}"
        for role, (value, text) in plan.time_columns.items()
    )
    return f"""
        select
            cast({table_number * ROWS_PER_FILE} + row_number as bigint) as row_id,
            {literal(table.name)} as source,
            row_number,
            {_row_hash(table.columns)} as row_hash,
            has_extra_fields,
            {cells.is_wanted()} as is_wanted,
            coalesce({cells.text("process")}, {literal(DEFAULT_PROCESS)}) as process,
            {cells.text("process")} is null as has_empty_process,
            {object_id} as object_id,
            {status} as status,
            {cells.text("from")} as from_status,
            {cells.text("order")} as order_text,
            {cells.text("lifecycle")} as lifecycle,
            {cells.is_deleted()} as is_deleted,
            {cells.text("actor")} as actor,
            {carried}
            {cells.preset_columns()}
            {times_and_texts},
            case when isfinite(amount) then amount end as weight,
            case when amount is null then {cells.text("weight")} end as weight_text
        from (select *, {times}, {cells.number("weight")} as amount from ({query}))
    """


def implied_columns(tables: Sequence[Table], plan: Plan) -> dict[str, str]:
    """The columns of `event_rows` that need no storing, with SQL for their values.

    Storing a column of nulls takes a third as long as storing one of names.
    """
    implied = {}
    if len(tables) == 1:
        implied = {"source": literal(tables[0].name), "row_id": "row_number"}
    for role, values in _VALUES_WITHOUT.items():
        if not plan.has(role):
            implied |= values
    return implied


@dataclass(frozen=True)
class _Cells:
    """SQL for what a row of one table holds in each role, which is null if it has no column."""

    table: Table
    indexes: Mapping[str, int]
    plan: Plan
    rules: RowRules

    def text(self, role: str) -> str:
        if role not in self.indexes:
            return _NO_TEXT
        text = self._text_at(self.indexes[role])
        for empty_text in self.plan.empty_texts_for(role):
            text = f"nullif({text}, {literal(empty_text)})"
        return text

    def time(self, role: str) -> str:
        return time_at_once(*self._typed(role), self.plan.time_format)

    def number(self, role: str) -> str:
        return number_at_once(*self._typed(role), self.plan.number_format)

    def is_deleted(self) -> str:
        is_flagged = f"coalesce(lower({self.text('deleted')}) in {TRUE_TEXTS}, false)"
        return f"({is_flagged} or {self._meets_any(self.rules.further_deletes)})"

    def preset_columns(self) -> str:
        """The columns that only settling reads, each followed by a comma."""
        marks = {name: self._meets_any(tests) for name, tests in self.rules.marks.items()}
        texts = {name: self._text_at(index) for name, index in self.rules.texts.items()}
        return "".join(f"{value} as {name}, " for name, value in (marks | texts).items())

    def is_wanted(self) -> str:
        conditions = ["true"]
        for row_filter in self.plan.filters:
            values = ", ".join(map(literal, row_filter.folded_values))
            is_named = f"lower(coalesce({self.text(row_filter.role)}, '')) in ({values})"
            is_let_in = self._meets_any(self.rules.exceptions(self.indexes[row_filter.role]))
            conditions.append(f"({is_named} or {is_let_in})")
        return " and ".join(conditions)

    def _text_at(self, index: int | None) -> str:
        return _NO_TEXT if index is None else as_text(f"c{index}", self.table.types[index])

    def _meets_any(self, tests: Sequence[CellTest]) -> str:
        conditions = [
            f"regexp_full_match(lower({self._text_at(test.index)}), {literal(test.pattern)})"
            for test in tests
        ]
        return f"coalesce({' or '.join(conditions)}, false)" if conditions else "false"

    def _typed(self, role: str) -> tuple[str, str]:
        """The cell and its type. Text is trimmed, and any other type is left as it is."""
        index = self.indexes.get(role)
        if index is None or self.table.types[index] == "VARCHAR":
            return self.text(role), "VARCHAR"
        return f"c{index}", self.table.types[index]


def _row_hash(columns: Sequence[str]) -> str:
    """A hash of all cells, whatever the columns' order. It drops a bit so as to fit a bigint."""
    by_name = sorted(range(len(columns)), key=lambda index: column_key(columns[index]))
    return f"cast(hash({', '.join(f'c{index}' for index in by_name)}) >> 1 as bigint)"
