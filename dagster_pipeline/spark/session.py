"""Starting Spark, or saying why it cannot start."""

import os
import shutil
import socket
from importlib.util import find_spec
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings import Settings

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_UNSUPPORTED = ("query", "lookup_table", "parquet", "warehouse", "time_format", "decimal")


def check_spark(settings: Settings) -> None:
    """Everything that can be known without waiting for Java."""
    if not (find_spec("pyspark") and find_spec("dbt.adapters.spark")):
        raise InputError('The Spark engine needs its extra: pip install ".[spark]" in a clone.')
    if not (
        shutil.which("java") or shutil.which("java", path=f"{os.environ.get('JAVA_HOME')}/bin")
    ):
        raise InputError("The Spark engine needs Java 17 or later, on the PATH or in JAVA_HOME.")
    unsupported = [name for name in _UNSUPPORTED if getattr(settings, name)]
    if unsupported or settings.shape == "current":
        raise InputError(
            f"The Spark engine does not take {', '.join(unsupported) or 'the shape current'}."
        )
    address = urlsplit(settings.spark_master)
    if address.scheme == "spark" and "," not in address.netloc:
        try:
            socket.create_connection((address.hostname, address.port or 7077), timeout=5).close()
        except (OSError, ValueError) as error:
            raise RunError(
                f"The Spark cluster at {settings.spark_master} cannot be reached: {error}."
            ) from None


def start_spark(settings: Settings) -> "SparkSession":
    """A local session keeps its catalog in the output folder; a cluster brings its own."""
    check_spark(settings)
    from pyspark.sql import SparkSession

    options = {
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.cteRecursionRowLimit": "-1",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
    }
    if settings.spark_master.startswith("local"):
        home = settings.out / "spark"
        options |= {
            "spark.ui.enabled": "false",
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.memory": f"{1000 * (settings.memory_gb or 4):.0f}m",
            "spark.sql.shuffle.partitions": str(os.cpu_count()),
            "spark.sql.warehouse.dir": str(home / "tables"),
            "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:{home / 'catalog'};create=true",
            "spark.driver.extraJavaOptions": f"-Dderby.stream.error.file={os.devnull}",
        }
    builder = SparkSession.builder.appName("statusflow").master(settings.spark_master)
    return (
        builder.config(map={**options, **settings.spark_options}).enableHiveSupport().getOrCreate()
    )
