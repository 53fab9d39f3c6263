"""Sampled rows, with what each column is like by itself."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from dagster_pipeline.sources.detection.names import suggests
from dagster_pipeline.sources.values.times import TimeFormat, sortable_times
from dagster_pipeline.storage.connections import connect

# What exports write for no value. Here they only keep a column from looking fuller than it is.
PLACEHOLDERS = ("?", "-", "NULL", "null", "\\N", "N/A", "n/a", "NA", "NaT", "NaN", "nan", "None")
_ZERO_DATE = "0000-00-00"
_LEAST_TIME_SHARE = 0.6  # A column of times may have some that are unreadable.
_LEAST_FILLED_SHARE = 0.8  # A column that every row needs may still be empty in some.
_VALUES_FOR_KIND = 100
_NUMBER = r"-?\d+([.,]\d+)?"
_HAS_DATE = r".{0,30}\d\D{1,14}\d.{0,50}"  # Two numbers close together, as in every spelling.


@dataclass(frozen=True)
class Evidence:
    """Some of a source's rows.

    Attributes:
        texts: The cells, null where they hold no value.
        times: The same rows of the columns that hold times, in UTC.
        is_sampled: If the rows are whole objects, whether a row was drawn for each id column.
    """

    texts: pd.DataFrame
    times: pd.DataFrame
    is_sampled: pd.DataFrame | None = None

    @classmethod
    def of(
        cls,
        rows: pd.DataFrame,
        time_format: TimeFormat,
        empty_texts: Collection[str],
        time_columns: Sequence[str],
        is_sampled: pd.DataFrame | None = None,
    ) -> "Evidence":
        """Only `time_columns` are tried as times. A row that repeats another is left out."""
        rows = rows.drop_duplicates()
        texts = rows.mask(rows.isin([*PLACEHOLDERS, *empty_texts]))
        return cls(texts, _read_times(texts[list(time_columns)], time_format), is_sampled)

    def __len__(self) -> int:
        return len(self.texts)

    def matching(self, filters: Mapping[str, Sequence[str]]) -> "Evidence":
        """The rows that have one of its values in each of these columns."""
        is_wanted = pd.Series(True, self.texts.index)
        for column, values in filters.items():
            wanted = [value.strip().lower() for value in values]
            is_wanted &= self.texts[column].fillna("").str.lower().isin(wanted)
        return replace(self, texts=self.texts[is_wanted], times=self.times[is_wanted])

    def of_objects(self, id_column: str) -> "Evidence":
        """The rows in which this column's objects are whole, as far as they were read."""
        is_wanted = self.texts[id_column].notna()
        if self.is_sampled is not None and id_column in self.is_sampled:
            is_wanted &= self.is_sampled[id_column].loc[is_wanted.index]
        return replace(self, texts=self.texts[is_wanted], times=self.times[is_wanted])

    @cached_property
    def variety(self) -> dict[str, int]:
        """How many different values each column has."""
        return self.texts.nunique().to_dict()

    @cached_property
    def labels(self) -> list[str]:
        """The named columns that hold something other than times, and do so in most rows."""
        return [
            name for name in self.texts if name and name not in self.times and self.is_filled(name)
        ]

    def is_filled(self, column: str) -> bool:
        """Whether most rows have a value."""
        return self.texts[column].notna().mean() >= _LEAST_FILLED_SHARE

    def holds_numbers(self, column: str) -> bool:
        """Whether its values are numbers, and not words."""
        return _mostly_match(self.texts[column], _NUMBER)

    def holds_fractions(self, column: str) -> bool:
        """Whether it holds measures such as 12.5, which name nothing."""
        values = self.texts[column].dropna().head(_VALUES_FOR_KIND)
        return self.holds_numbers(column) and values.str.contains(r"[.,]\d*[1-9]").any()

    def looks_dated(self, column: str) -> bool:
        """Whether its values have a year and a time of day, however they are spelled."""
        return _mostly_match(self.texts[column], r".*(19|20)\d\d.*\d[:.]\d\d.*")

    def repeats(self, column: str) -> bool:
        """Whether two rows have the same value."""
        return self.variety[column] < self.texts[column].count()

    def determines(self, column: str, other: str) -> bool:
        """Whether rows that agree in the column agree in the other: a functional dependency."""
        return bool(self.texts.groupby(column)[other].nunique().le(1).all())

    def are_alike(self, column: str, other: str) -> bool:
        """Whether the two say the same in other words, as a code and its name do."""
        return self.determines(column, other) and self.determines(other, column)


def _mostly_match(values: pd.Series, pattern: str) -> bool:
    first_values = values.dropna().head(_VALUES_FOR_KIND)
    return bool(first_values.str.fullmatch(pattern).mean() >= _LEAST_TIME_SHARE)


def _read_times(texts: pd.DataFrame, time_format: TimeFormat) -> pd.DataFrame:
    """Numbers are taken for times only under a name that says so, since ids look the same."""
    numeric = [name for name in texts if _mostly_match(texts[name], _NUMBER)]
    spelled = [
        name for name in texts if name not in numeric and _mostly_match(texts[name], _HAS_DATE)
    ]
    times = {}
    for columns in (spelled, [name for name in numeric if suggests(name, "time")]):
        readings = _readings(texts[columns], time_format)
        for name in columns:
            written = texts[name][~texts[name].str.startswith(_ZERO_DATE)].dropna()
            values = readings.reindex(written).set_axis(written.index)
            if values.notna().mean() >= _LEAST_TIME_SHARE:
                times[name] = values
    return pd.DataFrame({name: times[name] for name in texts if name in times}, index=texts.index)


def _readings(texts: pd.DataFrame, time_format: TimeFormat) -> pd.Series:
    """The time that each different text stands for."""
    if texts.empty:
        return pd.Series(dtype="datetime64[us]")
    with connect() as connection:
        connection.register("cells", texts.stack().to_frame("text"))
        sortable_times(
            connection, "select distinct text from cells where text is not null", time_format
        )
        readings = connection.execute(
            "select text, value from read_times where isfinite(value)"
        ).df()
    return readings.set_index("text")["value"]
