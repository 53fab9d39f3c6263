"""The generated parts of docs/tables.md and docs/settings.md.

Rewrite them with `python -m tests.support.reference`.
"""

from dagster_pipeline.analyses import ANALYSIS_NAMES
from dagster_pipeline.dbt.manifest import CORE_GROUP, RUNS_GROUP
from dagster_pipeline.dbt.runner import parsed_project
from dagster_pipeline.settings.listing import entries_by_topic
from tests.support.harness import REPOSITORY

MARK = "<!-- The rest of this page is written by `python -m tests.support.reference`. -->\n"
TITLES = {CORE_GROUP: "Counted from the log", RUNS_GROUP: "About the runs"}


def table_reference():
    lines = []
    for group in (CORE_GROUP, *ANALYSIS_NAMES, RUNS_GROUP):
        lines += [f"## {TITLES.get(group, group.title())}", ""]
        for table in parsed_project().public_tables():
            if table.analysis == group:
                lines += [f"### {table.name}", "", table.description, ""]
                lines += markdown_table(
                    ("Column", "Type", "Meaning"),
                    [
                        (f"`{column.name}`", column.data_type, column.description)
                        for column in table.columns
                    ],
                )
    return lines


def settings_reference():
    lines = []
    for topic, entries in entries_by_topic().items():
        lines += [f"## {topic}", ""]
        lines += markdown_table(
            ("Setting", "Flag", "Default", "Meaning"),
            [(f"`{entry.name}`", flag(entry), entry.default, entry.meaning) for entry in entries],
        )
    return lines


def flag(entry):
    if entry.flag is None:
        return ""
    usage = f"`{entry.flag} {entry.value}`" if entry.value else f"`{entry.flag}`"
    return f"{usage} ..." if entry.is_repeatable else usage


def markdown_table(headings, rows):
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return ["| " + " | ".join(headings) + " |", "|---" * len(headings) + "|", *lines, ""]


def generated_pages():
    """Each page's path, and what it should hold: its written opening, and then the reference."""
    pages = {}
    for name, lines in (("tables.md", table_reference()), ("settings.md", settings_reference())):
        path = REPOSITORY / "docs" / name
        opening = path.read_text(encoding="utf-8").partition(MARK)[0]
        pages[path] = "\n".join([opening + MARK, *lines])
    return pages


if __name__ == "__main__":
    for path, text in generated_pages().items():
        path.write_text(text, encoding="utf-8")
