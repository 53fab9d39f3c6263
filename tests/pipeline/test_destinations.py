"""Publishing beside users' own files and tables."""

import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import duckdb
import psycopg
import pytest

from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.errors import InputError, RunError
from dagster_pipeline.orchestration.execution import execute
from dagster_pipeline.progress import Progress
from dagster_pipeline.publishing import release, warehouses
from dagster_pipeline.publishing.destinations import check_destinations
from dagster_pipeline.sources.files import source_files
from dagster_pipeline.storage import files
from dagster_pipeline.storage.results import results_file
from tests.support.harness import POSTGRES_PASSWORD, REPOSITORY, Results, free_port, run

PARTS = [release.HISTORY, release.DATABASE, release.REPORT, release.PARQUET, release.WAREHOUSE]
WRITER = """
import duckdb, sys
database = duckdb.connect(sys.argv[1])
database.execute("create table mine as select 1 as step")
print(flush=True)
input()
database.execute("insert into mine values (2)")
"""


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("destinations")
    log = (REPOSITORY / "data" / "orders.csv").read_text()
    header, row, rest = log.split("\n", 2)
    with_nul = "\n".join([header, row.replace(",", "\0,", 1), rest])
    return run(folder, with_nul, only="flow", parquet=folder / "files")


@pytest.fixture
def settings(first, tmp_path):
    """A copy of a finished run, with its work files, that a test may spoil."""
    shutil.copytree(first.source.parent, tmp_path, dirs_exist_ok=True)
    return first.settings.model_copy(
        update={
            "source": (str(tmp_path / "log.csv"),),
            "out": tmp_path / "out",
            "parquet": tmp_path / "files",
        }
    )


@pytest.fixture(scope="module")
def tables():
    return parsed_project().public_tables()


@pytest.fixture(scope="module")
def contents():
    return parsed_project().published_contents()


def publish(settings, **changes):
    settings = settings.model_copy(update=changes)
    with open_engine(settings, is_fresh=False) as work:
        release.release(work, settings, parsed_project().published_contents(), PARTS)


def outputs(settings):
    found = [*settings.out.iterdir(), *settings.parquet.iterdir()]
    return {file: file.read_bytes() for file in found if file.is_file()}


def test_users_files_under_our_names_are_refused(settings, contents):
    check_destinations(settings, contents)
    own_rows = settings.parquet / "fct_stays.parquet"
    duckdb.execute(f"copy (select 'mine' as process) to '{own_rows}'")
    with pytest.raises(InputError, match=r"did not make .*fct_stays\.parquet"):
        check_destinations(settings, contents)
    settings.published_database.write_text("my notes")
    with pytest.raises(InputError, match="not a DuckDB file"):
        check_destinations(settings, contents)
    settings.report.write_text("<h1>My report</h1>")
    with pytest.raises(InputError, match=r"did not make .*report\.html"):
        check_destinations(settings, contents)


@pytest.mark.parametrize("kind", ["table", "view"])
def test_users_table_under_our_name_is_refused(settings, contents, kind):
    with duckdb.connect(settings.published_database) as database:
        database.execute(
            f"drop table fct_edges; create {kind} FCT_Edges as select 'mine' as process"
        )
    before = outputs(settings)
    for attempt in (lambda: check_destinations(settings, contents), lambda: publish(settings)):
        with pytest.raises(InputError, match="fct_edges that statusflow did not make"):
            attempt()
    assert outputs(settings) == before


def test_users_column_in_our_table_is_refused(settings, contents):
    with duckdb.connect(settings.published_database) as database:
        database.execute("alter table rpt_statuses add column my_note varchar")
    with pytest.raises(InputError, match="column my_note in rpt_statuses"):
        check_destinations(settings, contents)


def test_run_never_overwrites_what_it_reads(settings, contents, tmp_path):
    (tmp_path / "link.parquet").symlink_to(settings.parquet / "fct_events.parquet")
    published, warehouse = str(settings.published_database), str(tmp_path / "own.duckdb")
    for changes in (
        {"source": (str(settings.parquet / "fct_events.parquet"),)},
        {"source": (str(tmp_path / "link.parquet"),)},
        {"schema_file": settings.parquet / "fct_edges.parquet"},
        {"source": (published,), "table": "FCT_events"},
        {"source": (warehouse,), "warehouse": warehouse, "table": "statusflow.fct_events"},
    ):
        with pytest.raises(InputError, match="would overwrite"):
            check_destinations(settings.model_copy(update=changes), contents)
    with pytest.raises(InputError, match="the run's own files"):
        check_destinations(settings.model_copy(update={"warehouse": published}), contents)


@pytest.mark.parametrize("way", ["folder", "pattern", "shell"])
def test_source_takes_in_users_files_and_none_of_ours(settings, tmp_path, way):
    users_files = [
        tmp_path / "files" / "fct_more.parquet",
        tmp_path / "log.csv",
        tmp_path / "out" / "2.csv",
    ]
    duckdb.execute(f"copy (select 1 as id) to '{users_files[0]}'")
    users_files[2].write_text("id")
    (tmp_path / "statusflow.yml").write_text("source: .")
    (tmp_path / "empty").mkdir()
    source = {
        "folder": [tmp_path],
        "pattern": [tmp_path / "**" / "*"],
        "shell": [path for path in tmp_path.rglob("*") if ".statusflow" not in path.parts],
    }[way]
    for out in (settings.out, tmp_path / "another"):
        changed = settings.model_copy(update={"source": tuple(map(str, source)), "out": out})
        assert sorted(source_files(changed)) == users_files


def test_permissions_are_kept_and_cover_the_work_files(settings):
    before = outputs(settings)
    for file in before:
        file.chmod(0o600)
    publish(settings)
    assert {stat.S_IMODE(file.stat().st_mode) for file in outputs(settings)} == {0o600}
    assert stat.S_IMODE(settings.work_folder.stat().st_mode) == 0o700


@pytest.mark.parametrize("name", ["statusflow.duckdb", "history.duckdb"])
def test_open_writer_loses_nothing(settings, name):
    path = settings.out / name
    arguments = [sys.executable, "-c", WRITER, path]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        with pytest.raises(RunError, match=f"{name} is open for writing"):
            publish(settings)
        writer.communicate(b"\n")
    with duckdb.connect(path), pytest.raises(RunError, match="open for writing"):
        publish(settings)
    publish(settings)
    with duckdb.connect(path, read_only=True) as database:
        assert database.sql("from mine").fetchall() == [(1,), (2,)]


def test_no_writer_can_start_while_its_file_is_being_replaced(settings):
    with duckdb.connect() as connection, files.Drafts() as drafts:
        with drafts.database(connection, settings.published_database):
            pass
        arguments = [sys.executable, "-c", WRITER, settings.published_database]
        late = subprocess.run(arguments, input=b"\n", capture_output=True)
    assert b"Could not set lock" in late.stderr


def test_file_that_cannot_be_replaced_as_on_windows_changes_nothing(settings, monkeypatch):
    """There, renaming over a file fails while any process has it open, this one included."""
    replace, before = Path.replace, outputs(settings)

    def as_on_windows(path, target):
        if target in {link.resolve() for link in Path("/proc/self/fd").glob("*")}:
            raise PermissionError
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files, "_PATIENCE_SECONDS", 0)
    with settings.report.open(), pytest.raises(RunError, match="Close the program"):
        publish(settings)
    assert outputs(settings) == before
    publish(settings)


def test_unreachable_warehouse_stops_the_run_before_its_work(settings):
    before, progress, stages = outputs(settings), Progress(), []
    progress.begin = stages.append
    address = f"postgresql://analyst@127.0.0.1:{free_port()}/postgres"
    with pytest.raises(RunError, match="PostgreSQL"):
        execute(settings.model_copy(update={"warehouse": address}), progress=progress)
    assert stages == ["Starting", "Reading the source"] and outputs(settings) == before


@pytest.mark.parametrize("kind", ["duckdb", "postgres"])
def test_warehouse_keeps_its_views_and_fails_with_nothing_changed(
    settings, tables, request, tmp_path, kind
):
    is_file = kind == "duckdb"
    address = str(tmp_path / "own.duckdb") if is_file else request.getfixturevalue("postgres")
    connect = duckdb.connect if is_file else psycopg.connect
    name, schema = 'My "flow" 100%', '"My ""flow"" 100%"'
    with connect(address) as database:  # In DuckDB's default format.
        database.execute("create schema theirs")
    publish(settings, warehouse=address, warehouse_schema=name)
    columns = "status, visit_count, waiting_share, is_terminal"
    with connect(address) as database:
        database.execute(f"create view mine as select {columns} from {schema}.rpt_statuses")
    publish(settings, warehouse=address, warehouse_schema=name)
    with connect(address) as database:
        database.execute(f"alter table {schema}.rpt_spans alter column span type date using null")
    before = outputs(settings)
    with pytest.raises(RunError):
        publish(settings, warehouse=address, warehouse_schema=name)
    assert outputs(settings) == before
    with connect(address) as database:
        assert sorted(database.execute("select * from mine").fetchall()) == sorted(
            Results(settings).rows(f"select {columns} from rpt_statuses")
        )
        database.execute(f"alter table {schema}.fct_edges add column my_note varchar")
    with pytest.raises(InputError, match="column my_note in fct_edges"):
        warehouses.check(address, name, tables)
    with connect(address) as database:
        database.execute(f"drop table {schema}.fct_edges; create table {schema}.fct_edges (a int)")
    with pytest.raises(InputError, match="fct_edges that statusflow did not make"):
        warehouses.check(address, name, tables)


def test_postgres_role_with_one_schema_under_replication_and_two_publishers(
    first, tables, postgres
):
    with psycopg.connect(postgres, autocommit=True) as server:
        server.execute("create database replicated")
        server.execute(f"create role modest login password '{POSTGRES_PASSWORD}'")
        server.execute("alter role modest set default_transaction_isolation = 'repeatable read'")
    database = postgres.removesuffix("postgres") + "replicated"
    with psycopg.connect(database) as server:
        server.execute("create schema flow authorization modest")
        server.execute("create publication everything for all tables")
    address = database.replace("analyst@", "modest@")
    with pytest.raises(RunError, match="permission denied"):
        warehouses.check(address, "another", tables)
    warehouses.check(address, "flow", tables)
    arguments = (first.settings.published_database, address, "flow", tables)
    with ThreadPoolExecutor(3) as publishers:
        list(publishers.map(lambda _: warehouses.write(*arguments), range(3)))
    ids = "select object_id from {}fct_events"
    with psycopg.connect(address) as server:
        found = sorted(key for (key,) in server.execute(ids.format("flow.")))
    assert found == sorted(key.replace("\0", "\ufffd") for (key,) in first.rows(ids.format("")))
    assert any("\ufffd" in key for key in found)


@pytest.mark.parametrize(
    ("made", "query"),
    [
        ("create view mine as select count(*) from fct_stays", "from mine"),
        ("create macro mine() as table select count(*) from fct_stays", "from mine()"),
        ("create schema own; create table own.mine as select 1", "from own.mine"),
        ("create sequence mine", "select count(*) from duckdb_sequences() having count(*) = 1"),
        ("create type mine as enum ('a')", "select cast('a' as mine)"),
    ],
)
def test_whatever_users_add_to_the_file_survives_a_fresh_build(settings, made, query):
    with open_engine(settings, is_fresh=False):
        pass  # The work folder now holds the file as a run builds it.
    with duckdb.connect(settings.published_database) as database:
        database.execute(made)
    before = Results(settings).rows(query)
    publish(settings)
    assert Results(settings).rows(query) == before != []


def test_tables_of_an_earlier_release_become_views(settings, contents):
    before = Results(settings).rows("from fct_transitions order by all")
    earlier = settings.out / "earlier.duckdb"
    with duckdb.connect(earlier) as database:
        database.execute(f"attach '{settings.published_database}' as now (read_only)")
        for table in contents.tables:
            database.execute(f"create table {table.name} as from now.{table.name}")
            database.execute(";".join(table.comments(table.name)))
        database.execute("create view mine as from fct_transitions")
    earlier.replace(settings.published_database)
    execute(settings)
    assert Results(settings).rows("from mine order by all") == before
    assert Results(settings).rows("from duckdb_views() where view_name = 'fct_transitions'")


def test_users_table_under_a_private_name_is_refused(settings, contents):
    with duckdb.connect(settings.published_database) as database:
        database.execute("create or replace table int_paths as select 'mine' as note")
    with pytest.raises(InputError, match="int_paths that statusflow did not make"):
        check_destinations(settings, contents)


def test_views_read_the_same_under_any_name_of_the_file(settings, tables, tmp_path):
    shutil.copy(settings.published_database, tmp_path / "renamed.duckdb")
    with duckdb.connect() as database:
        database.execute(f"attach '{tmp_path / 'renamed.duckdb'}' as other (read_only)")
        for table in tables:
            count = database.sql(f"select count(*) from other.{table.name}").fetchall()
            assert count == Results(settings).rows(f"select count(*) from {table.name}")


def test_work_after_a_kill_never_writes_to_the_published_file(settings):
    assert not results_file(settings).exists()
    results_file(settings).hardlink_to(settings.published_database)  # As just after the rename.
    before = outputs(settings)
    with open_engine(settings, is_fresh=False) as work:
        work.query("delete from fct_edges")
    assert outputs(settings) == before


@pytest.mark.parametrize("can_link", [True, False])
def test_draft_of_a_private_file_is_never_readable_by_others(tmp_path, monkeypatch, can_link):
    target, built = tmp_path / "target.duckdb", tmp_path / "built.duckdb"
    for file in (target, built):
        duckdb.connect(file).close()
    target.chmod(0o600)
    built.chmod(0o644)
    if not can_link:
        monkeypatch.setattr(Path, "hardlink_to", Mock(side_effect=OSError))
    with (
        duckdb.connect() as connection,
        files.Drafts() as drafts,
        drafts.database(connection, target, start_from=built) as draft,
    ):
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
