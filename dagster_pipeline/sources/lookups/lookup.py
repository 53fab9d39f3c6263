"""A lookup as it was read, and which of its columns could be what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dagster_pipeline.storage.spellings import column_key

Row = Mapping[str, str | None]
# The usual names of each column, the best first. Any other must have such an ending.
ID_NAMES = ("id", "status_id", "stage_id", "value", "key", "code")
NAME_NAMES = ("name", "label", "status")
_ID_ENDING = r"(id|code|key|value|number|state|stage|status)$"
_NAME_ENDING = r"(name|label|title|text|description)$"
_OF_SOMETHING_ELSE = r"pipeline|category|table"


@dataclass(frozen=True)
class Lookup:
    """A lookup, read whole.

    Attributes:
        name: What messages call it.
        columns: Its header, with each name once.
        rows: Each row's text by column.
        pipeline_labels: The pipelines' labels by their ids, if a table of them stands beside it.
    """

    name: str
    columns: Sequence[str]
    rows: Sequence[Row]
    pipeline_labels: Mapping[str, str] = field(default_factory=dict)

    def named(self, *names: str) -> list[str]:
        """Its columns that have these names in any spelling, in the order of the names."""
        keys = map(column_key, names)
        return [column for key in keys for column in self.columns if column_key(column) == key]

    def texts(self, column: str) -> set[str]:
        """The different texts in a column."""
        return {text for row in self.rows if (text := row[column])}

    def id_candidates(self) -> list[str]:
        """The columns that could hold the ids, the likeliest first."""
        return self._candidates(ID_NAMES, _ID_ENDING)

    def name_candidates(self) -> list[str]:
        """The columns that could hold the names, the likeliest first."""
        return self._candidates(NAME_NAMES, _NAME_ENDING)

    def _candidates(self, usual_names: Sequence[str], ending: str) -> list[str]:
        is_bare = len(self.columns) == 2  # Then one is the id and one the name, in any language.
        others = [
            column
            for column in self.columns
            if is_bare
            or (
                re.search(ending, column_key(column))
                and not re.search(_OF_SOMETHING_ELSE, column_key(column))
            )
        ]
        return list(dict.fromkeys([*self.named(*usual_names), *others]))
