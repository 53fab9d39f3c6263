"""One history gives the same transitions in every shape and from every system."""

from datetime import datetime

import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support import exports
from tests.support.harness import run
from tests.support.models import built

TRANSITIONS = """
    select object_id, from_status, to_status, changed_at, duration_seconds
    from fct_transitions where process = 'default' order by object_id, step
"""
STAYS = "select status, end_reason, day(entered_at), day(left_at), is_start_known from fct_stays"


def transitions_of(log):
    log = log[log["to"] != log.groupby("id")["to"].shift()].sort_values("id", kind="stable")
    before = log.groupby("id").shift()
    seconds = (log["logtime"] - before["logtime"]).dt.total_seconds()
    rows = zip(log["id"], before["to"], log["to"], log["logtime"], seconds, strict=True)
    return [row for row in rows if pd.notna(row[1])]


@pytest.mark.parametrize("preset", list(exports.systems()))
def test_system_needs_only_its_lookup(tmp_path, preset):
    lookup = pd.DataFrame({"id": [*exports.CODES.values(), "99"], "name": [*exports.CODES, "Done"]})
    lookup.to_csv(tmp_path / "names.csv", index=False)
    rows = exports.systems()[preset]
    rows.to_csv(tmp_path / "log.csv", index=False)
    with built(tmp_path, tmp_path / "log.csv", lookup=tmp_path / "names.csv") as results:
        assert results.rows(TRANSITIONS) == transitions_of(exports.LOG)
        assert results.value("select read_count from rpt_runs") == len(rows)
        note = results.value("select message from raw.source_notes where topic = 'chosen'")
        assert f"preset {preset}." in note


def test_interval_scenarios(tmp_path):
    results = run(
        tmp_path,
        """id,status,dbt_valid_from,dbt_valid_to,dbt_is_deleted
        back,Open,2024-01-01,2024-01-03
        back,Work,2024-01-10,
        flagged,Open,2024-01-01,2024-01-03,False
        flagged,Open,2024-01-03,2024-01-05,True
        flagged,Open,2024-01-05,2050-01-01,False
        gone,Open,2024-01-01,2024-01-20
        inclusive,Open,2024-01-01,2024-01-04
        inclusive,Work,2024-01-05,31/12/9999
        twice,Open,2024-01-01,
        twice,Open,2024-01-01,2024-01-02
        twice,Work,2024-01-02,
        wrong,Open,2024-01-01,2024-01-09
        wrong,Work,2024-01-05,2024-01-07
        wrong,Work,2024-01-12,2024-01-11
        wrong,Done,2024-01-09,NULL
        """,
    )
    stays = {
        name: results.rows(f"{STAYS} where object_id = ? order by step", name)
        for (name,) in results.rows("select object_id from rpt_objects")
    }
    assert stays == {
        "back": [("Open", "deleted", 1, 3, True), ("Work", None, 10, None, True)],
        "flagged": [("Open", "deleted", 1, 3, True), ("Open", None, 5, None, True)],
        "gone": [("Open", "deleted", 1, 20, True)],
        "inclusive": [("Open", "moved", 1, 5, True), ("Work", None, 5, None, True)],
        "twice": [("Open", "moved", 1, 2, True), ("Work", None, 2, None, True)],
        "wrong": [
            ("Open", "moved", 1, 5, True),
            ("Work", "moved", 5, 9, True),
            ("Done", "moved", 9, 12, True),
            ("Work", None, 12, None, True),
        ],
    }
    assert results.rows("select reason from fct_rejected_rows") == []
    assert results.value("select message from rpt_notes where topic = 'ignored_end'").startswith(
        "The end is before the start in 1 row (row 15)"
    )
    assert results.rows("select deleted_at from rpt_objects where deleted_at is not null") == [
        (datetime(2024, 1, 20),)
    ]
    assert results.rows("select 1 from rpt_open_objects where object_id = 'gone'") == []


def test_snapshots_give_the_transitions_to_their_period(tmp_path):
    rows = exports.snapshots()
    days = sorted(set(rows["snapshot_date"]))[:4]
    odd = [
        ("away", "New", days[0]),
        ("away", "Work", days[2]),
        ("both", "New", days[3]),
        ("both", "Work", days[3]),
    ]
    results = run(tmp_path, pd.concat([rows, pd.DataFrame(odd, columns=rows.columns)]), only="flow")
    expected = transitions_of(rows.set_axis(["id", "to", "logtime"], axis="columns"))
    assert [row[:4] for row in results.rows(TRANSITIONS)] == [row[:4] for row in expected]
    assert results.rows(f"{STAYS} where object_id = 'away' order by step") == [
        ("New", "deleted", days[0].day, days[1].day, False),
        ("Work", "deleted", days[2].day, days[3].day, True),
    ]
    assert (
        results.rows("select reason from fct_rejected_rows")
        == [("two statuses in one snapshot",)] * 2
    )


def test_mapping_merges_and_ignores_statuses(tmp_path):
    results = run(
        tmp_path,
        "id,from,to,logtime\n1,,New,2024-01-01\n1,New,Spam?,2024-01-02\n1,Spam?,Fixed,2024-01-03\n1,Fixed,Closed,2024-01-04\n",
        rename=("fixed=Done", "Closed=Done"),
        ignore=("spam?",),
        terminal=("Done",),
        only="flow",
    )
    assert results.rows(TRANSITIONS) == [("1", "New", "Done", datetime(2024, 1, 3), 172_800)]
    assert results.rows("select used_count, repeated_count, filtered_count from rpt_runs") == [
        (2, 1, 1)
    ]


@settings(derandomize=True, deadline=None, max_examples=2, phases=[Phase.generate])
@given(st.lists(st.randoms(use_true_random=True), min_size=20, max_size=20))
def test_resending_splitting_and_shuffling_change_nothing(tmp_path_factory, generators):
    """Each process is one mangled copy. Half have dates for times, hence ties, and an order column."""
    folder, parts, expected = tmp_path_factory.mktemp("mangled"), [[], [], []], []
    for number, generator in enumerate(generators):
        log = exports.LOG.assign(process=f"{number:02}")
        log = (
            log.assign(logtime=log["logtime"].dt.floor("D")) if number % 2 else log.assign(seq=None)
        )
        expected += transitions_of(log)
        rows = log[["process", "id", "to", "logtime", "seq"]].to_numpy().tolist()
        rows += generator.choices(rows, k=generator.randrange(len(rows)))
        generator.shuffle(rows)
        for row in rows:
            generator.choice(parts).append(row)
    for number, rows in enumerate(parts):
        pd.DataFrame(rows, columns=["process", "id", "to", "logtime", "seq"], dtype=object).to_csv(
            folder / f"{number}.csv", index=False
        )
    results = run(folder, folder / "*.csv", process="process", order="seq", only="flow")
    assert (
        results.rows(TRANSITIONS.replace("where process = 'default' order by", "order by process,"))
        == expected
    )
