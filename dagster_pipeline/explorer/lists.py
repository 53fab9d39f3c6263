"""All the rows of a named query: searched, sorted and paged, or written as CSV."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow.csv
from pydantic import BaseModel, ConfigDict, Field

from dagster_pipeline.errors import InputError
from dagster_pipeline.explorer.selection import Selection
from dagster_pipeline.report.queries import is_in_utc, named_in, page_table, run_query
from dagster_pipeline.storage.quoting import identifier

_MOST_PAGE_ROWS = 500
_MOST_CHOICES = 1_000
_NOT_SEARCHED = ("url",)
_NOT_DOWNLOADED = ("total", "attributes")
# A spreadsheet runs a cell that starts so, unless it is a plain number.
_FORMULA, _NUMBER = r"^(\s*[=+\-@]|[\t\r])", r"[+-]?\d+(\.\d+)?"
_EXCEL_UTF_8_MARK = "\ufeff".encode()


class ListView(BaseModel):
    """What the reader has picked. `exact` holds a value by column; `choices` names columns."""

    model_config = ConfigDict(extra="forbid")

    search: str = ""
    exact: dict[str, str] = {}
    sort: str | None = None
    is_descending: bool = False
    offset: int = Field(default=0, ge=0, lt=2**62)
    limit: int = Field(default=_MOST_PAGE_ROWS, ge=1, le=_MOST_PAGE_ROWS)
    choices: tuple[str, ...] = ()


class FullList:
    """A named query without its limit, as one view of it shows it."""

    def __init__(
        self, selection: Selection, query: str, parameters: Mapping[str, Any], view: ListView
    ) -> None:
        self._selection, self._view = selection, view
        self._all_rows = f"from (\n{query}\n)"
        self._parameters = {**parameters, "list_rows": None}
        columns = self._run(f"{self._all_rows} limit 0").description
        self._types = {name: str(kind) for name, kind, *_ in columns}
        self._matches = f"{self._all_rows} where {self._condition()}"

    def page(self) -> dict[str, Any]:
        """Some of the matching rows, their number, and the values that the reader can pick from."""
        view = self._view
        rows = self._run(f"{self._matches} {self._order()} limit {view.limit} offset {view.offset}")
        table = page_table(rows, self._selection.zone)
        [(match_count,)] = self._run(f"select count(*) {self._matches}").fetchall()
        choices = {column: self._choices(column) for column in view.choices}
        return {"table": table, "match_count": match_count, "choices": choices}

    def write_csv(self, path: Path) -> None:
        """All matching rows, with a column for each attribute."""
        cells = {
            name: self._cell(name, kind)
            for name, kind in self._types.items()
            if name not in _NOT_DOWNLOADED
        }
        for number, name in enumerate(self._attribute_names()):
            self._parameters[f"attribute_{number}"] = name
            title = f"{name} (attribute)" if name in cells else name
            title = f"'{title}" if re.match(_FORMULA, title) else title
            cells[title] = _as_text(f"column_value(attributes, null, $attribute_{number})")
        query = f"select {', '.join(cells.values())} from ({self._matches} {self._order()})"
        parameters = named_in(query, self._parameters)
        batches = self._selection.connection.sql(query, params=parameters).to_arrow_reader()
        schema = batches.schema.empty_table().rename_columns(list(cells)).schema
        with path.open("wb") as file:
            file.write(_EXCEL_UTF_8_MARK)
            with pyarrow.csv.CSVWriter(file, schema) as writer:
                for batch in batches:
                    writer.write(batch.rename_columns(list(cells)))

    def _run(self, query: str) -> Any:
        return run_query(self._selection, query, self._parameters)

    def _column(self, name: str) -> str:
        if name not in self._types:
            raise InputError("This list has no such column.")
        return identifier(name)

    def _condition(self) -> str:
        texts = [
            identifier(name)
            for name, kind in self._types.items()
            if kind == "VARCHAR" and name not in _NOT_SEARCHED
        ]
        searched = f"lower(concat_ws(' ', '', {', '.join(texts)}))"
        conditions = ["true"]
        for number, word in enumerate(self._view.search.lower().split()):
            self._parameters[f"word_{number}"] = _word_pattern(word)
            conditions.append(f"regexp_matches({searched}, $word_{number})")
        for number, (name, value) in enumerate(self._view.exact.items()):
            self._parameters[f"exact_{number}"] = value
            conditions.append(
                f"lower(cast({self._column(name)} as varchar)) = lower($exact_{number})"
            )
        return " and ".join(conditions)

    def _order(self) -> str:
        """Without a column to sort by, the query's own order holds."""
        if self._view.sort is None:
            return ""
        direction = "desc" if self._view.is_descending else "asc"
        # Ties must fall the same way each time, or a row could be on two pages and another on none.
        ties = [identifier(name) for name, kind in self._types.items() if kind == "VARCHAR"]
        return "order by " + ", ".join(
            [f"{self._column(self._view.sort)} {direction} nulls last", *ties]
        )

    def _choices(self, name: str) -> list[str]:
        rows = self._run(f"""
            select {self._column(name)} as value {self._all_rows} where value is not null
            group by value order by count(*) desc, value limit {_MOST_CHOICES}
        """)
        return [value for (value,) in rows.fetchall()]

    def _attribute_names(self) -> list[str]:
        if "attributes" not in self._types:
            return []
        distinct = f"select distinct attributes {self._matches}"
        rows = self._run(
            f"select distinct unnest(json_keys(attributes)) from ({distinct}) order by 1"
        )
        return [name for (name,) in rows.fetchall()]

    def _cell(self, name: str, kind: str) -> str:
        column = identifier(name)
        if kind == "TIMESTAMP":
            if is_in_utc(name) and self._selection.zone.key != "UTC":
                self._parameters["zone"] = self._selection.zone.key
                column = f"timezone($zone, timezone('UTC', {column}))"
            return f"cast(date_trunc('second', {column}) as timestamp_s)"
        return _as_text(f"cast({column} as varchar)") if kind.endswith(("VARCHAR", "]")) else column


def _as_text(text: str) -> str:
    """SQL for a cell that a spreadsheet shows, and does not run."""
    is_formula = (
        f"regexp_matches({text}, '{_FORMULA}') and not regexp_full_match({text}, '{_NUMBER}')"
    )
    return f"case when {is_formula} then '''' || {text} else {text} end"


def _word_pattern(word: str) -> str:
    """A number matches only as a whole, so that 20 finds INC-0020 and not 2016."""
    before = r"(^|\D)0*" if word[0].isdigit() else ""
    after = r"(\D|$)" if word[-1].isdigit() else ""
    return before + re.escape(word) + after
