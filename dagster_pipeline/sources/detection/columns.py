"""Locating each role's column in a table's header, or saying all that is wrong with it."""

from collections.abc import Collection, Mapping
from itertools import combinations

from dagster_pipeline.errors import InputError, nearest
from dagster_pipeline.sources.formats.table import Table

_DISTINCT_ROLES = ("id", "status", "time", "from", "end")  # No two of them can share a column.


def locate_columns(
    table: Table, names: Mapping[str, str], required_roles: Collection[str]
) -> tuple[dict[str, int], list[str]]:
    """The header index of each role in `names`, and notes on names that occur more than once."""
    shown = table.distinct_names()
    indexes, notes, faults = {}, [], []
    for role, name in names.items():
        flag = "--" + role.partition("_")[0]  # `attribute_2` comes from --attribute.
        matches = table.matches(name)
        if not matches:
            faults.append(f"{table.name} has no column {name!r} ({flag}).{nearest(name, shown)}")
            continue
        indexes[role] = matches[0]
        if len(matches) > 1:
            notes.append(
                f"{len(matches)} columns are named {name!r}, and {flag} reads the first. "
                f"The next one goes by {shown[matches[1]]!r}."
            )
    if not faults:  # Beside a misspelt name, the other roles have not been looked for.
        faults += [
            f"Say which column holds the {role}, with --{role}."
            for role in required_roles
            if role not in names
        ]
    faults += [
        f"--{one} and --{other} are the same column, {names[one]!r}."
        for one, other in combinations(_DISTINCT_ROLES, 2)
        if one in indexes and indexes[one] == indexes.get(other)
    ]
    if faults:
        raise InputError("\n".join([*faults, f"Columns found: {', '.join(shown)}"]))
    return indexes, notes
