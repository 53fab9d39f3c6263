"""A return to a status within one moment, against a row that was sent twice."""

import pytest

from tests.support.models import query_model

PATH = """
    select string_agg(status, ' ' order by event_number)
    from int_keyed_events join int_statuses using (status_id) where object_id = 'a'
"""


def history(key, *tied):
    """New, then some statuses at one time, then Done."""
    return [
        f"{key},New,2024-03-01",
        *(f"{key},{status},2024-03-02" for status in tied),
        f"{key},Done,2024-03-03",
    ]


def others(*tied):
    return [row for key in range(12) for row in history(key, *tied)]


def path(folder, *files):
    texts = ["\n".join(["id,status,time", *rows]) for rows in files]
    [(found,)] = query_model(
        folder,
        texts,
        ["int_keyed_events", "int_statuses"],
        PATH,
        id="id",
        status="status",
        time="time",
        shape="events",
    )
    return found


RETURN = history("a", "Review", "Fix", "Review")
LOG = RETURN + others("Review")
FILES = {
    "clean": [LOG],
    "another object's duplicate": [LOG + LOG[-1:]],
    "its own duplicate": [LOG[:2] + LOG[1:]],
    "newest first": [(LOG + LOG[-1:])[::-1]],
    "sent twice in one file": [LOG + LOG],
    "each row twice": [[row for row in LOG for _ in range(2)]],
    "sent twice as two files": [LOG, LOG],
    "files that overlap within the tie": [others("Review") + RETURN[:3], LOG],
}


@pytest.mark.parametrize("name", FILES)
def test_return_is_kept(tmp_path, name):
    assert path(tmp_path, *FILES[name]) == "New Review Fix Review Done"


def test_copy_that_comes_after_later_rows_was_resent(tmp_path):
    rows = history("a", "Review", "Fix")
    assert path(tmp_path, rows + others("Review") + rows[1:2]) == "New Review Fix Done"


def test_copy_was_resent_if_that_is_common_and_no_other_object_goes_back(tmp_path):
    rest = others("Review", "Fix")
    assert path(tmp_path, RETURN + rest + rest[-8:]) == "New Review Fix Done"
