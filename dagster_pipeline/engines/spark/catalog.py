"""The public tables in a schema of Spark's catalog."""

from collections.abc import Callable, Collection, Sequence

from pyspark.sql import DataFrame, SparkSession

from dagster_pipeline.storage.public_tables import FoundColumn, PublicTable, check_ownership


class Catalog:
    """The schema that `warehouse_schema` names."""

    def __init__(self, spark: SparkSession, schema: str) -> None:
        self.spark, self.schema = spark, schema
        self.quoted_schema = "`" + schema.replace("`", "``") + "`"

    def name(self, table: str) -> str:
        """A table's full name, quoted for Spark."""
        return f"{self.quoted_schema}.{table}"

    def check(self, tables: Sequence[PublicTable]) -> set[str]:
        """Refuse a schema in which a user's table has one of our names. Returns ours."""
        self.spark.sql(f"create schema if not exists {self.quoted_schema}")
        listed = self.spark.sql(f"show tables in {self.quoted_schema}").collect()
        present = {row.tableName.lower() for row in listed if not row.isTemporary}
        present &= {table.name for table in tables}
        columns: list[FoundColumn] = [
            (name, field.name, field.metadata.get("comment"))
            for name in present
            for field in self.spark.table(self.name(name)).schema
        ]
        place = f"The catalog's schema {self.schema}"
        check_ownership(tables, columns, place=place, setting="--warehouse-schema")
        return present

    def write(
        self,
        tables: Sequence[PublicTable],
        work_name: Callable[[str], str],
        skipped: Collection[str],
    ) -> None:
        """Replace each table by itself, since the catalog has no transaction over several.

        The `skipped` analyses keep their rows if those are of the same source, settings and as_of.
        rpt_runs is what tells, so it is emptied first and filled last.
        """
        present = self.check(tables)
        keeps_skipped = bool(skipped) and self._is_same_run(present, work_name("rpt_runs"))
        if "rpt_runs" in present:
            self.spark.sql(f"truncate table {self.name('rpt_runs')}")
        for table in sorted(tables, key=lambda table: table.name == "rpt_runs"):
            if keeps_skipped and table.analysis in skipped and table.name in present:
                continue
            rows = self.spark.table(work_name(table.name))
            if table.analysis in skipped:
                rows = rows.limit(0)
            if keeps_skipped and table.name == "rpt_notes":
                rows = rows.unionByName(self._notes_of(skipped))
            _described(rows, table).write.saveAsTable(self.name(table.name), "parquet", "overwrite")

    def _is_same_run(self, present: set[str], runs: str) -> bool:
        if not {"rpt_runs", "rpt_notes"} <= present:
            return False
        published = self.spark.table(self.name("rpt_runs"))
        return not published.join(self.spark.table(runs), ["fingerprint", "as_of"]).isEmpty()

    def _notes_of(self, analyses: Collection[str]) -> DataFrame:
        """Collected first, because Spark cannot read a table while it replaces it."""
        notes = self.spark.table(self.name("rpt_notes"))
        return self.spark.createDataFrame(notes.where(notes.analysis.isin(*analyses)).toArrow())


def _described(rows: DataFrame, table: PublicTable) -> DataFrame:
    return rows.select(
        *(
            rows[column.name]
            .cast(column.data_type.replace("varchar", "string"))
            .alias(column.name, metadata={"comment": column.description})
            for column in table.columns
        )
    )
