"""One name for each of Jira's statuses and people, through renames and translations.

A changelog has the name that was in use at the time of the edit, often untranslated. An issue's
fields have the name at the time of the export, in the language of whoever exported it.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from dagster_pipeline.sources.systems.jira_issues import Issue
from dagster_pipeline.sources.systems.jira_replies import Time, Value

_Identity = tuple[str, str, str]  # The site, the field and the value's id.


class Names:
    """Gives each id the name in the newest export's fields, unless a changelog has a newer one.

    Ids that end up with one name are one status: each project may have a Done of its own.
    """

    def __init__(self, issues: Sequence[Issue], export_times: Mapping[Path, Time]) -> None:
        logged = _logged_names(issues)
        self._names = {
            identity: max(uses, key=lambda name: max(uses[name]))
            for identity, uses in logged.items()
        }
        for identity, (exported_at, name) in _exported_names(issues, export_times).items():
            logged_name = self._names.get(identity)
            is_renamed_since = logged_name and min(logged[identity][logged_name]) > exported_at
            if not is_renamed_since:
                self._names[identity] = name

    def of(self, issue: Issue, field: str, value: Value) -> str | None:
        """The name to show for a value of one of the issue's fields."""
        return self._names.get((issue.site, field, value.id or "")) or value.name or value.id


def _logged_names(issues: Sequence[Issue]) -> dict[_Identity, dict[str, list[Time]]]:
    """For each id, the times at which the changelogs use each name."""
    uses: dict[_Identity, dict[str, list[Time]]] = {}
    for issue in issues:
        for entry in issue.entries:
            for field, values in entry.changes.items():
                for value_id, name in values:
                    if value_id and name:
                        by_name = uses.setdefault((issue.site, field, value_id), {})
                        by_name.setdefault(name, []).append(entry.time)
    return uses


def _exported_names(
    issues: Sequence[Issue], export_times: Mapping[Path, Time]
) -> dict[_Identity, tuple[Time, str]]:
    """For each id, its name in the newest file that has it in an issue's fields."""
    newest: dict[_Identity, tuple[Time, str]] = {}
    for issue in issues:
        for snapshot in issue.snapshots:
            for field, (value_id, name) in snapshot.values.items():
                if value_id and name:
                    identity, use = (
                        (issue.site, field, value_id),
                        (export_times[snapshot.file], name),
                    )
                    newest[identity] = max(use, newest.get(identity, use))
    return newest
