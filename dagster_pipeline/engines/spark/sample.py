"""Whole objects from a source on Spark, for detection, without the other rows leaving the cluster."""

from collections.abc import Sequence

import pandas as pd
from pyspark.sql import DataFrame
from pyspark.sql import functions as sql

from dagster_pipeline.sources.detection.sample import LONGEST_CELL, Sample

_HASHES = 2**31


def draw_objects(
    frame: DataFrame, sample: Sample, id_columns: Sequence[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """With its frame given, an ObjectReader. A value is drawn if its hash is below a bound."""
    bound = _HASHES * sample.most_rows / frame.count()
    texts = [
        sql.nullif(sql.trim(frame[index].cast("string")), sql.lit("")).substr(1, LONGEST_CELL)
        for index in range(len(sample.columns))
    ]
    ids = [texts[sample.columns.index(name)] for name in id_columns]
    draws = [text.isNotNull() & (sql.pmod(sql.xxhash64(text), _HASHES) < bound) for text in ids]
    cells = [cell.alias(f"c{index}") for index, cell in enumerate([*texts, *draws])]
    rows = frame.where(sql.array_contains(sql.array(*draws), True)).select(cells).toArrow()
    drawn = rows.to_pandas()
    is_drawn = drawn.iloc[:, len(texts) :].set_axis(id_columns, axis="columns")
    return sample.with_header(drawn.iloc[:, : len(texts)]), is_drawn
