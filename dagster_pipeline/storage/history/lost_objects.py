"""Objects that an extract of a live table lacks: a sudden loss needs confirming, and any is noted."""

from duckdb import DuckDBPyConnection

from dagster_pipeline.errors import InputError
from dagster_pipeline.settings.model import Settings
from dagster_pipeline.storage.spellings import spelling_key
from python_models.wording import counted

# A loss is sudden if half the objects are gone, or if the table is over a fifth smaller. The second
# allows for a table of open objects, in which new ones take the places of those that finish.
_FEWEST_HALVED = 5
_MOST_SHRINKAGE = 0.2
_FEWEST_SHRUNK = 10

_COUNTS_BY_PROCESS = f"""
    with terminal as (select unnest(cast(? as varchar[])) as name)
    select
        any_value(old_process) as process,
        count(old_status) as before_count,
        count(is_present) as now_count,
        count(*) - count(is_present) as lost_count
    from compared_objects
    where is_present or old_status not in (select {spelling_key("name")} from terminal)
    group by process_key order by process_key
"""


def check_loss(connection: DuckDBPyConnection, settings: Settings) -> None:
    """Objects in a status that `terminal` names may be archived in any number."""
    if settings.allow_shrink:
        return
    terminal = [status.strip() for status in settings.terminal]
    processes = connection.execute(_COUNTS_BY_PROCESS, [terminal]).fetchall()
    before = now = lost = 0
    emptied = []
    for process, before_count, now_count, lost_count in processes:
        before += before_count
        now += now_count
        lost += lost_count
        if before_count >= _FEWEST_SHRUNK and not now_count:
            emptied.append(process)
    is_halved = lost >= _FEWEST_HALVED and 2 * lost >= before
    is_shrunk = before - now >= _FEWEST_SHRUNK and before - now > _MOST_SHRINKAGE * before
    if is_halved or is_shrunk or emptied:
        whole = f", with all of the process {emptied[0]!r}" if emptied and settings.process else ""
        flags = "--same-source --allow-shrink" if settings.same_source else "--allow-shrink"
        raise InputError(
            f"The source has lost {lost:,} of the last extract's {before:,} objects{whole}. Nothing "
            f"was changed.{_likely_cause(connection)} If they were really deleted, run once with "
            f"{flags}."
        )


def notes_on_loss(connection: DuckDBPyConnection) -> list[tuple[str, str]]:
    """A (topic, message) note if any object is missing."""
    [(count,)] = connection.execute(
        "select count(*) from compared_objects where is_present is null"
    ).fetchall()
    message = f"Missing since the last extract, so deleted: {counted(count, 'object')}."
    return [("missing", message)] if count else []


def _likely_cause(connection: DuckDBPyConnection) -> str:
    [(lost_count, lost_id, lost_statuses)] = connection.execute("""
        select count(*), min(object_id), list(distinct old_status)
        from compared_objects where is_present is null
    """).fetchall()
    [(new_count, new_id)] = connection.execute(
        "select count(*), min(object_id) from compared_objects where old_status is null"
    ).fetchall()
    # An id that is both lost and new has only changed its process.
    if 2 * new_count > lost_count and new_id != lost_id:
        return (
            f" Ids such as {new_id!r} have come in place of those such as {lost_id!r}. If they are "
            "only written differently, export them as before."
        )
    if len(lost_statuses) == 1:
        return f" All were {lost_statuses[0]!r}. If you archive those, name it with --terminal."
    return ""
