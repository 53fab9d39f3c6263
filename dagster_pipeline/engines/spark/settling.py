"""raw.events on Spark, for the steps of settling."""

from typing import Any

import pyarrow as pa
from pyspark.sql import SparkSession

from dagster_pipeline.engines.spark.tables import replace_table
from dagster_pipeline.sources.settling.events import Events


class SparkEvents(Events):
    """The table `relation` in the catalog."""

    def __init__(self, spark: SparkSession, relation: str) -> None:
        self.spark, self.relation = spark, relation

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        """Run it on the cluster, and bring its rows to the driver."""
        return [tuple(row) for row in self.spark.sql(sql).collect()]

    def columns(self) -> list[str]:
        """Those of the table."""
        return self.spark.table(self.relation).columns

    def replace(self, sql: str) -> None:
        """The table is written anew."""
        replace_table(self.relation, self.spark.sql(sql))

    def register(self, name: str, rows: pa.Table) -> None:
        """As a temporary view."""
        self.spark.createDataFrame(rows).createOrReplaceTempView(name)
