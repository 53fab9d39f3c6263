import pytest

from tests.harness import PUBLIC_DATA


def pytest_runtest_setup(item):
    if item.get_closest_marker("public_data") and not PUBLIC_DATA.is_dir():
        pytest.skip(f"the public data sets are not in {PUBLIC_DATA}")
