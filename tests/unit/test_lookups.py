"""How a lookup's columns and rows are matched to a source's statuses."""

import duckdb
import pytest

from dagster_pipeline.errors import InputError
from tests.support import system_exports as exports
from tests.unit.conftest import load_path

LOG = "id,status,time\na,1,2024-01-01\na,2,2024-01-02\na,7,2024-01-03\n"
NAMES = {(None, "1"): "New", (None, "2"): "Work", (None, "7"): "Done"}


@pytest.fixture
def look_up(load, tmp_path):
    """Load a source with the text of a lookup, and return the rows of a raw table."""

    def look_up(lookup, source=LOG, raw="status_mapping", **flags):
        path = tmp_path / "deal_pipeline_stage.csv"
        path.write_text(lookup)
        return load(source, lookup=path, raw=raw, **flags)

    return look_up


def names(mapping):
    return {(row["process"], row["spelling"]): row["name"] for row in mapping}


def processes(events):
    return {(row["object_id"], row["process"]) for row in events}


@pytest.mark.parametrize(
    "lookup",
    [
        "id,name\n1.0,New\n2.0,Work\n7.0,Done\n,\n8,",
        "id,code,name\n1,7,Done\n2,1,New\n3,2,Work",
        "id,state_code,display_name\n1,7,Done\n2,1,New\n3,2,Work",
        "id,description,name,status_category_id\n1,a,New,7\n2,b,Work,1\n7,c,Done,2",
        "name,value,label\nincident,1,New\nincident,2,Work\nincident,7,Done",
        "id,name,title\n1,order,New\n2,order,Work\n7,order,Done",
        "Bezeichnung,Nummer\nNew,1\nWork,2\nDone,7",
        "value,label,language\n1,Neu,de\n1,New,en\n2,Work,en\n7,Done,fr",
        "id,name\n1,New\n2,Work\n7,Done\n9,Old\n9,Unused",
        exports.SYS_CHOICE + "x,state,1,New,en,\nx,state,2,Work,en,\nx,state,7,Done,en,",
    ],
)
def test_columns_and_rows_are_chosen_by_what_they_hold(look_up, lookup):
    assert names(look_up(lookup)) == NAMES


def test_two_ids_may_share_a_name(look_up):
    mapping = look_up("id,name,description\n1,New,a\n2,Done,b\n7,Done,c")
    assert names(mapping) == NAMES | {(None, "2"): "Done"}


@pytest.mark.parametrize(
    ("lookup", "message"),
    [
        ("id,name\n1,order\n2,order\n7,order", "every status the same name, 'order'"),
        ("id,name\n10,New\n20,Work", "names none of the source's statuses, such as '1', '2', '7'"),
        ("id,name\n1,New\n1,Open\n2,Work", "the id '1' two names: 'New' and 'Open'"),
        ("id,code,name\n1,2,New\n2,7,Work\n7,1,Done", "both 'id' and 'code'"),
        (exports.SYS_CHOICE, "the id '1' two names"),
        ("a,b,c\n1,2,3", "needs the columns id and name"),
        ("id,name\n", "has no rows"),
    ],
)
def test_lookup_that_cannot_be_right_is_refused(look_up, lookup, message):
    with pytest.raises(InputError, match=message):
        look_up(lookup)


@pytest.mark.parametrize("header", ["id,name", "id,status", "Nummer,Bezeichnung"])
def test_statuses_that_are_names_already_stay_as_they_are(look_up, header):
    source = "id,status,time\na,New,2024-01-01\na,Done,2024-01-02\n"
    assert look_up(f"{header}\n1,New\n7,Done", source) == []


def test_statuses_without_a_name_are_told(look_up):
    notes = look_up("id,name\n1,New\n2,Work", raw="source_notes")
    assert [note["message"] for note in notes if note["topic"] == "lookup"] == [
        "The lookup deal_pipeline_stage.csv has no name for 1 status: '7'."
    ]


def test_each_table_has_its_own_choices_or_else_those_of_task(look_up):
    assert names(look_up(exports.SYS_CHOICE, exports.SERVICENOW)) == {
        ("incident", "1"): "New",
        ("incident", "3"): "On Hold",
        ("sc_task", "1"): "Open",
        ("sc_task", "3"): "Closed Complete",
        ("problem", "1"): "Logged",
        ("problem", "3"): "Pending Change",
    }


def test_choices_are_those_of_the_field_that_is_read(look_up):
    source = exports.SERVICENOW + "incident,back,priority,,1,1,2024-01-01\n"
    mapping = look_up(exports.SYS_CHOICE, source, where=["fieldname=priority"])
    assert names(mapping) == {("incident", "1"): "Critical"}


def test_pipeline_is_the_process_and_an_unknown_stage_stays_in_its_deals(look_up):
    events = look_up(exports.STAGES, exports.HUBSPOT, raw="events")
    assert processes(events) == {("1", "default"), ("2", "77")}
    assert look_up(exports.STAGES, exports.HUBSPOT, raw="run")[0]["has_process"]


def test_stages_of_every_pipeline_are_named(look_up):
    assert names(look_up(exports.STAGES, exports.HUBSPOT)) == {
        (None, "meeting"): "Meeting",
        (None, "won"): "Won",
        (None, "9001"): "Meeting",
        (None, "9002"): "Won",
    }


def test_lookup_with_the_sources_process_column_names_each_process_apart(look_up):
    source = "id,status,time,kind\na,1,2024-01-01,Bug\nb,1,2024-01-01,Order\n"
    mapping = look_up("kind,id,name\nbug,1,Reported\norder,1,Placed", source, process="kind")
    assert names(mapping) == {("Bug", "1"): "Reported", ("Order", "1"): "Placed"}


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Sales", "Renewals"], ["Sales", "Renewals"]),
        (["Sales", "Sales"], ["Sales (default)", "Sales (77)"]),
    ],
)
def test_pipelines_get_their_labels_from_the_file_beside_the_lookup(
    look_up, tmp_path, labels, expected
):
    text = "pipeline_id,label\ndefault,{}\n77,{}\n".format(*labels)
    (tmp_path / "deal_pipeline.csv").write_text(text)
    events = look_up(exports.STAGES, exports.HUBSPOT, raw="events")
    assert processes(events) == set(zip("12", expected, strict=True))


@pytest.mark.parametrize(("table", "expected"), [("deal_pipeline", "Renewals"), ("other", "77")])
def test_pipelines_get_their_labels_from_the_database_if_it_has_them(tmp_path, table, expected):
    with duckdb.connect(tmp_path / "crm.duckdb") as database:
        for name, text in {
            "deal_stage": exports.HUBSPOT,
            "deal_pipeline_stage": exports.STAGES,
        }.items():
            (tmp_path / "part.csv").write_text(text)
            database.read_csv(tmp_path / "part.csv").create(name)
        database.execute(f"create table {table} as select 77 as pipeline_id, 'Renewals' as label")
    events = load_path(
        tmp_path / "crm.duckdb", table="deal_stage", lookup_table="deal_pipeline_stage"
    )
    assert ("2", expected) in processes(events)


def test_users_own_process_is_kept(look_up):
    source = "deal_id,value,date_entered,team\n1,meeting,2024-01-01,North\n"
    events = look_up(exports.STAGES, source, raw="events", process="team")
    assert processes(events) == {("1", "North")}
