import pytest

from tests.support.browser import chromium


@pytest.fixture(scope="module")
def browser(results):  # The module's run comes first: Dagster and Playwright each want the loop.
    with chromium() as browser:
        yield browser
