"""Replacing a work table in Spark's catalog with rows that are made from it."""

from pyspark.sql import DataFrame


def replace_table(name: str, rows: DataFrame) -> None:
    """Spark cannot overwrite a table while reading it, so the rows go by way of another."""
    draft = f"{name}_draft"
    rows.write.saveAsTable(draft, "parquet", "overwrite")
    rows.sparkSession.sql(f"drop table {name}")
    rows.sparkSession.sql(f"alter table {draft} rename to {name}")
