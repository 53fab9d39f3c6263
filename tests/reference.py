"""docs/tables.md, from the dbt models' YAML. Rewrite it with `python -m tests.reference`."""

from itertools import groupby

from dagster_pipeline.dbt_runner import parsed_project
from dagster_pipeline.settings import ANALYSES
from tests.harness import REPOSITORY

TITLES = (
    {"history": "Counted history"}
    | {name: name.title() for name in ANALYSES}
    | {"published": "Across runs"}
)
PREFACE = """# Tables

Generated from the dbt models' YAML; the same descriptions are in the database. Times are UTC.
`fct_` tables are counted and `rpt_` tables inferred. `_low` and `_high` bound a 90% interval.
"""


def table_reference():
    tables = sorted(
        parsed_project().public_tables(), key=lambda table: list(TITLES).index(table.analysis)
    )
    lines = [PREFACE]
    for analysis, own in groupby(tables, lambda table: table.analysis):
        lines.append(f"## {TITLES[analysis]}\n")
        for table in own:
            lines += [
                f"### {table.name}\n",
                f"{table.description}\n",
                "| Column | Type | Meaning |",
                "|---|---|---|",
            ]
            lines += [
                f"| `{each.name}` | {each.data_type} | {each.description} |"
                for each in table.columns
            ]
            lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    (REPOSITORY / "docs" / "tables.md").write_text(table_reference())
