"""Headless Chromium, for the tests that look at pages."""

import shutil
from contextlib import contextmanager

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
