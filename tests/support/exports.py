"""One simulated history, written as each shape, container and system would have it.

Run `python -m tests.support.exports` to rewrite the samples in data/.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import duckdb
import numpy as np
import pandas as pd

from python_models.simulator import Workflow, simulate
from tests.support import milestone_tables
from tests.support.harness import REPOSITORY
from tests.support.scenarios import STEADY

LOG = simulate(Workflow(STEADY), object_count=40, seed=5, days=30, id_prefix="T-").log
LOG = LOG.assign(until=LOG.groupby("id")["logtime"].shift(-1), seq=range(len(LOG)))
CREATED = LOG.groupby("id")["logtime"].transform("min")
CODES = {"New": "1", "Work": "2", "Review": "3", "Done": "10", "Dropped": "11"}
PLAIN = LOG[["id", "to", "logtime", "weight"]]


def renamed(log, **columns):
    """Only these columns, each given as new_name="old_name"."""
    return log[list(columns.values())].set_axis(list(columns), axis="columns")


def with_other_fields(rows, column, value):
    """As in a table of all fields: each status row has a twin about something else."""
    return pd.concat(
        [rows.assign(**{column: value}), rows.iloc[::-1].assign(**{column: "priority"})]
    )


def intervals():
    """A row per stay, as a dbt snapshot has them, with open stays ending in the year 9999."""
    rows = renamed(LOG, id="id", status="to", dbt_valid_from="logtime", dbt_valid_to="until")
    return rows.astype(str).fillna({"dbt_valid_to": "9999-12-31 00:00:00"})


def snapshots():
    """Each object's status at each midnight."""
    days = pd.date_range(LOG["logtime"].min().ceil("D"), LOG["logtime"].max().ceil("D"))
    taken = [PLAIN[PLAIN["logtime"] <= day].groupby("id").last().assign(day=day) for day in days]
    return renamed(pd.concat(taken).reset_index(), id="id", status="to", snapshot_date="day")


def activities():
    """A row per piece of work. Most end before the next begins, a few after, and some not yet."""
    shares = np.random.default_rng(5).uniform(0.05, 1.1, len(LOG))
    stays = (LOG["until"] - LOG["logtime"]).fillna(pd.Timedelta(hours=2))
    ends = (LOG["logtime"] + shares * stays).dt.floor("s")
    log = LOG.assign(end=ends.where(ends <= LOG["logtime"].max()))
    return renamed(log, id="id", activity="to", started_at="logtime", completed_at="end")


def current():
    """A live table: each object's last status."""
    last_rows = LOG.groupby("id", as_index=False).last()
    return renamed(last_rows, id="id", status="to", updated_at="logtime")


def systems():
    """Each preset's table."""
    coded = LOG.replace({"from": CODES, "to": CODES}).assign(created=CREATED)
    moves = LOG.assign(created=CREATED).dropna(subset="from")
    return {
        "jira-fivetran": with_other_fields(
            renamed(coded, issue_id="id", time="logtime", value="to"), "field_id", "status"
        ),
        "salesforce": renamed(
            LOG,
            Id="seq",
            OpportunityId="id",
            StageName="to",
            Amount="weight",
            CreatedDate="logtime",
        ),
        "salesforce-field-history": with_other_fields(
            renamed(
                moves,
                Id="seq",
                CaseId="id",
                OldValue="from",
                NewValue="to",
                CreatedDate="logtime",
                **{"Case.CreatedDate": "created"},
            ),
            "Field",
            "Status",
        ),
        "zendesk": with_other_fields(
            renamed(LOG, ticket_id="id", updated="logtime", value="to"), "field_name", "status"
        ),
        "hubspot": renamed(coded, deal_id="id", value="to", date_entered="logtime"),
        "servicenow": with_other_fields(
            renamed(
                coded.dropna(subset="from"),
                documentkey="id",
                oldvalue="from",
                newvalue="to",
                sys_created_on="logtime",
                opened_at="created",
            ),
            "fieldname",
            "state",
        ),
        "dbt-snapshot": intervals(),
    }


def jira_issues():
    """A page of Jira's REST API. Changelogs have the newest entry first, and none for creation."""
    issues = []
    for key, rows in LOG.groupby("id"):
        times = rows["logtime"].dt.tz_localize("UTC").dt.tz_convert("America/New_York")
        times = times.dt.strftime("%Y-%m-%dT%H:%M:%S.000%z").tolist()
        entries = [
            {
                "id": str(seq),
                "created": time,
                "items": [{"field": "status", "fromString": old, "toString": new}],
            }
            for seq, time, old, new in zip(
                rows["seq"], times, rows["from"], rows["to"], strict=True
            )
        ]
        histories = list(reversed(entries[1:]))
        fields = {"created": times[0], "status": {"name": rows["to"].iloc[-1]}}
        issues.append(
            {
                "key": key,
                "fields": fields,
                "changelog": {"total": len(histories), "histories": histories},
            }
        )
    return {"startAt": 0, "issues": issues}


def xes():
    """The bytes of an XES log, which has only each activity's complete."""
    log = ElementTree.Element("log", xmlns="http://www.xes-standard.org/")
    for key, rows in LOG.groupby("id"):
        trace = ElementTree.SubElement(log, "trace")
        ElementTree.SubElement(trace, "string", key="concept:name", value=key)
        for status, time in zip(rows["to"], rows["logtime"], strict=True):
            event = ElementTree.SubElement(trace, "event")
            ElementTree.SubElement(event, "string", key="concept:name", value=status)
            ElementTree.SubElement(event, "string", key="lifecycle:transition", value="complete")
            ElementTree.SubElement(
                event, "date", key="time:timestamp", value=f"{time.isoformat()}Z"
            )
    return ElementTree.tostring(log)


def write_containers(folder):
    """Write the log into the folder once in each container."""
    records = json.loads(PLAIN.to_json(orient="records", date_format="iso"))
    PLAIN.to_csv(folder / "log.tsv", sep="\t", index=False)
    PLAIN.to_parquet(folder / "log.parquet")
    PLAIN.to_json(folder / "log.jsonl.gz", orient="records", lines=True, date_format="iso")
    (folder / "log.json").write_text(json.dumps({"done": True, "records": records}, indent=1))
    (folder / "jira.json").write_text(json.dumps(jira_issues()))
    (folder / "log.xes.gz").write_bytes(gzip.compress(xes()))
    with pd.ExcelWriter(folder / "log.xlsx") as workbook:
        pd.DataFrame({"About": ["An export"]}).to_excel(workbook, sheet_name="Cover", index=False)
        PLAIN.to_excel(workbook, sheet_name="History", startrow=2, startcol=1, index=False)
    with closing(sqlite3.connect(folder / "log.sqlite")) as database:
        PLAIN.to_sql("status history", database, index=False)
    with duckdb.connect(folder / "log.duckdb") as database:
        database.from_df(PLAIN).create("history")


def write_samples(data):
    """Write the samples of each shape that the docs use into the folder `data`."""
    intervals().to_csv(data / "tickets_intervals.csv", index=False)
    snapshots().to_csv(data / "tickets_snapshots.csv", index=False)
    activities().to_csv(data / "tickets_activities.csv", index=False)
    current().to_csv(data / "tickets_current.csv", index=False)
    milestone_tables.orders().to_csv(data / "orders_milestones.csv", index=False)
    (data / "tickets_jira.json").write_text(json.dumps(jira_issues(), indent=1) + "\n")


if __name__ == "__main__":
    write_samples(REPOSITORY / "data")
