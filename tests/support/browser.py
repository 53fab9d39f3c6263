"""Headless Chromium, for the tests that look at pages."""

import shutil
from contextlib import contextmanager

import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

_PROGRAM_NAMES = ("chromium", "chromium-browser", "google-chrome")


@contextmanager
def chromium():
    """A Playwright browser that drives the installed Chromium. Without one the test is skipped."""
    paths = [path for name in _PROGRAM_NAMES if (path := shutil.which(name))]
    if not paths:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=paths[0])
        yield browser
        browser.close()


def settle(page):
    """Wait until every part of the view has been drawn."""
    page.wait_for_function(
        "() => document.querySelector('section h2') && !document.querySelector('[aria-busy]')"
    )


@contextmanager
def opened(browser, address, **options):
    """A drawn page. The test also fails on a console message, or a request to anywhere else."""
    page = browser.new_page(**options)
    page.set_default_timeout(15_000)
    faults, requested = [], []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: requested.append(request.url))
    try:
        page.goto(address)
        settle(page)
        yield page
    finally:
        page.close()
    assert faults == []
    assert all(url.startswith(address.partition("?")[0]) for url in requested)


def downloaded(page, section):
    """The rows of the first list in a section, as its button saves them."""
    with page.expect_download() as download:
        page.locator(section).get_by_text("Download CSV").first.click()
    return pd.read_csv(download.value.path(), dtype=str, keep_default_na=False)
