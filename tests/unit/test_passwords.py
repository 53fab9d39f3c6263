"""No way of writing a password into a setting gets it shown or stored."""

import traceback
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.storage.work_folder import make_work_folder, remember, remembered
from tests.support.harness import REPOSITORY, command

SECRET = "hunter2"
ADDRESSES = [
    "postgresql://ann:{}@127.0.0.1/db",
    "postgresql://ann%40corp:{}@127.0.0.1/db",
    "postgresql://ann@corp:{}@127.0.0.1/db",
    "postgresql://ann%3A{}@127.0.0.1/db",
    "postgresql://ann:12/{}@127.0.0.1/db",
    "postgresql://ann:{}%zz@127.0.0.1/db",
    "postgres://127.0.0.1/db?pass%77ord={}",
    "postgres://127.0.0.1/db?sslpassword={}",
    "postgres://127.0.0.1/db?pwd={}",
    " postgresql://ann:{}@127.0.0.1/db",
    "POSTGRESQL://ann:{}@127.0.0.1/db",
    "postgresql+psycopg://ann:{}@127.0.0.1/db",
    "postgresql:/ann:{}@127.0.0.1/db",
    "ann:{}@127.0.0.1/db",
    "host=127.0.0.1 password={}",
    "password = '{}' dbname=db",
    "Data Source=127.0.0.1;Pwd={}",
    "jdbc:postgresql://127.0.0.1/db?user=ann&password={}",
    "jdbc:oracle:thin:ann/{}@127.0.0.1",
    "md:db?motherduck_token={}",
    "mysql://ann:{}@127.0.0.1",
    "s3a://key:{}@bucket/log",
    "s3a://key:12/{}@bucket/log",
]


def refusal(file=None, **flags):
    """All that a log could show of the error, with those behind it."""
    with pytest.raises(InputError) as raised:
        load_settings(file, {"source": "log.csv", **flags})
    return "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("address", ADDRESSES)
def test_address_is_refused_unseen_in_every_place(address, tmp_path):
    address = address.format(SECRET)
    for name in ("source", "warehouse", "parquet", "out", "schema", "lookup"):
        assert SECRET not in refusal(**{name: address})
        (tmp_path / "settings.yml").write_text(f'{name}: "{address}"')
        assert SECRET not in refusal(tmp_path / "settings.yml")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("a1@:/?#%&=[], ", max_size=4), st.text("a1@:/?#%&=[], ", max_size=4), st.booleans())
def test_no_characters_in_a_password_get_it_past(before, after, is_escaped):
    password = before + SECRET + after
    password = quote(password, safe="") if is_escaped else password
    assert SECRET not in refusal(warehouse=f"postgresql://ann:{password}@127.0.0.1/db")


@pytest.mark.parametrize("name", ["url", "spark_master", "table", "warehouse_schema", "ignore"])
def test_other_addresses_take_no_password(name):
    assert SECRET not in refusal(**{name: f"https://ann:{SECRET}@127.0.0.1/{{id}}"})


@pytest.mark.parametrize(
    "text",
    [
        "postgresql://ann%40corp@127.0.0.1:5432/db?sslmode=require",
        "postgresql://[::1]:5,127.0.0.1:6/db",
        "postgresql:///db?host=/run/postgresql",
        "abfss://container@account/log",
        "region=*/log.parquet",
        "exports/2024-01-01T10:00 ann@corp.csv",
    ],
)
def test_addresses_and_paths_without_one_pass(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "region=East").mkdir()
    assert load_settings(flags={"source": text}).source[0].endswith(text)


def test_command_neither_shows_nor_makes_anything(tmp_path):
    address, log = f"host=127.0.0.1 password={SECRET}", REPOSITORY / "data" / "orders.csv"
    places = [["run", log, "--warehouse"], ["run", "--config"], ["init", log, "--config"]]
    for arguments in [*places, [], ["run", log, "--phases"], ["demo"]]:
        finished = command(*arguments, address, cwd=tmp_path)
        assert finished.returncode == 2 and SECRET not in finished.stderr + finished.stdout
    assert not list(tmp_path.iterdir())


def test_last_runs_settings_keep_no_secret_and_no_confirmation(tmp_path):
    options = {"spark.hadoop.fs.s3a.secret.key": SECRET, "spark.executor.memory": "8g"}
    flags = {"source": "log.csv", "out": tmp_path, "spark_options": options, "allow_shrink": True}
    make_work_folder(settings := load_settings(flags=flags))
    remember(settings)
    again = load_settings(remembered(tmp_path))
    assert (again.spark_options, again.allow_shrink) == ({"spark.executor.memory": "8g"}, False)
