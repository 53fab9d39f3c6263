"""The replies of Jira's REST API, as rows of status history."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dagster_pipeline.sources.systems.jira_issues import Issue, gather_issues
from dagster_pipeline.sources.systems.jira_names import Names
from dagster_pipeline.sources.systems.jira_replies import EARLIEST, Replies, Snapshot, Time, Value
from python_models.wording import counted

Row = list[str | None]

_DETAILS = ["assignee", "project", "issuetype", "priority"]
COLUMNS = ["issue_key", "from_status", "to_status", "changed_at", "position", *_DETAILS]
COLUMNS_WITHOUT_CHANGELOG = ["issue_key", "status", "created", "resolutiondate", *_DETAILS]
_FOLLOWED_FIELDS = ("status", "assignee")


class _Step(NamedTuple):
    """The old and the new name of each followed field that changed at one time."""

    time: Time
    changes: dict[str, tuple[str | None, str | None]]


def table_of(replies: Replies) -> tuple[list[str], list[Row], list[str]]:
    """The columns, the rows and notes. Issues that have no changelog at all get a row each."""
    issues = gather_issues(replies)
    names = Names(issues, replies.files)
    notes = list(_missing_issues(issues, replies))
    if not any(issue.changelogs for issue in issues):
        notes.append(
            "These Jira issues have no changelog, so they tell only when each was created and "
            "resolved. To see every status, export them with expand=changelog."
        )
        rows = [_flat_row(issue, issue.snapshots[-1], names) for issue in issues]
        return COLUMNS_WITHOUT_CHANGELOG, rows, notes
    history = _History(issues, names, has_bulk_changelog=replies.has_bulk_changelog)
    rows = [row for issue in issues for row in history.rows(issue)]
    return COLUMNS, rows, [*notes, *history.notes(issues)]


def _missing_issues(issues: Sequence[Issue], replies: Replies) -> Iterator[str]:
    if len(issues) < replies.searched_count:
        yield (
            f"Jira's search found {replies.searched_count:,} issues, and the export has only "
            f"{len(issues):,}. Export the other pages too."
        )


def _flat_row(issue: Issue, latest: Snapshot, names: Names) -> Row:
    status, assignee = (names.of(issue, field, latest.values[field]) for field in _FOLLOWED_FIELDS)
    created, resolved = (time.text if time else None for time in (latest.created, latest.resolved))
    return [issue.key, status, created, resolved, assignee, *_details(issue)]


def _details(issue: Issue) -> Row:
    project = issue.key.rpartition("-")[0] or None
    latest = issue.latest
    return [project, latest.issuetype if latest else None, latest.priority if latest else None]


class _History:
    """Makes each issue's rows. Where one's changelog falls short, the others tell what is usual."""

    def __init__(self, issues: Sequence[Issue], names: Names, *, has_bulk_changelog: bool) -> None:
        self.names, self.has_bulk_changelog = names, has_bulk_changelog
        self.first_statuses: set[str | None] = set()
        self.earlier_statuses: dict[str | None, set[str | None]] = defaultdict(set)
        self.categories: dict[str | None, str] = {}
        for issue in issues:
            moves = _moves(self._steps(issue), "status")
            if moves and issue.has_start:
                self.first_statuses.add(moves[0][1])
            for _, old, new in moves:
                self.earlier_statuses[new].add(old)
            for snapshot in issue.snapshots:
                if snapshot.category:
                    self.categories[self._held(issue, snapshot, "status")] = snapshot.category

    def rows(self, issue: Issue) -> Iterator[Row]:
        """The issue's creation, then each change of its status or its assignee, in `COLUMNS`.

        A row whose old and new status are the same says only that the issue had that status then.
        """
        steps = self._steps(issue)
        held = {field: self._first_value(issue, steps, field) for field in _FOLLOWED_FIELDS}
        details = _details(issue)

        def row(old: str | None, time: Time, position: int) -> Row:
            cells = [issue.key, old, held["status"], time.text, str(position), held["assignee"]]
            return cells + details

        created = self._creation(issue, steps)
        if created:
            yield row(None, created, 0)
        steps += self._sightings(issue, steps, has_creation=created is not None)
        for position, step in enumerate(sorted(steps, key=lambda step: step.time.moment), 1):
            old = step.changes["status"][0] if "status" in step.changes else held["status"]
            held |= {field: new for field, (_, new) in step.changes.items()}
            if held["status"] or issue.latest:
                yield row(old, step.time, position)

    def notes(self, issues: Sequence[Issue]) -> Iterator[str]:
        """What the export lacks, and how to get it."""
        cut = [issue for issue in issues if issue.changelogs and not issue.is_whole]
        if cut:
            yield (
                f"Jira cut the changelog short for {_some(cut)}. It is unknown when some of their "
                "stays began. To fill them in, add the replies of Jira's bulk changelog."
            )
        bare = [issue for issue in issues if not issue.changelogs and not self._is_unmoved(issue)]
        if bare:
            yield (
                f"There is no changelog for {_some(bare)}, so only the present status is known. "
                "Export all issues with expand=changelog."
            )
        unseen = [issue for issue in issues if not issue.latest or not issue.latest.created]
        if unseen:
            yield (
                f"The export does not say when {_some(unseen)} began, so the wait in the first "
                "status is unknown, and an issue that never moved may be missing. Add the issues "
                "themselves, with the fields created and status."
            )

    def _held(self, issue: Issue, snapshot: Snapshot, field: str) -> str | None:
        return self.names.of(issue, field, snapshot.values[field])

    def _steps(self, issue: Issue) -> list[_Step]:
        def named(field: str, old: Value, new: Value) -> tuple[str | None, str | None]:
            return self.names.of(issue, field, old), self.names.of(issue, field, new)

        steps = []
        for time, _, changes in issue.entries:
            fields = [field for field in _FOLLOWED_FIELDS if field in changes]
            if fields:
                steps.append(
                    _Step(time, {field: named(field, *changes[field]) for field in fields})
                )
        return steps

    def _first_value(self, issue: Issue, steps: list[_Step], field: str) -> str | None:
        """No entry says what a field first held: it is its earliest old value, or its oldest seen."""
        moves = _moves(steps, field)
        oldest = issue.snapshots[0] if issue.snapshots else None
        if moves and (issue.is_whole or not oldest or moves[0][0] <= oldest.latest_time):
            return moves[0][1]
        seen = self._held(issue, oldest, field) if oldest else None
        return seen or (moves[0][1] if moves else None)

    def _is_unmoved(self, issue: Issue) -> bool:
        """The bulk changelog leaves out an issue that never changed, which is where issues begin."""
        if issue.changelogs or not issue.latest or not self.has_bulk_changelog:
            return False
        return self._held(issue, issue.latest, "status") in self.first_statuses

    def _creation(self, issue: Issue, steps: list[_Step]) -> Time | None:
        """When it got its first status, if that status is known. An import may postdate its edits."""
        created = next((one.created for one in issue.snapshots if one.created), None)
        if created is None or not (issue.has_start or self._is_unmoved(issue)):
            return None
        moves = _moves(steps, "status")
        if moves and (moves[0][1] is None or moves[0][0].moment < created.moment):
            return None
        return min(created, steps[0].time) if steps else created

    def _sightings(self, issue: Issue, steps: list[_Step], *, has_creation: bool) -> list[_Step]:
        """The first and last time at which it surely had today's status, if no entry leads there."""
        latest, moves = issue.latest, _moves(steps, "status")
        if latest is None:
            return []
        status = self._held(issue, latest, "status")
        if moves:
            last_move, _, reached = moves[-1]
            is_outdated = last_move > latest.latest_time
            # Without ids, a name that differs may be a translation.
            is_in_doubt = issue.is_whole and not latest.values["status"].id
            if status in (reached, None) or is_outdated or is_in_doubt:
                return []
        elif has_creation and status == self._first_value(issue, steps, "status"):
            return []
        since = self._held_since(latest, status, after=moves[-1][0] if moves else EARLIEST)
        times = sorted({since, max(since, latest.latest_time)})
        return [_Step(time, {"status": (status, status)}) for time in times]

    def _held_since(self, latest: Snapshot, status: str | None, *, after: Time) -> Time:
        """A changelog that is cut holds its newest entries, so the status is older than they are."""
        changelog, changed = latest.changelog, latest.category_changed
        entries = changelog.entries if changelog and not changelog.has_start else []
        oldest = min((entry.time for entry in entries), default=EARLIEST)
        if latest.resolved and latest.category == "done":
            changed = changed or latest.resolved
        if (
            changed
            and changed > after
            and (changed > oldest > after or self._opens_category(status))
        ):
            return changed
        return oldest if oldest > after else latest.latest_time

    def _opens_category(self, status: str | None) -> bool:
        """Whether issues reach this status only from another category, as from To Do to In Progress.

        Jira dates each issue's last change of category, which is then the start of its stay.
        """
        category = self.categories.get(status)
        return category == "done" or all(
            self.categories[earlier] != category
            if earlier in self.categories
            else earlier in self.first_statuses
            for earlier in self.earlier_statuses[status]
        )


def _moves(steps: list[_Step], field: str) -> list[tuple[Time, str | None, str | None]]:
    """The time, the old name and the new name of each change of one field."""
    return [(step.time, *step.changes[field]) for step in steps if field in step.changes]


def _some(issues: Sequence[Issue]) -> str:
    example = issues[0].key if len(issues) == 1 else f"such as {issues[0].key}"
    return f"{counted(len(issues), 'issue')} ({example})"
