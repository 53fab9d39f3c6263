"""One run on a shuffled log in which each process is one scenario."""

import json
import random
from datetime import datetime

import pytest

from dagster_pipeline.dbt.runner import parsed_project, run_dbt
from dagster_pipeline.dbt.variables import dbt_vars
from dagster_pipeline.engines.opening import open_engine
from dagster_pipeline.engines.source_vars import source_vars
from dagster_pipeline.publishing.release import DATABASE, release
from dagster_pipeline.publishing.summary import summary
from dagster_pipeline.storage.connections import connect
from tests.support.harness import run

HOSTILE = "it's {{ 1 / 0 }} {% x %}; --"
HEADER = f"process,id,from,to,logtime,seq,weight,owner,{HOSTILE}"
SCENARIOS = f"""
order,a,,C,2024-01-01,10
order,a,,B,2024-01-01,9
order,a,,A,2024-01-01,8
chain,a,,Z,2024-01-01
chain,a,Y,Z,2024-01-02
chain,a,Z,Y,2024-01-02
chain,a,Z,A,2024-01-03
chain,a,X,Z,2024-01-03
chain,a,Z,X,2024-01-03
support,a,,New,2024-01-01
support,a,,Work,2024-01-02
support,a,,Check,2024-01-03
support,a,,Done,2024-01-04
support,b,,New,2024-01-01
support,b,,Done,2024-01-02
support,b,,Check,2024-01-02
support,b,,Work,2024-01-02
offsets,a,,A,2024-03-31T01:30:00+01:00
offsets,a,,B,2024-03-31T03:30:00+02:00
spelling,a,,Open,2024-01-01
spelling,b,,Open ,2024-01-01
spelling,c,,open,2024-01-01
Spelling,c,,OPEN,2024-01-02
edits,a,,Open,2024-01-01,,5,desk,north
edits,a,,Open,2024-01-02,,8,field,
edits,a,,Done,2024-01-03
edits,a,,Done,2024-01-03
edits,a,,Done,2024-04-01,,9
back,a,,Open,2024-01-01 00:00:00
back,a,,Done,2024-01-01 00:00:02
back,a,,Open,2024-01-01 00:00:03
gap,a,A,B,2024-01-01
gap,a,C,D,2024-01-02
future,a,,Open,2024-01-01
future,a,,Done,2999-01-01
text,007,,{HOSTILE},2024-01-01
text,7,,NA,2024-01-01
rejects,,,Open,2024-01-01
rejects,a,,,2024-01-01
rejects,a,,Open,
rejects,a,,Open,yesterday
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    lines = SCENARIOS.strip().splitlines()
    random.Random(0).shuffle(lines)
    return run(
        tmp_path_factory.mktemp("history") / f'"{HOSTILE}',
        "\n".join([HEADER, *lines]),
        process="process",
        order="seq",
        actor="owner",
        attributes=(HOSTILE,),
    )


def paths(results, process):
    return results.rows("select path from fct_variants where process = ? order by 1", process)


@pytest.mark.parametrize(
    ("process", "path"),
    [
        ("order", "A > B > C"),
        ("chain", "Z > Y > Z > X > Z > A"),
        ("support", "New > Work > Check > Done"),
        ("spelling", "Open"),
        ("edits", "Open > Done"),
        ("back", "Open > Done > Open"),
        ("future", "Open"),
    ],
)
def test_scenario_has_its_one_path(results, process, path):
    assert paths(results, process) == [(path,)]


def test_ties_are_counted(results):
    assert results.value("select sum(tied_count) from fct_edges where process = 'support'") == 2


def test_offsets_give_true_elapsed_seconds(results):
    assert results.value("select median_seconds from fct_edges where process = 'offsets'") == 3600


def test_edits_are_kept_and_feed_the_next_transition(results):
    assert results.value("select count(*) from fct_events where process = 'edits'") == 4
    assert results.rows(
        "select duration_seconds, weight, actor from fct_transitions where process = 'edits'"
    ) == [(2 * 86_400, 8, "field")]


def test_stated_edges_count_and_none_is_invented_over_a_gap(results):
    assert results.rows(
        "select from_status, to_status, median_seconds from fct_edges "
        "where process = 'gap' order by 1"
    ) == [("A", "B", None), ("C", "D", None)]


def test_users_text_stays_text(results):
    assert paths(results, "text") == [("NA",), (HOSTILE,)]
    attributes = results.value(
        "select attributes from fct_stays where process = 'edits' and step = 2"
    )
    assert json.loads(attributes) == {HOSTILE: "north"}


def test_every_row_is_accounted_for(results):
    assert results.rows(
        "select read_count, used_count, repeated_count, rejected_count, later_count, gap_count, "
        "as_of from rpt_runs"
    ) == [(41, 32, 4, 4, 1, 1, datetime(2024, 4, 1))]
    assert "41 rows read: 32 used, 4 rejected, 4 repeated, 1 dated later" in summary(
        results.settings
    )


def test_rejected_rows_give_their_reason_and_line(results):
    lines = results.source.read_text().splitlines()
    rejected = results.rows("select reason, row_number from fct_rejected_rows")
    assert {reason: lines[number - 1] for reason, number in rejected} == {
        "no id": "rejects,,,Open,2024-01-01",
        "no status": "rejects,a,,,2024-01-01",
        "no time": "rejects,a,,Open,",
        "unreadable time": "rejects,a,,Open,yesterday",
    }


def test_published_file_holds_the_public_tables_described_and_plainly_typed(results):
    contents = parsed_project().published_contents()
    tables = results.rows("""
        select table_name, comment from duckdb_tables()
        union all select view_name, comment from duckdb_views() where not internal
    """)
    public = [name for name, _ in sorted(tables) if name not in contents.private_names]
    assert public == [table.name for table in contents.tables]
    columns = results.rows(
        "select data_type, comment from duckdb_columns() where table_name in ?", public
    )
    assert all(comment for _, comment in tables + columns)
    plain = {"VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMP"}
    assert {data_type for data_type, _ in columns} <= plain
    with connect(results.settings.published_database, read_only=True) as connection:
        [(tags,)] = connection.sql(
            "select tags from duckdb_databases() where not internal"
        ).fetchall()
    assert tags["storage_version"].startswith("v1.0.0")


def test_publishing_again_does_not_grow_the_file(results, tmp_path):
    settings = results.copied_to(tmp_path).settings
    size = settings.published_database.stat().st_size
    with open_engine(settings, is_fresh=False) as engine:
        release(engine, settings, parsed_project().published_contents(), [DATABASE])
    assert settings.published_database.stat().st_size < 1.2 * size


def test_dbt_development_tests_pass(results):
    nodes = parsed_project().manifest["nodes"]
    tests = [key for key, node in nodes.items() if "development" in node["tags"]]
    with open_engine(results.settings, is_fresh=False) as engine:
        variables = dbt_vars(results.settings) | source_vars(engine)
        tests = [key for key in tests if parsed_project().applies(nodes[key], variables)]
        outcomes = run_dbt(
            "test",
            tests,
            variables=variables,
            folder=results.settings.work_folder,
            is_verbose=False,
        )
    assert len(outcomes) == len(tests) > 0
    assert {test.name: test.message for test in outcomes if test.status != "pass"} == {}
