"""Putting each Jira issue together from all the replies that speak of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from dagster_pipeline.errors import InputError
from dagster_pipeline.sources.systems.jira_replies import Changelog, Entry, Replies, Snapshot


@dataclass
class Issue:
    """One issue. Gather all its parts before asking for its entries.

    Attributes:
        key: Its latest key. That is its id, if only the bulk changelog speaks of it.
        snapshots: How it stood in each export, the oldest first.
        changelogs: Every part of its changelog. They may overlap.
    """

    key: str
    snapshots: list[Snapshot] = field(default_factory=list)
    changelogs: list[Changelog] = field(default_factory=list)

    @property
    def latest(self) -> Snapshot | None:
        """How it stood in the last export that has it."""
        return self.snapshots[-1] if self.snapshots else None

    @property
    def site(self) -> str:
        """The Jira that it is in, if any reply says."""
        return next((snapshot.site for snapshot in self.snapshots if snapshot.site), "")

    @cached_property
    def entries(self) -> list[Entry]:
        """Each entry once, the oldest first."""
        entries: list[Entry] = []
        for changelog in self.changelogs:
            entries = _merged(entries, changelog.entries)
        # Ids are numbers, which grow with each edit.
        return sorted(entries, key=lambda entry: (entry.time.moment, len(entry.id), entry.id))

    @property
    def has_start(self) -> bool:
        """Whether its changelog reaches back to its creation."""
        return any(changelog.has_start for changelog in self.changelogs) or self._reaches_total

    @property
    def is_whole(self) -> bool:
        """Whether no entry is known to be missing. The bulk changelog counts none, and cuts none."""
        if any(part.has_start and part.total is None for part in self.changelogs):
            return True
        return self._reaches_total

    @property
    def _reaches_total(self) -> bool:
        """Whether some reply counts its entries, and it has as many as any does."""
        totals = [part.total for part in self.changelogs if part.total is not None]
        return bool(totals) and len(self.entries) >= max(totals)


def gather_issues(replies: Replies) -> list[Issue]:
    """The issues, in the order in which they first occur. A move changes the key, and not the id."""
    issues: list[Issue] = []
    by_id: dict[tuple[str, str | None], Issue] = {}
    by_key: dict[str, Issue] = {}
    for snapshot in replies.snapshots:
        keys = [snapshot.key, *_former_keys(snapshot.changelog)]
        same_key = next((by_key[key] for key in keys if key in by_key), None)
        issue = by_id.get((snapshot.site, snapshot.id)) or same_key
        if issue is None:
            issue = Issue(snapshot.key)
            issues.append(issue)
        _check_same_id(issue, snapshot)
        issue.snapshots.append(snapshot)
        by_key |= dict.fromkeys(keys, issue)
        if snapshot.id:
            by_id[snapshot.site, snapshot.id] = issue
    for issue in issues:
        issue.snapshots.sort(key=lambda one: (one.latest_time, replies.files[one.file]))
        issue.key = issue.snapshots[-1].key
        issue.changelogs = [one.changelog for one in issue.snapshots if one.changelog]
    by_name = by_key | {issue_id: issue for (_, issue_id), issue in by_id.items() if issue_id}
    for name, changelog in replies.changelogs:
        names = [name, *_former_keys(changelog)]
        issue = next((by_name[known] for known in names if known in by_name), None)
        if issue is None:
            issue = Issue(name)
            issues.append(issue)
        by_name |= dict.fromkeys(names, issue)
        issue.changelogs.append(changelog)
    for issue in issues:
        issue.key = _latest_key(issue)
    return issues


def _merged(known: list[Entry], more: list[Entry]) -> list[Entry]:
    """The entries of both. Two of one second are the same if their ids or their changes are.

    The bulk changelog may give only some of an entry's changes, and a migration gives new ids.
    """
    merged = list(known)
    unmatched = defaultdict(list)
    for index, entry in enumerate(known):
        unmatched[entry.time.moment.replace(microsecond=0)].append(index)
    for entry in more:
        indexes = unmatched[entry.time.moment.replace(microsecond=0)]
        twins = [index for index in indexes if entry.id and known[index].id == entry.id]
        twins += [index for index in indexes if known[index].changes == entry.changes]
        if twins:
            indexes.remove(twins[0])
            merged[twins[0]] = entry._replace(changes=known[twins[0]].changes | entry.changes)
        else:
            merged.append(entry)
    return merged


def _former_keys(changelog: Changelog | None) -> Iterator[str]:
    for entry in changelog.entries if changelog else []:
        yield from (value.name for value in entry.changes.get("key", ()) if value.name)


def _latest_key(issue: Issue) -> str:
    """A changelog that was fetched after the issue may tell of a move since."""
    for entry in reversed(issue.entries):
        if "key" in entry.changes and (not issue.latest or entry.time > issue.latest.latest_time):
            return entry.changes["key"][1].name or issue.key
    return issue.key


def _check_same_id(issue: Issue, snapshot: Snapshot) -> None:
    for other in issue.snapshots:
        if other.id and snapshot.id and other.id != snapshot.id:
            raise InputError(
                f"Two Jira issues have the key {snapshot.key}: id {other.id} in {other.file.name} "
                f"and id {snapshot.id} in {snapshot.file.name}. If they are from two Jira sites, "
                "run each site's files by themselves."
            )
