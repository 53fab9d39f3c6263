import pytest

from python_models.wording import counted, duration, listed, percent


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (None, "unknown"),
        (0, "0 s"),
        (0.3, "under 1 s"),
        (59.6, "1 min"),
        (3599, "59 min 59 s"),
        (3599.5, "1 h"),
        (3600, "1 h"),
        (85_000, "23 h 37 min"),
        (86_369, "23 h 59 min"),
        (86_370, "1 d"),
        (86_399, "1 d"),
        (273_600, "3 d 4 h"),
        (200.4 * 86_400, "200 d"),
    ],
)
def test_duration_has_its_two_largest_units(seconds, text):
    assert duration(seconds) == text


def test_percent_never_rounds_to_none_or_all():
    assert [percent(x) for x in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_only_a_count_of_one_has_a_singular_noun():
    assert [counted(count, "row") for count in (0, 1, 1200)] == ["0 rows", "1 row", "1,200 rows"]
    assert [counted(count, "status", "statuses") for count in (1, 2)] == ["1 status", "2 statuses"]


def test_names_are_listed_as_in_a_sentence():
    assert [listed(list(names)) for names in ("A", "AB", "ABC")] == ["A", "A and B", "A, B and C"]
