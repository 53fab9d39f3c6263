"""What each system's special rows become in raw.events."""

from datetime import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.loading import load_settings
from dagster_pipeline.sources.proposal import propose
from tests.support import system_exports as exports
from tests.unit.conftest import as_csv, load_path

HISTORY_HEADER = ["CaseId", "CreatedDate", "Field", "OldValue", "NewValue"]


def told(rows, *columns):
    """Each object's rows in time, as their statuses or as tuples of these columns."""
    by_object = {}
    for row in sorted(rows, key=lambda row: (row["event_at"], row["row_id"])):
        value = tuple(row[column] for column in columns) if columns else row["status"]
        by_object.setdefault(row["object_id"], []).append(value)
    return by_object


def history(*rows, header=HISTORY_HEADER):
    """A field history from (object, day in January, field, old value, new value, ...)."""
    return as_csv([header, *((key, f"2024-01-{day:02}", *rest) for key, day, *rest in rows)])


def created(key, *rest):
    return (key, 1, "created", "", "", *rest)


TWO_WAYS_IN = history(
    ("a", 2, "Status", "New", "Closed"), ("b", 2, "Status", "Referred", "Closed"), created("c")
)


def test_created_row_has_the_status_that_the_first_change_leaves(load):
    statuses = told(load(exports.SALESFORCE))
    assert statuses["moved"] == ["New", "Working", "Closed"]
    assert statuses["tied"][0] == "New"


def test_object_that_never_moved_is_where_the_others_begin(load):
    assert told(load(exports.SALESFORCE))["unmoved"] == ["New"]


def test_unmoved_objects_are_asked_about_if_the_others_begin_in_several_statuses(load):
    with pytest.raises(InputError, match=r"New \(1\) and Referred \(1\)(.|\n)*unmoved=New"):
        load(TWO_WAYS_IN)


@pytest.mark.parametrize("answer", [{"rename": ["unmoved=New"]}, {"ignore": ["unmoved"]}])
def test_answer_about_unmoved_objects_is_accepted(load, answer):
    assert told(load(TWO_WAYS_IN, **answer))["c"] == ["unmoved"]


def test_current_status_in_the_export_is_that_of_an_unmoved_object(load):
    rows = [("a", 2, "Status", "New", "Closed", "Closed"), created("a", "Closed")]
    text = history(*rows, created("b", "Spam"), header=[*HISTORY_HEADER, "Case.Status"])
    assert told(load(text)) == {"a": ["New", "Closed"], "b": ["Spam"]}


def test_object_that_is_created_without_a_status_starts_when_it_gets_one(load):
    text = history(created("a"), ("a", 5, "Status__c", "", "Sent"), created("b"))
    assert told(load(text), "status", "event_at") == {"a": [("Sent", datetime(2024, 1, 5))]}
    assert load(text, raw="run")[0]["filtered_count"] == 2


@settings(
    max_examples=10,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(lines=st.permutations(exports.SALESFORCE.splitlines()[1:]))
def test_order_of_the_file_changes_no_status(load, lines):
    shuffled = load("\n".join([exports.SALESFORCE.splitlines()[0], *lines]))
    expected = load(exports.SALESFORCE)
    assert {(row["row_hash"], row["status"], row["is_removed"]) for row in shuffled} == {
        (row["row_hash"], row["status"], row["is_removed"]) for row in expected
    }


@pytest.mark.parametrize(
    "header",
    [
        ["ParentId", "CreatedDate", "Field", "OldValue", "NewValue", "CreatedById"],
        ["work_order_id", "created_date", "field", "old_value", "new_value", "created_by_id"],
        ["CONTRACTID", "CREATEDDATE", "FIELD", "OLDVALUE", "NEWVALUE", "_AIRBYTE_RAW_ID"],
        ["Case.Id", "CreatedDate", "Field", "OldValue", "NewValue", "CreatedBy.Id"],
    ],
)
def test_id_is_that_of_any_parent_object(load, header):
    rows = [("a", 2, "Status", "New", "Done", "u"), ("b", 2, "Status", "New", "Done", "u")]
    assert told(load(history(*rows, header=header))) == {"a": ["Done"], "b": ["Done"]}


def test_author_of_a_change_is_never_the_id(load):
    text = history(("u", 2, "Status", "New", "Done"), header=["CreatedById", *HISTORY_HEADER[1:]])
    with pytest.raises(InputError, match="It is not CreatedById"):
        load(text)


@pytest.mark.parametrize(
    ("fields", "chosen"),
    [
        (["Status__c", "StageName"], "StageName"),
        (["Billing_Status__c", "Stage__c"], "Stage__c"),
        (["Owner", "acme__Status__c"], "acme__Status__c"),
        (["Name", "Approval_Status__c"], "Approval_Status__c"),
    ],
)
def test_best_field_is_read_even_if_it_comes_late_in_the_file(load, fields, chosen):
    rows = [(key, 2, field, "x", field) for field in fields for key in range(5001)]
    assert {row["status"] for row in load(history(*rows))} == {chosen}


def test_equally_good_fields_are_asked_about(load):
    text = history(("a", 2, "Status__c", "x", "y"), ("a", 2, "Stage__c", "x", "z"))
    with pytest.raises(InputError, match=r"Stage__c and Status__c.*--where Field=Stage__c"):
        load(text)
    assert told(load(text, where=["Field=Stage__c"])) == {"a": ["z"]}


def test_history_without_a_status_field_is_asked_about(load):
    with pytest.raises(InputError, match="--where Field=NAME"):
        load(history(created("a"), ("a", 2, "Priority", "Low", "High")))


@pytest.mark.parametrize("type_column", ["DataType", "Other"])
def test_change_of_a_reference_counts_once_by_its_names(load, type_column):
    text = exports.SALESFORCE.replace("DataType", type_column)
    assert told(load(text, where=["Field=Owner"]))["moved"] == ["Queue", "Zoë"]


def test_only_a_flag_on_the_last_row_deletes_an_object_and_expired_history_does_not(load):
    rows = load(
        "opportunity_id,stage_name,created_date,_fivetran_deleted\n"
        "expired,Won,2020-01-01,true\n"
        "trimmed,New,2020-01-01,true\ntrimmed,Offer,2023-06-01,false\n"
        "gone,New,2023-05-01,true\ngone,Offer,2023-05-02,true\n"
    )
    assert [(row["object_id"], row["status"]) for row in rows if row["is_removed"]] == [
        ("gone", "Offer")
    ]


@pytest.mark.parametrize(("currency", "weights"), [("USD", [10, 20]), ("COP", [None, None])])
def test_amounts_are_weights_only_in_one_currency(load, currency, weights):
    rows = load(
        "OpportunityId,StageName,FromOpportunityStageName,CreatedDate,Amount,CurrencyIsoCode\n"
        f"a,Won,Offer,2024-01-01,10,USD\nb,New,,2024-01-01,20,{currency}\n"
    )
    assert [row["weight"] for row in rows] == weights
    assert [row["from_status"] for row in rows] == ["Offer", None]


def test_audited_delete_and_recovery_keep_the_status_before_them(load):
    rows = sorted(load(exports.SERVICENOW), key=lambda row: row["order_text"])
    back = [row for row in rows if row["object_id"] == "back"]
    assert [(row["from_status"], row["status"], row["is_deleted"]) for row in back] == [
        ("1", "3", False),
        (None, "3", True),
        (None, "3", False),
    ]


def test_each_table_is_read_by_one_state_field_and_other_tables_deletes_are_filtered(load):
    assert {row["process"] for row in load(exports.SERVICENOW)} == {
        "incident",
        "sc_task",
        "problem",
    }
    assert load(exports.SERVICENOW, raw="run")[0]["filtered_count"] == 2


def test_metric_of_the_state_is_read_as_intervals_that_delete_nothing(load):
    assert told(load(exports.METRICS), "status", "end_at") == {
        "a": [("New", datetime(2024, 1, 2, 0, 0, 5)), ("Closed", None)]
    }


def test_metric_is_known_by_its_name_where_the_export_lacks_the_field(load):
    rows = [line.split(",") for line in exports.METRICS.splitlines()]
    assert told(load(as_csv(row[:3] + row[4:] for row in rows))) == {"a": ["New", "Closed"]}


def test_metric_that_the_user_names_is_read_whatever_its_field(load):
    rows = load(exports.METRICS, where=["definition=Assignment Group"])
    assert told(rows) == {"a": ["Desk", "Network"]}


def test_two_metrics_of_the_state_are_asked_about(load):
    text = exports.METRICS.replace("assignment_group", "incident_state")
    text = text.replace("Assignment Group", "Team State")
    with pytest.raises(InputError, match='--where "definition=Incident State Duration"'):
        load(text)
    assert told(load(text, where=["definition=Team State"])) == {"a": ["Desk", "Network"]}


def test_zendesks_status_deleted_is_a_delete(load):
    rows = load(
        "ticket_id,field_name,updated,value\n1,status,2024-01-01,open\n1,tags,2024-01-02,deleted\n"
        "1,status,2024-01-03,deleted\n2,status,2024-01-03,deleted\n"
    )
    assert told(rows, "status", "is_deleted") == {"1": [("open", False), ("open", True)]}


def test_hubspots_tickets_are_read_from_their_property_history(load):
    rows = load(
        "ticket_id,name,timestamp_instant,value\n"
        "1,hs_pipeline,2024-01-01,0\n1,hs_pipeline_stage,2024-01-01,4\n"
    )
    assert told(rows) == {"1": ["4"]}


def test_snapshot_is_deleted_by_dbts_flag_or_by_its_sources(load):
    rows = load(
        "opportunity_id,stage_name,created_date,dbt_valid_from,dbt_valid_to,dbt_is_deleted,IsDeleted\n"
        "a,New,2023-01-01,2024-01-01,,True,false\n"
        "b,New,2023-01-01,2024-01-01,,False,true\n"
        "c,New,2023-01-01,2024-01-01,,False,false\n",
        id="opportunity_id",
    )
    assert [row["is_deleted"] for row in rows] == [True, True, False]
    assert {row["event_at"] for row in rows} == {datetime(2024, 1, 1)}


def test_fivetrans_flag_ends_only_an_objects_last_version(load):
    assert told(load(exports.FIVETRAN_HISTORY), "is_deleted", "end_at") == {
        "kept": [(False, datetime(2024, 1, 2)), (False, datetime(9999, 12, 31))],
        "gone": [(False, datetime(2024, 1, 2)), (False, datetime(2024, 1, 2))],
    }


@pytest.mark.parametrize("name", ["SALESFORCE", "SERVICENOW", "METRICS", "FIVETRAN_HISTORY"])
def test_settings_that_init_writes_give_the_same_rows(load, tmp_path, name):
    detected = load(getattr(exports, name))
    text = propose(load_settings(flags={"source": tmp_path / "log.csv"}), tmp_path)
    (tmp_path / "statusflow.yml").write_text(text)
    written = load_settings(tmp_path / "statusflow.yml")
    flags = written.model_dump(by_alias=True, exclude_defaults=True, exclude={"source"})
    again = load_path(tmp_path / "log.csv", **flags)
    assert "preset" in flags
    assert sorted(again, key=str) == sorted(detected, key=str)
