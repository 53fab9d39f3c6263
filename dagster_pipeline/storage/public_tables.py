"""The public tables, and how to tell them from users' own of the same names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dagster_pipeline.errors import InputError
from dagster_pipeline.storage.quoting import literal

# A column that a database has now: its table's name, its own name, and its comment.
FoundColumn = tuple[str, str | None, str | None]


@dataclass(frozen=True)
class Column:
    """A column as its model's YAML declares it."""

    name: str
    data_type: str
    description: str


@dataclass(frozen=True)
class PublicTable:
    """A published table. `analysis` is its model's group."""

    name: str
    analysis: str
    description: str
    columns: list[Column]

    @property
    def column_types(self) -> str:
        """Its columns as `create table` takes them."""
        return ", ".join(f"{column.name} {column.data_type}" for column in self.columns)

    def comments(self, target: str, kind: str = "table") -> list[str]:
        """The statements that describe it and its columns, once it exists as `target`."""
        return [
            f"comment on {kind} {target} is {literal(self.description)}",
            *(
                f"comment on column {target}.{column.name} is {literal(column.description)}"
                for column in self.columns
            ),
        ]


@dataclass(frozen=True)
class Contents:
    """What statusflow puts in its published DuckDB file.

    Attributes:
        tables: The public tables and views.
        analyses: The analysis of each of those, and of each private table or view that they read.
            A view comes after all that it reads.
    """

    tables: Sequence[PublicTable]
    analyses: dict[str, str]

    @property
    def private_names(self) -> set[str]:
        """Those that are there only for the public views."""
        return self.analyses.keys() - {table.name for table in self.tables}


def check_ownership(
    tables: Sequence[PublicTable],
    present_columns: Iterable[FoundColumn],
    *,
    place: str,
    setting: str,
) -> None:
    """Refuse to replace a table or view that statusflow did not make.

    Every release has written its descriptions as the columns' comments, in every kind of database.
    One such comment marks a table as ours, so a release must leave one of each table's as it was.
    """
    marks = {
        (table.name, column.name, column.description)
        for table in tables
        for column in table.columns
    }
    present = set(present_columns)
    taken = {name for name, _, _ in present} & {table.name for table in tables}
    marked = {name for name, _, _ in present & marks}
    if theirs := sorted(taken - marked):
        raise not_ours(theirs[0], place=place, setting=setting)
    # A column that an earlier release made has a comment, and one that a user added seldom has.
    ours = {(name, column) for name, column, _ in marks}
    for name, column, comment in sorted(present, key=str):
        if name in taken and (name, column) not in ours and not comment:
            raise InputError(
                f"{place} has a column {column} in {name} that statusflow did not make, and would "
                "empty. Move it to a table of your own."
            )


def not_ours(name: str, *, place: str, setting: str) -> InputError:
    """The refusal to replace a user's table."""
    return InputError(
        f"{place} has a table or view {name} that statusflow did not make, and would replace. "
        f"Rename it, or choose another {setting}."
    )
