"""statusflow.duckdb, the file that BI tools read.

As a rule it is the file that the run has built. Only if the present one holds something that must
stay are the run's tables written into a copy of that, which takes longer.
"""

from collections.abc import Collection
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.storage.catalog import Relation, has_other_objects, relations
from dagster_pipeline.storage.connections import commented_columns, connect, transaction
from dagster_pipeline.storage.files import Drafts, reading
from dagster_pipeline.storage.public_tables import Contents, check_ownership, not_ours
from dagster_pipeline.storage.quoting import identifier, literal
from dagster_pipeline.storage.results import close_results

# It marks such a table as ours, so it must never be reworded.
_BEHIND_VIEWS = "statusflow's own storage, which its views read. It may change in any release."


def check(path: Path, contents: Contents) -> None:
    """Refuse a file that is damaged, or in which a user's table has one of our names."""
    if not path.exists():
        return
    try:
        with connect() as connection, reading(connection, path):
            _check_ownership(connection, "previous", path, contents)
    except duckdb.Error as error:
        raise InputError(
            f"{path} is damaged, or is not a DuckDB file. It was left as it is. Move it away, or "
            f"choose another --out.\n({str(error).splitlines()[0]})"
        ) from None


def write(
    connection: DuckDBPyConnection,
    path: Path,
    built: Path,
    contents: Contents,
    skipped: Collection[str],
    drafts: Drafts,
) -> Path:
    """Draft the file with statusflow's tables replaced, and users' own as they are.

    `built` is attached as `results`, and is left closed. The `skipped` analyses keep their rows
    if those are of the same source, settings and as_of.
    """
    kept: Collection[str] = ()
    is_built_whole = _holds_only_ours(connection, "results", contents)
    drafts.watch(path)
    if path.exists():
        with reading(connection, path):
            _check_ownership(connection, "previous", path, contents)
            if skipped and _is_same_run(connection):
                kept = _analyses_with_rows(connection, contents) & set(skipped)
            is_built_whole &= not kept and _holds_only_ours(connection, "previous", contents)
    if is_built_whole:
        close_results(connection)
    with drafts.database(connection, path, start_from=built if is_built_whole else None) as draft:
        if not is_built_whole:
            _replace_ours(connection, contents, kept)
            close_results(connection)
        _describe(connection, contents)
    return draft


def _replace_ours(
    connection: DuckDBPyConnection, contents: Contents, kept: Collection[str]
) -> None:
    old, new = _ours(connection, "draft", contents), relations(connection, "results")
    kept_names = {name for name in old if contents.analyses.get(name) in kept}
    drops = [
        f"drop {old[name].kind} draft.main.{identifier(name)}" for name in old.keys() - kept_names
    ]
    copies = [
        new[name].view_statement or f"create table {name} as from results.main.{name}"
        for name in contents.analyses
        if name in new and name not in kept_names
    ]
    if kept:
        is_kept = f"analysis in ({', '.join(map(literal, kept))})"
        connection.execute(
            f"create or replace temp table kept_notes as from draft.main.rpt_notes where {is_kept}"
        )
        copies.append(
            f"delete from rpt_notes where {is_kept}; insert into rpt_notes from kept_notes"
        )
    # Only a checkpoint frees the old tables' room; without it the file would double.
    with transaction(connection):
        connection.execute(";".join(drops))
    connection.execute("checkpoint draft")
    connection.execute("use draft")  # A view's statement names no database.
    try:
        with transaction(connection):
            connection.execute(";".join(copies))
    finally:
        connection.execute("reset search_path")


def _describe(connection: DuckDBPyConnection, contents: Contents) -> None:
    present = relations(connection, "draft")
    statements = [
        f"comment on {present[name].kind} draft.main.{name} is {literal(_BEHIND_VIEWS)}"
        for name in contents.private_names & present.keys()
    ]
    for table in contents.tables:
        statements += table.comments(f"draft.main.{table.name}", present[table.name].kind)
    with transaction(connection):
        connection.execute(";".join(statements))


def _ours(connection: DuckDBPyConnection, database: str, contents: Contents) -> dict[str, Relation]:
    """Its tables and views that this release or an earlier one has made, once ownership is checked."""
    return {
        name: relation
        for name, relation in relations(connection, database).items()
        if name in contents.analyses or relation.comment == _BEHIND_VIEWS
    }


def _holds_only_ours(connection: DuckDBPyConnection, database: str, contents: Contents) -> bool:
    theirs = relations(connection, database).keys() - _ours(connection, database, contents).keys()
    return not theirs and not has_other_objects(connection, database)


def _check_ownership(
    connection: DuckDBPyConnection, database: str, path: Path, contents: Contents
) -> None:
    columns = commented_columns(connection, database)
    check_ownership(contents.tables, columns, place=str(path), setting="--out")
    for name, relation in sorted(relations(connection, database).items()):
        if name in contents.private_names and relation.comment != _BEHIND_VIEWS:
            raise not_ours(name, place=str(path), setting="--out")


def _is_same_run(connection: DuckDBPyConnection) -> bool:
    if not {"rpt_runs", "rpt_notes"} <= relations(connection, "previous").keys():
        return False
    same = (
        "from results.main.rpt_runs join previous.main.rpt_runs as old using (fingerprint, as_of)"
    )
    return bool(connection.execute(same).fetchall())


def _analyses_with_rows(connection: DuckDBPyConnection, contents: Contents) -> set[str]:
    """Those that have left any rows or notes in the present file, and lack no table there."""
    filled = connection.execute(
        "select table_name from duckdb_tables() where database_name = 'previous' and estimated_size > 0"
    ).fetchall()
    noted = connection.execute("select distinct analysis from previous.main.rpt_notes").fetchall()
    with_rows = {contents.analyses[name] for (name,) in filled if name in contents.analyses}
    present = relations(connection, "previous")
    damaged = {table.analysis for table in contents.tables if table.name not in present}
    return (with_rows | {analysis for (analysis,) in noted}) - damaged
