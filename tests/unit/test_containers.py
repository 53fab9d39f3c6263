"""Every container loads the same rows."""

import json

import psycopg
import pytest

from dagster_pipeline.errors import InputError
from tests.support import exports
from tests.unit.conftest import load_path

EXPECTED = sorted(exports.LOG[["id", "logtime", "to"]].itertuples(index=False, name=None))


def events(rows):
    return sorted((row["object_id"], row["event_at"], row["status"]) for row in rows)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("containers")
    exports.write_containers(folder)
    return folder


@pytest.mark.parametrize(
    "name",
    [
        "log.tsv",
        "log.parquet",
        "log.json",
        "log.jsonl.gz",
        "jira.json",
        "log.xes.gz",
        "log.xlsx",
        "log.sqlite",
        "log.duckdb",
    ],
)
def test_container_needs_no_flags(folder, name):
    assert events(load_path(folder / name)) == EXPECTED


def test_folders_and_patterns_may_mix_containers_and_column_orders(tmp_path):
    (tmp_path / "2024").mkdir()
    exports.PLAIN[:50].to_csv(tmp_path / "part.csv", index=False)
    exports.PLAIN[50:].iloc[:, ::-1].to_parquet(tmp_path / "2024" / "part.parquet")
    (tmp_path / "README.md").write_text("Not data")
    for source in (tmp_path, tmp_path / "**" / "part.*"):
        rows = load_path(source)
        assert events(rows) == EXPECTED
        assert {row["source"] for row in rows} == {"part.csv", "2024/part.parquet"}


@pytest.mark.parametrize(
    ("name", "table"), [("log.sqlite", '"status history"'), ("log.duckdb", "history")]
)
def test_database_takes_a_query_and_is_never_written(folder, name, table):
    before = (folder / name).read_bytes()
    assert len(load_path(folder / name, query=f"select * from {table} limit 3; ")) == 3
    with pytest.raises(InputError):
        load_path(
            folder / name, query=f"select 1) as x; delete from {table}; select * from (select 1"
        )
    with pytest.raises(InputError, match=r"no table 'histroy'.*\nTables found: main\."):
        load_path(folder / name, table="histroy")
    assert (folder / name).read_bytes() == before


def test_postgres_table_and_query(postgres, monkeypatch):
    with psycopg.connect(postgres) as database:
        database.execute(
            'create table "Status Log" (id text, "to" text, logtime timestamptz, weight numeric)'
        )
        database.execute("create sequence counter; set timezone = 'UTC'")
        database.execute("alter database postgres set timezone = 'Asia/Tokyo'")
        with database.cursor().copy('copy "Status Log" from stdin') as copy:
            for row in exports.PLAIN.itertuples(index=False):
                copy.write_row(row)
        database.execute('create materialized view kept as select * from "Status Log"')
    assert events(load_path(postgres, table="public.status log")) == EXPECTED
    assert events(load_path(postgres, table="kept")) == EXPECTED
    assert (
        events(load_path(postgres, query="""select * from "Status Log" where id like 'T-%'"""))
        == EXPECTED
    )
    with pytest.raises(InputError, match="read-only"):
        load_path(postgres, query="""select *, nextval('counter') from "Status Log" """)
    monkeypatch.setenv("PGPASSWORD", "not-the-password")
    with pytest.raises(InputError, match="authentication failed") as refusal:
        load_path(postgres, table="status log")
    assert "not-the-password" not in str(refusal.value)


def test_jira_changelog_that_is_cut_short_invents_no_start(load):
    issue = max(exports.jira_issues()["issues"], key=lambda issue: issue["changelog"]["total"])
    del issue["changelog"]["histories"][-1]
    rows = load(json.dumps(issue), "issue.json")
    assert all(row["from_status"] for row in rows)
    assert any(
        "cut" in note["message"]
        for note in load(json.dumps(issue), "issue.json", raw="source_notes")
    )
