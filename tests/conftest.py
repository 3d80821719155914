import pytest

from oracles import package, program


# Playwright runs an event loop for as long as it lives, which would keep other tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    package("playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=program("chromium"), args=flags)
