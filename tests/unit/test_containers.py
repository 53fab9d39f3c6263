"""Every container loads the same rows."""

import json

import pandas as pd
import psycopg
import pytest
import yaml

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.detection.plan import Filter
from dagster_pipeline.sources.proposal import propose
from dagster_pipeline.sources.reading import open_and_detect
from tests.support import exports
from tests.support.harness import PUBLIC_DATA, REAL_LOGS, REPOSITORY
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


@pytest.mark.parametrize(
    ("header", "flags"),
    [
        ("Case ID,Activity,Timestamp", '--status Activity --time Timestamp --id "Case ID"'),
        (
            "id,order_id,old_status,new_status,changedAt",
            "--status new_status --time changedAt --id order_id --from old_status",
        ),
        (
            "key,state,valid_from,valid_to",
            "--status state --time valid_from --end valid_to --id key --shape intervals",
        ),
    ],
)
def test_clear_headers_need_no_flags(tmp_path, header, flags):
    width = header.count(",")
    (tmp_path / "log.csv").write_text(f"{header}\n1{',x' * width}\n2{',x' * width}\n")
    plan = open_and_detect(load_settings(flags={"source": tmp_path / "log.csv"})).plan
    assert plan.detected_flags == flags


def test_plan_locates_each_role_in_each_table(tmp_path):
    (tmp_path / "a.csv").write_text("ticket_id,field_name,updated,value\n1,status,2024-01-01,A\n")
    (tmp_path / "b.csv").write_text("Value;Updated;Field Name;Ticket ID\nB;2024-01-02;status;1\n")
    plan = open_and_detect(load_settings(flags={"source": tmp_path})).plan
    assert plan.shape == "events"
    assert plan.columns == (
        {"id": 0, "where_1": 1, "time": 2, "status": 3},
        {"id": 3, "where_1": 2, "time": 1, "status": 0},
    )
    assert plan.filters == (Filter("where_1", "field_name", ("status",)),)
    assert plan.number_format.may_be_comma


def test_doubtful_header_is_asked_about(load):
    with pytest.raises(InputError, match="holds the time"):
        load("ticket,status,created_at,updated_at\n1,A,2024-01-01,2024-01-02\n")


def proposed(source, folder):
    """The settings of a run on the file that `init` proposes."""
    (folder / "statusflow.yml").write_text(propose(load_settings(flags={"source": source}), folder))
    return open_and_detect(load_settings(folder / "statusflow.yml")).plan.completed_settings


@pytest.mark.parametrize("shape", ["intervals", "snapshots", "current"])
def test_init_proposes_the_shape(tmp_path, shape):
    assert proposed(REPOSITORY / "data" / f"tickets_{shape}.csv", tmp_path).shape == shape


@pytest.mark.public_data
@pytest.mark.parametrize("name", REAL_LOGS)
def test_init_proposes_the_columns_of_real_logs(tmp_path, name):
    settings = proposed(PUBLIC_DATA / "logs" / f"{name}.csv.gz", tmp_path)
    assert settings.model_dump(include=set(REAL_LOGS[name])) == REAL_LOGS[name]
    assert settings.shape == "events"


def test_init_quotes_what_yaml_would_misread(tmp_path):
    pd.DataFrame({"a: #1": [1, 1, 2], "yes": ["x", "y", "x"], "[t]": "2024-01-01"}).to_csv(
        tmp_path / "log.csv", index=False
    )
    text = propose(load_settings(flags={"source": tmp_path / "log.csv"}), tmp_path)
    assert yaml.safe_load(text) | {"shape": None} == {
        "source": "log.csv",
        "shape": None,
        "id": "a: #1",
        "status": "yes",
        "time": "[t]",
    }


def test_init_leaves_a_purchase_table_without_a_status(tmp_path):
    (tmp_path / "log.csv").write_text("buyer,day,amount\n1,2024-01-01,5\n1,2024-01-02,6\n")
    text = propose(
        load_settings(flags={"source": tmp_path / "log.csv", "customer": "buyer"}), tmp_path
    )
    assert set(yaml.safe_load(text)) == {"source", "shape", "time", "customer"}
