"""A live table's recorded history, through a series of runs into one folder."""

import json
import shutil

import duckdb
import pytest

from dagster_pipeline.errors import InputError
from tests.support.harness import run

STEADY = "".join(f"{number},Open,,north\n" for number in range(100, 130))
RECORDED = "select object_id, status, is_deleted, recorded_at from recorded_statuses order by all"


def extract(rows):
    return f"id,status,owner,region\n{rows}{STEADY}"


def recorded(folder):
    with duckdb.connect(folder / "out" / "history.duckdb", read_only=True) as history:
        return history.sql(RECORDED).fetchall()


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder, flags = tmp_path_factory.mktemp("current"), {"shape": "current", "actor": "owner"}
    run(folder, extract("a,Open,desk,x\nb,Open,desk,x\nc,Open,desk,x\n"), **flags, only="flow")
    run(folder, extract("a,Work,desk,x\nc,,desk,x\nd,Open,,x\n"), **flags, only="flow")
    shutil.rmtree(folder / "out" / ".statusflow")
    rows = "a,Fixed,field,y\nb,Work,desk,x\nc,Open,desk,x\nd,Open,,x\n"
    return run(folder, extract(rows), **flags, attributes=("region",), rename=("Fixed=Done",))


def test_each_run_records_what_changed(results):
    assert results.rows(
        "select object_id, status, end_reason, is_start_known from fct_stays where object_id >= 'a' order by 1, step"
    ) == [
        ("a", "Open", "moved", False),
        ("a", "Work", "moved", True),
        ("a", "Done", None, True),
        ("b", "Open", "deleted", False),
        ("b", "Work", None, True),
        ("c", "Open", None, False),
        ("d", "Open", None, True),
    ]


def test_settings_may_change_and_the_record_keeps_the_sources_own_words(results):
    [(actor, attributes)] = results.rows(
        "select actor, attributes from rpt_objects where object_id = 'a'"
    )
    assert (actor, json.loads(attributes)) == ("field", {"region": "y"})
    assert ("a", "Fixed") in [row[:2] for row in recorded(results.source.parent)]


@pytest.mark.parametrize(
    ("rows", "flags", "message"),
    [
        ("id,status\n", {}, "has no rows"),
        ("id,status\na,Done\n", {}, "--allow-shrink"),
        (extract(""), {"id": "region"}, "was recorded with --id id"),
        (extract("").replace("Open", ""), {}, "cannot be used"),
    ],
)
def test_bad_extract_leaves_the_record_alone(results, rows, flags, message):
    before = recorded(results.source.parent)
    with pytest.raises(InputError, match=message):
        run(results.source.parent, rows, shape="current", only="flow", **flags)
    assert recorded(results.source.parent) == before


def test_run_of_another_shape_leaves_the_record_alone(results):
    before = recorded(results.source.parent)
    run(results.source.parent, "id,to,logtime\n1,A,2024-01-01\n1,B,2024-01-02\n", only="flow")
    assert recorded(results.source.parent) == before


def test_newer_format_is_refused(results):
    with duckdb.connect(results.settings.history_database) as history:
        history.execute("update meta set value = '3' where key = 'format_version'")
    with pytest.raises(InputError, match="newer statusflow"):
        run(results.source.parent, extract(""), shape="current")
