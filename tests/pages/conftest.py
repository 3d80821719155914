import io

import numpy as np
import pandas as pd
import pytest

from crossmir.pages.candidates import write_candidate_report


@pytest.fixture(scope="session")
def markup():
    return "</script><!--<script>\"'<img src=x onerror=\"document.title='run'\">&amp;"


@pytest.fixture
def candidates(markup):
    """Sixty rows of rising probability. The first is not scored, and the last has markup as its id."""
    table = pd.DataFrame(
        {
            "id": [f"mir-{k}" for k in range(59)] + [markup],
            "probability": np.arange(60) / 60,
            "call": ["rejected"] * 30 + ["pre-miRNA"] * 30,
            "sequence": ["GGGGAAAACCCC"] * 59 + ["GGGGAUAACUCC"],
            "structure": "((((....))))",
            markup: 100 - np.arange(60),
        }
    )
    table.loc[0, ["probability", "call", "sequence", "structure"]] = None
    return table


@pytest.fixture(scope="session")
def render(markup):
    def render(table, **options):
        file = io.StringIO()
        write_candidate_report(table, file, title=markup, notes=[markup], provenance=[markup], **options)
        return file.getvalue()

    return render


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(has_touch=True)


@pytest.fixture
def visit(tab, tmp_path):
    """Open a page from a file. The test fails if the page throws, logs an error or gains an image."""
    errors = []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "console": lambda message: errors.append(message.text),
    }

    def visit(text, width=1280):
        (path := tmp_path / "page.html").write_text(text, "utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(path.as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit
    assert tab.locator("img").count() == 0
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not errors


@pytest.fixture
def save(tab, tmp_path):
    """Press a button, and return the file that it gives."""

    def save(button):
        with tab.expect_download() as download:
            tab.get_by_role("button", name=button, exact=True).click()
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    return save
