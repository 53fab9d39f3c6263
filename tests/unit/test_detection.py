"""Columns and shapes are chosen from the rows, or the right question is asked."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.detection import sample
from dagster_pipeline.sources.detection.plan import Filter
from dagster_pipeline.sources.reading import check_source, open_and_detect
from python_models.simulator import Workflow, simulate
from tests.support import exports
from tests.support.scenarios import STEADY
from tests.unit.conftest import load_path

HOUR = pd.Timedelta(hours=1)
ROLES = {
    "shape",
    "id",
    "status",
    "time",
    "end",
    "from",
    "lifecycle",
    "milestones",
    "where",
    "process",
}


def history(object_count=150, seed=1):
    """A log with the columns that real ones have beside the three that matter."""
    log = simulate(Workflow(STEADY), object_count=object_count, seed=seed, days=60).log
    generator = np.random.default_rng(seed)
    number = pd.factorize(log["id"])[0]
    return pd.DataFrame(
        {
            "object": log["id"],
            "old": log["from"],
            "status": log["to"],
            "time": log["logtime"],
            "row": np.arange(len(log)) + 1,
            "customer": generator.integers(0, object_count // 3, object_count)[number],
            "agent": log["to"].str[0] + generator.integers(0, 3, len(log)).astype(str),
            "region": generator.choice(["North", "South"], object_count)[number],
            "opened": log.groupby("id")["logtime"].transform("min"),
            "amount": generator.random(object_count).round(2)[number],
        }
    )


def orders(count=120, seed=1):
    """One row per order, of which the newest are not yet shipped or delivered."""
    generator = np.random.default_rng(seed)
    placed = pd.Timestamp("2024-01-01") + HOUR * pd.Series(
        np.sort(generator.integers(0, 2000, count))
    )
    shipped = placed + HOUR * generator.integers(1, 200, count)
    delivered = shipped + HOUR * generator.integers(1, 200, count)
    rows = pd.DataFrame(
        {
            "order_id": np.arange(count) + 1,
            "customer_id": generator.integers(0, count // 4, count),
            "region": generator.choice(["North", "South"], count),
            "delivered_at": delivered.where(delivered <= placed.max()),
            "placed_at": placed,
            "shipped_at": shipped.where(shipped <= placed.max()),
        }
    )
    steps = rows[["shipped_at", "delivered_at"]].notna().sum(axis="columns")
    return rows.assign(status=np.array(["placed", "shipped", "delivered"])[steps])


def plan(folder, rows, **flags):
    rows.to_csv(folder / "log.csv", index=False)
    return open_and_detect(load_settings(flags={"source": folder / "log.csv", **flags})).plan


def detected(folder, rows, **flags):
    values = plan(folder, rows, **flags).completed_settings.model_dump(by_alias=True)
    return {role: value for role, value in values.items() if value and role in ROLES}


def events(id, status="status", time="time", **others):
    return {"shape": "events", "id": id, "status": status, "time": time, **others}


@settings(
    max_examples=25,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    seed=st.integers(0, 50),
    object_name=st.sampled_from(
        ["ticket_id", "Case ID", "number", "widget_id", "thing", "Auftrag"]
    ),
    row_name=st.sampled_from(["ID", "history_id", "record_id", "entry_no"]),
    status_name=st.sampled_from(["status", "Activity", "order_state", "État", "step"]),
    sort_by=st.sampled_from(["time", "object", "status", "amount"]),
    random=st.randoms(),
)
def test_columns_are_found_whatever_their_names_and_order(
    tmp_path, seed, object_name, row_name, status_name, sort_by, random
):
    rows = history(seed=seed).drop(columns="old").sort_values(sort_by, kind="stable")
    names = {"object": object_name, "row": row_name, "status": status_name, "time": "logged"}
    rows = rows.rename(columns=names | {"customer": "customer_id", "agent": "agent_id"})
    rows = rows[random.sample(list(rows), rows.shape[1])]
    assert detected(tmp_path, rows) == events(object_name, status_name, "logged")


def test_whole_source_decides_where_the_first_rows_cannot(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_ROWS", 300)
    rows = history(600).sort_values("opened").sort_values("status", kind="stable")
    rows = exports.renamed(
        rows, customer_id="customer", order_id="object", status="status", time="time"
    )
    assert detected(tmp_path, rows) == events("order_id")
    check_source(
        load_settings(flags={"source": tmp_path / "log.csv"})
    )  # It leaves that to the load.


def test_snapshots_are_told_by_their_dates_even_in_a_file_each(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "SAMPLE_ROWS", 400)
    rows = exports.snapshots().rename(columns={"snapshot_date": "month"})
    for day, extract in rows.groupby("month"):
        extract.to_csv(tmp_path / f"{day:%F}.csv", index=False)
    assert open_and_detect(load_settings(flags={"source": tmp_path})).plan.shape == "snapshots"


def test_events_with_only_dates_are_no_snapshots(tmp_path):
    rows = history(600).assign(time=lambda rows: rows["time"].dt.date)
    assert detected(tmp_path, rows[["object", "status", "time"]])["shape"] == "events"


def test_old_status_is_believed_only_if_it_follows_the_history(tmp_path):
    rows = exports.renamed(
        history(), id="object", status="status", time="time", previous_status="old"
    )
    assert detected(tmp_path, rows)["from"] == "previous_status"
    assert "from" not in detected(tmp_path, rows.assign(previous_status="Paris"))


def test_two_likely_statuses_are_asked_about_with_their_values(tmp_path):
    rows = exports.renamed(
        history(), id="object", order_status="status", team_status="agent", time="time"
    )
    with pytest.raises(
        InputError, match=r"--status. It may be 'order_status' \(New, .* or 'team_status'"
    ):
        plan(tmp_path, rows)


def test_status_that_never_changes_gives_way_to_one_that_does(tmp_path):
    rows = exports.renamed(history(), id="object", state="region", task="status", time="time")
    assert detected(tmp_path, rows) == events("id", "task")


def test_ids_that_two_kinds_of_object_share_stay_apart(tmp_path):
    rows = pd.concat(
        history(seed=seed).assign(entity_type=kind)
        for seed, kind in enumerate(["Order", "Invoice"])
    ).rename(columns={"object": "entity_id"})[["entity_type", "entity_id", "status", "time"]]
    assert detected(tmp_path, rows) == events("entity_id", process="entity_type")


def test_date_and_clock_in_two_columns_are_one_time(tmp_path):
    log = history(20)
    times = {"Date": log["time"].dt.strftime("%d.%m.%Y"), "Time": log["time"].dt.strftime("%X")}
    assert detected(tmp_path, log[["object", "status"]].assign(**times))["time"] == "Date + Time"
    assert [row["event_at"] for row in load_path(tmp_path / "log.csv")] == list(log["time"])


def changelog(status_field):
    log = history().rename(
        columns={"object": "issue_id", "status": "new_value", "old": "old_value"}
    )
    owners = log.assign(field="assignee", new_value=log["agent"], old_value=None)
    rows = pd.concat([log.assign(field=status_field), owners])
    return rows[["issue_id", "field", "old_value", "new_value", "time"]]


@pytest.mark.parametrize("flags", [{}, {"id": "issue_id", "status": "new_value", "time": "time"}])
def test_changelog_of_all_fields_is_filtered_to_the_status(tmp_path, flags):
    others = {"from": "old_value", "where": {"field": ("Status",)}}
    assert detected(tmp_path, changelog("Status"), **flags) == events(
        "issue_id", "new_value", **others
    )


def test_changelog_without_a_field_named_like_a_status_is_asked_about(tmp_path):
    with pytest.raises(InputError, match=r"'field' says .*lane.*--where \"field=NAME\""):
        plan(tmp_path, changelog("lane"))
    assert detected(tmp_path, changelog("lane"), where={"field": ["lane"]})["status"] == "new_value"


def test_rows_that_copy_the_whole_object_are_not_filtered(tmp_path):
    log = history()[["object", "status", "time"]]
    rows = pd.concat(
        [log.assign(field="status"), log.assign(field="owner", time=log["time"] + HOUR)]
    )
    assert "where" not in detected(tmp_path, rows)


def test_periods_that_follow_on_are_intervals_and_work_with_gaps_is_activities(tmp_path):
    rows = exports.renamed(exports.LOG, id="id", status="to", start="logtime", end="until")
    periods = {"id": "id", "status": "status", "time": "start", "end": "end"}
    assert detected(tmp_path, rows) == periods | {"shape": "intervals"}
    work = rows.assign(end=rows["start"] + pd.Timedelta(minutes=5))
    for flags in ({}, {"time": "start", "end": "end"}):
        assert detected(tmp_path, work, **flags) == periods | {"shape": "activities"}
    without_gaps = rows.assign(end=rows["end"].fillna(rows["start"] + HOUR))
    assert detected(tmp_path, without_gaps)["shape"] == "activities"


def test_start_and_complete_are_a_lifecycle_only_beside_an_activity(tmp_path):
    log = exports.renamed(history(), job="object", task="status", time="time", agent="agent")
    rows = pd.concat(
        [log.assign(status="Started"), log.assign(status="Completed", time=log["time"] + HOUR)]
    )
    assert detected(tmp_path, rows) == events("job", "task", shape="activities", lifecycle="status")
    assert detected(tmp_path, rows.drop(columns="task")) == events("job")


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("count", [12, 120])
def test_order_table_is_milestones_and_not_its_customers_histories(tmp_path, count, seed):
    rows = orders(count, seed)
    rows = rows.assign(due_date=rows["placed_at"] + 99 * HOUR, updated_at=rows["placed_at"] + HOUR)
    assert detected(tmp_path, rows) == {
        "shape": "milestones",
        "id": "order_id",
        "milestones": ("placed_at", "shipped_at", "delivered_at"),
        "status": "status",
        "time": "updated_at",
    }


def test_order_lines_are_read_as_their_orders(tmp_path):
    rows = pd.concat([orders(), orders()]).drop(columns="status")
    rows = rows.assign(id=range(len(rows)), City="Dover", State=["Delaware", "Ohio"] * 120)
    assert detected(tmp_path, rows) == {
        "shape": "milestones",
        "id": "order_id",
        "milestones": ("placed_at", "shipped_at", "delivered_at"),
    }


def test_customers_own_date_is_no_milestone(tmp_path):
    rows = orders()
    rows = rows.assign(joined=pd.Timestamp("2020-01-01") + 100 * HOUR * rows["customer_id"])
    assert detected(tmp_path, rows)["milestones"] == ("placed_at", "shipped_at", "delivered_at")


def test_creation_time_dates_the_first_old_status(tmp_path):
    rows = history().dropna(subset="old")
    rows = exports.renamed(
        rows, id="object", old_status="old", new_status="status", time="time", opened_at="opened"
    )
    assert plan(tmp_path, rows).completed_settings.created == "opened_at"


@pytest.mark.parametrize("name", ["wished", "delivery_slot"])
def test_time_that_may_be_a_plan_is_asked_about(tmp_path, name):
    rows = orders().assign(**{name: lambda rows: rows["placed_at"] + 900 * HOUR})
    remedy = "--milestone placed_at --milestone shipped_at --milestone delivered_at\n"
    with pytest.raises(InputError, match=f"'{name}' may be a plan.*{remedy}"):
        plan(tmp_path, rows)


@pytest.mark.parametrize("id_name", ["order_id", "id"])
def test_table_in_which_nothing_can_move_is_refused_with_the_remedies(tmp_path, id_name):
    rows = (
        orders().drop(columns=["shipped_at", "delivered_at"]).rename(columns={"order_id": id_name})
    )
    with pytest.raises(
        InputError, match=f"(?s){id_name!r} is in one row only.*--milestone.*current"
    ):
        plan(tmp_path, rows)
    assert detected(tmp_path, rows, shape="current")["id"] == id_name


def test_table_without_times_is_refused_with_that_cause(tmp_path):
    with pytest.raises(InputError, match=r"^No column holds dates or times"):
        plan(tmp_path, history()[["object", "status"]])


def test_reading_is_told_in_sentences(tmp_path):
    assert plan(tmp_path, changelog("status")).description == (
        "Each row was read as a status that an object got, with 'issue_id' as the object, "
        "'new_value' as the status and 'time' as the time. "
        "Only the rows whose 'field' is 'status' count."
    )
    assert plan(tmp_path, exports.PLAIN).description == ""


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Case ID,Activity,Timestamp", events("Case ID", "Activity", "Timestamp")),
        (
            "id,order_id,old_status,new_status,changedAt",
            events("order_id", "new_status", "changedAt") | {"from": "old_status"},
        ),
        (
            "key,state,valid_from,valid_to",
            events("key", "state", "valid_from", end="valid_to", shape="intervals"),
        ),
    ],
)
def test_clear_headers_need_no_help_from_the_rows(tmp_path, header, expected):
    rows = pd.DataFrame("x", [0, 1], header.split(","))
    rows.iloc[:, 0] = ["1", "2"]
    assert detected(tmp_path, rows) == expected


def test_column_named_weight_is_passed_over_if_it_holds_no_amounts(tmp_path):
    assert plan(tmp_path, exports.PLAIN.assign(weight="1,200.50 EUR")).has("weight")
    assert not plan(tmp_path, exports.PLAIN.assign(weight="10 kg")).has("weight")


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
