"""Starting Spark, or saying why it cannot start."""

import glob
import os
import re
import shutil
import socket
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.settings.model import Settings

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

_UNSUPPORTED = ("query", "lookup_table", "parquet", "warehouse")
_PARQUET_START = b"PAR1"
_USUAL_PORT = 7077
_CONNECT_SECONDS = 5
_DEFAULT_DRIVER_GB = 4
_MASTER = re.compile(r"local(\[.+\])?|local-cluster\[.+\]|yarn|(spark|k8s)://.+")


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
            f"The Spark engine does not take {', '.join(unsupported) or 'the shape current'}. "
            "Prepare the source as Parquet or a catalog table, or leave out --engine."
        )
    if not _MASTER.fullmatch(settings.spark_master):
        raise InputError(
            "--spark-master is none of local[*], spark://HOST:PORT, yarn and k8s://URL."
        )
    if settings.spark_master.startswith("local"):
        _check_local_files(settings)
    address = urlsplit(settings.spark_master)
    if address.scheme == "spark" and "," not in address.netloc:
        try:
            socket.create_connection(
                (address.hostname, address.port or _USUAL_PORT), _CONNECT_SECONDS
            ).close()
        except (OSError, ValueError) as error:
            raise RunError(
                f"The Spark cluster at {settings.spark_master} cannot be reached: {error}."
            ) from None


def _check_local_files(settings: Settings) -> None:
    for pattern in settings.source:
        if "://" in pattern:
            continue
        paths = [pattern] if Path(pattern).exists() else glob.glob(pattern)  # noqa: PTH207
        if not paths:
            raise InputError(f"{pattern} does not exist.")
        for path in filter(Path.is_file, map(Path, paths)):
            with path.open("rb") as file:
                if file.read(len(_PARQUET_START)) != _PARQUET_START:
                    raise InputError(
                        f"{path} is not Parquet. The Spark engine reads Parquet, or a catalog "
                        "table given by --table."
                    )


def start_spark(settings: Settings) -> "SparkSession":
    """A local session keeps its catalog in the output folder; a cluster brings its own."""
    check_spark(settings)
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException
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
            "spark.driver.memory": f"{1000 * (settings.memory_gb or _DEFAULT_DRIVER_GB):.0f}m",
            "spark.sql.shuffle.partitions": str(os.cpu_count()),
            "spark.sql.warehouse.dir": str(home / "tables"),
            "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:{home / 'catalog'};create=true",
            "spark.driver.extraJavaOptions": f"-Dderby.stream.error.file={os.devnull}",
        }
    builder = SparkSession.builder.appName("statusflow").master(settings.spark_master)
    try:
        return (
            builder.config(map={**options, **settings.spark_options})
            .enableHiveSupport()
            .getOrCreate()
        )
    except (PySparkException, Py4JError):
        raise RunError(
            "Spark did not start, for the reason that Java gives above. Check the settings "
            "spark_master and spark_options."
        ) from None
