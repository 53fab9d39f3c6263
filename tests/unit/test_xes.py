"""What the XES reader makes of a log's declarations, traces and attributes."""

import re
from xml.sax.saxutils import quoteattr

import pytest

from dagster_pipeline.sources.formats.xes import open_xes
from dagster_pipeline.sources.systems.lifecycle import WORDS, has_several_rows_per_activity
from tests.support.harness import REPOSITORY

BY_NAME_AND_LIFECYCLE = '<classifier name="Legacy" keys="concept:name lifecycle:transition"/>'


def text(key, value, inner=""):
    return f"<string key={quoteattr(key)} value={quoteattr(value)}>{inner}</string>"


def event(name, lifecycle=None, more="", day=1):
    attributes = [
        text("concept:name", name) if name else "",
        text("lifecycle:transition", lifecycle) if lifecycle else "",
        f'<date key="time:timestamp" value="2024-01-{day:02}T00:00:00Z"/>' if day else "",
    ]
    return f"<event>{''.join(attributes)}{more}</event>"


def trace(name, *events):
    return f"<trace>{'' if name is None else text('concept:name', name)}{''.join(events)}</trace>"


def log(*parts):
    return f'<log xmlns="http://www.xes-standard.org/">{"".join(parts)}</log>'


@pytest.fixture
def column(load):
    """One column of raw.events, for a log of these parts."""

    def column(name, *parts, **flags):
        return [row[name] for row in load(log(*parts), "log.xes", **flags)]

    return column


def test_classifier_joins_a_lifecycle_that_is_not_standard(column):
    events = trace("a", event("Accepted", "In Progress"), event("Completed", "Closed"))
    assert column("status", BY_NAME_AND_LIFECYCLE, events) == [
        "Accepted+In Progress",
        "Completed+Closed",
    ]


def test_user_may_name_the_status_in_place_of_the_classifier(column):
    events = trace("a", event("Accepted", "In Progress"))
    assert column("status", BY_NAME_AND_LIFECYCLE, events, status="concept:name") == ["Accepted"]


@pytest.mark.parametrize("values", [("START", "COMPLETE"), ("complete", "complete")])
def test_standard_lifecycle_is_no_part_of_the_status(column, values):
    events = trace("a", *(event("Check", value) for value in values))
    assert column("status", BY_NAME_AND_LIFECYCLE, events) == ["Check", "Check"]


@pytest.mark.parametrize(
    ("classifiers", "status"),
    [
        ({"One": "'Service Type' Operation"}, "Phone+Call"),
        ({"One": "Operation Service Type"}, "Call+Phone"),
        ({"Who": "org:resource", "What": "Operation"}, "Call"),
        ({"Who": "concept:name org:resource"}, "Name"),
        ({"Operation": "Operation", "Event Name": "concept:name"}, "Name"),
        ({"Operation": "Operation", "activity classifier": "Operation Service Type"}, "Call+Phone"),
        ({"Activity": "absent"}, "Name"),
        ({"Activity": ""}, "Name"),
    ],
)
def test_classifier_that_names_the_activity_is_chosen(column, classifiers, status):
    declared = [f'<classifier name="{name}" keys="{keys}"/>' for name, keys in classifiers.items()]
    more = text("Operation", "Call") + text("Service Type", "Phone") + text("org:resource", "desk")
    assert column("status", *declared, trace("a", event("Name", more=more))) == [status]


def test_global_default_fills_a_missing_value_unless_it_is_a_placeholder(load):
    defaults = [
        text("concept:name", "Activity"),
        text("org:resource", "UNKNOWN"),
        text("priority", "normal"),
        '<date key="time:timestamp" value="1970-01-01T00:00:00Z"/>',
    ]
    events = trace("a", event("A", more=text("priority", "high")), event(None, day=None))
    content = log(f'<global scope="event">{"".join(defaults)}</global>', events)
    _, bare = rows = load(content, "log.xes", attributes=("priority",))
    assert [row["attribute_1"] for row in rows] == ["high", "normal"]
    assert (bare["status"], bare["event_at"], bare["actor"]) == (None, None, None)


def test_nested_attribute_has_a_column_and_overwrites_none(column):
    nested = text("cost", "5", text("concept:name", "Fee"))
    listed = f'<list key="tags"><values>{text("concept:name", "Tag")}</values></list>'
    events = trace("a", event("A", more=nested + listed))
    assert column("status", events) == ["A"]
    assert column("actor", events, actor="cost.concept:name") == ["Fee"]


def test_attribute_may_first_appear_in_the_last_event(column):
    events = trace("a", *[event("A")] * 6000, event("B", more=text("org:resource", "desk")))
    assert column("actor", events)[-1] == "desk"


def test_traces_with_the_same_name_or_none_stay_apart_but_copies_do_not(column):
    first, second = event("A", day=1), event("A", day=2)
    traces = [trace("a", first), trace("a", second), trace("a", first)]
    traces += [trace(None, first), trace("", first)]
    assert column("object_id", *traces) == ["a", "a #2", "a", "log.xes 4", "log.xes 5"]


def test_renamed_and_empty_traces_are_noted(tmp_path):
    content = log(trace("a", event("A")), trace("a", event("B")), trace("b"))
    (tmp_path / "log.xes").write_text(content)
    renamed, empty = open_xes(tmp_path / "log.xes").notes
    assert "1 trace has the name of an earlier one" in renamed
    assert "1 trace has no events" in empty


def test_event_outside_any_trace_is_read(column):
    by_order = '<classifier name="Order" scope="trace" keys="order"/>'
    parts = [by_order, trace("a", event("A")), event("A", more=text("order", "7")), event("A")]
    assert column("object_id", *parts) == ["a", "7", None]


@pytest.mark.parametrize(
    ("values", "is_read"),
    [(("start", "complete"), True), (("complete",), False), (("Wait", "Closed"), False)],
)
def test_lifecycle_is_read_only_where_it_has_steps_of_activities(column, values, is_read):
    events = trace("a", *(event("Check", value) for value in values))
    assert any(column("lifecycle", events)) is is_read


def test_completes_alone_may_be_read_as_events(column):
    events = trace("a", event("Check", "start"), event("Check", "complete"))
    flags = {"shape": "events", "where": ("lifecycle:transition=complete",)}
    assert column("lifecycle", events, **flags) == [None]


def test_pm4pys_interval_log_is_activities(load):
    content = "case:concept:name,concept:name,time:timestamp,start_timestamp\n"
    content += "a,Pay,2024-01-02 00:00:00+00:00,2024-01-01 00:00:00+00:00\n"
    [row] = load(content)
    assert (row["event_at"].day, row["end_at"].day) == (1, 2)
    assert load(content, raw="run")[0]["shape"] == "activities"


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["START", "complete", "odd"], True),
        (["schedule", "complete"], True),
        (["complete", "pi_abort"], True),
        (["COMPLETE", "", "unknown"], False),
        (["start"], False),
        (["Assigned", "In Progress", "Completed"], False),
    ],
)
def test_lifecycle_column_is_known_by_its_values(values, expected):
    assert has_several_rows_per_activity(values) is expected


def test_dbt_reads_the_lifecycle_words_that_python_knows():
    macro = (REPOSITORY / "dbt_project" / "macros" / "activities.sql").read_text()
    lists = re.findall(r"': \[(.*?)\]", macro, re.DOTALL)
    assert set(re.findall(r"\w+", " ".join(lists))) == WORDS
