import gc
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from dbt_common.behavior_flags import BehaviorFlagRendered

from tests.support.harness import POSTGRES_PASSWORD, PUBLIC_DATA, free_port


def pytest_configure():
    """The workers already fill the cores, and each holds dbt's and Dagster's millions of objects."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(500_000, 20, 100)


@pytest.fixture(scope="session", autouse=True)
def quick_dbt_start():
    """dbt inspects the whole call stack to name each of its flags' modules, at every invocation.
    Under pytest's deep stacks that takes seconds, and the name appears only in a warning."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BehaviorFlagRendered, "_default_source", staticmethod(lambda: "dbt"))
        yield


def pytest_collection_modifyitems(items):
    """The longest files go first, so that no worker is left with one of them at the end."""
    longest = ("test_spark.py", "test_ui.py", "test_shapes.py", "test_real_logs.py")
    items.sort(key=lambda item: item.path.name not in longest)


def pytest_runtest_setup(item):
    if item.get_closest_marker("public_data") and not PUBLIC_DATA.is_dir():
        pytest.skip(f"the public data sets are not in {PUBLIC_DATA}")


@pytest.fixture(scope="session")
def postgres():
    """The address of a server of our own on loopback, with its password in the environment."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
    if programs is None:
        pytest.skip("PostgreSQL is not installed")
    programs, user = Path(programs).parent, "postgres" if os.geteuid() == 0 else None
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        Path(folder, "password").write_text(POSTGRES_PASSWORD)
        if user:
            shutil.chown(folder, user)
        port, quiet = (
            free_port(),
            {"check": True, "stdout": subprocess.DEVNULL, "user": user, "cwd": folder},
        )
        subprocess.run(
            [
                programs / "initdb",
                "-D",
                "data",
                "-U",
                "analyst",
                "-A",
                "scram-sha-256",
                "--pwfile",
                "password",
                "-N",
            ],
            **quiet,
        )
        control = [programs / "pg_ctl", "-D", "data", "-l", "log", "-w"]
        subprocess.run([*control, "-o", f"-h 127.0.0.1 -p {port} -k ''", "start"], **quiet)
        patch.setenv("PGPASSWORD", POSTGRES_PASSWORD)
        yield f"postgresql://analyst@127.0.0.1:{port}/postgres"
        subprocess.run([*control, "-m", "immediate", "stop"], **quiet)
