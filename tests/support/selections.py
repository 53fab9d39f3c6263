"""A filter of each kind for the shop's orders, beside a condition on the public tables alone."""

from tests.support.shop import HOSTILE

NOVEMBER = {"first_day": "2025-11-01", "last_day": "2025-11-10"}
# Those days begin and end in Tokyo.
SINCE, UNTIL = "'2025-10-31 15:00'", "'2025-11-10 15:00'"


def among(table, condition):
    return f"object_id in (select object_id from {table} where {condition})"


def one_of(kind, *values, **fields):
    return {"kind": kind, "values": list(values), **fields}


def pair(kind, first, second, **fields):
    return {"kind": kind, "from": first, "to": second, **fields}


OWN_SQL = [
    (one_of("state", "active", "stuck"), "not is_finished"),
    (one_of("status", "Shipped"), "status = 'Shipped'"),
    (one_of("ending", "Returned"), "ending_status = 'Returned'"),
    (one_of("alert", "late", "at risk"), among("rpt_open_objects", "is_late or is_at_risk")),
    (
        one_of("attribute", "WEST", "east", name="region"),
        "(attributes ->> 'region') in ('West', 'East')",
    ),
    (
        one_of("level", "2025-03", name="start period"),
        "strftime(started_at + interval 9 hour, '%Y-%m') = '2025-03'",
    ),
    (
        one_of("level_then", "Express", name="priority") | {"from": "Shipped"},
        among("fct_stays", "status = 'Shipped' and (attributes ->> 'priority') = 'Express'"),
    ),
    (one_of("first_actor", "Sales West"), among("fct_stays", "step = 1 and actor = 'Sales West'")),
    (one_of("actor", "Purchasing"), "actor = 'Purchasing'"),
    (one_of("handled_by", "Finance"), among("fct_events", "actor = 'Finance'")),
    (
        pair("handoff", "Finance", "Order desk"),
        among("fct_handoffs", "from_actor = 'Finance' and to_actor = 'Order desk'"),
    ),
    (
        pair("bounced", "Purchasing", "Warehouse West"),
        among(
            "fct_handoffs",
            "is_return and list_sort([from_actor, to_actor]) = ['Purchasing', 'Warehouse West']",
        ),
    ),
    ({"kind": "weight", "at_least": 100, "under": 250}, "weight >= 100 and weight < 250"),
    ({"kind": "cycle", "at_least": 30 * 86400}, "finished_at - started_at >= interval 30 day"),
    ({"kind": "started", **NOVEMBER}, f"started_at between {SINCE} and {UNTIL}"),
    ({"kind": "finished", **NOVEMBER}, f"finished_at between {SINCE} and {UNTIL}"),
    (
        {"kind": "open_during", **NOVEMBER},
        f"started_at < {UNTIL} and (not is_finished or finished_at >= {SINCE})",
    ),
    (
        {"kind": "entered", "name": "Paid", **NOVEMBER},
        among("fct_stays", f"status = 'Paid' and entered_at between {SINCE} and {UNTIL}"),
    ),
    (
        one_of("variant", "Placed > Cancelled"),
        f"step_count = 2 and status = 'Cancelled' and {among('fct_stays', 'step = 1 and status = $$Placed$$')}",
    ),
    (one_of("passes", HOSTILE), among("fct_stays", f"status = '{HOSTILE}'")),
    (
        pair("edge", "Paid", "Picking"),
        among("fct_transitions", "from_status = 'Paid' and to_status = 'Picking'"),
    ),
    (
        one_of("twice", "Picking"),
        among("fct_stays", "status = 'Picking' group by object_id having count(*) > 1"),
    ),
    (
        pair("follows", "Picking", HOSTILE),
        among(
            "fct_stays as a join fct_stays as b using (object_id)",
            f"a.status = 'Picking' and b.status = '{HOSTILE}' and a.step < b.step",
        ),
    ),
    (
        pair("wait", "Placed", "Paid", under=3600),
        among(
            "fct_transitions",
            "from_status = 'Placed' and to_status = 'Paid' and duration_seconds < 3600",
        ),
    ),
    (one_of("span", "missed", name=HOSTILE), among("rpt_object_spans", "not is_met")),
    (
        {"kind": "all", "filters": [one_of("state", "stuck"), {"kind": "weight", "under": 200}]},
        "state = 'stuck' and weight < 200",
    ),
]


def ids_of(results, condition):
    """The orders for which a condition on rpt_objects holds."""
    rows = results.rows(
        f"select object_id from rpt_objects where process = 'orders' and ({condition})"
    )
    return {object_id for (object_id,) in rows}
