"""The page of the recorded run's widest tables and tallest figures, alone in a folder, in Chromium."""

import gzip
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import yaml

from crossmir.paths import project_file
from crossmir.studies.report.contents import LOPES, PROVENANCE, RECORDED_RUN, YOUSEF, Entry
from crossmir.studies.report.page import render_page
from crossmir.tables import write_table
from oracles import program

# Every value is unique, so a printed page can be searched for it.
NUMBERED = {
    f"numbered{width}.tsv": pd.DataFrame(
        {f"column_{k}": 1000 * width + 10 * k + np.arange(3) + 0.5 for k in range(width)}
    )
    for width in (4, 5, 10, 11, 14, 40)
}
TABLES = [f"lopes/tables/{name}.tsv" for name in ("negatives", "table3", "table4", "anova_diagnostics")]
FIGURES = [
    Entry(
        LOPES,
        "2. Figures",
        f"lopes_{name}",
        f"Title of {name}.",
        (f"lopes/figures/{name}.png",),
        ("lopes/tables/table3.tsv",),
    )
    for name in ("fig1", "fig2", "fig4", "fig5", "fig7", "figS1")
]
ENTRIES = [
    Entry(LOPES, "1. Data", "lopes_species", "Species", (LOPES.species, *TABLES, *NUMBERED), ("large.tsv",)),
    *FIGURES,
    Entry(LOPES, "3. Claims", "lopes_claims", "Claims", ("lopes/tables/claims.tsv",)),
    Entry(LOPES, "4. Checks", "lopes_stem_loops", "Genomes", ("lopes/tables/stem_loops_claims.tsv",)),
    Entry(YOUSEF, "1. Tables", "yousef_table2", "Nematodes", ("yousef/tables/table2.tsv",)),
    Entry(PROVENANCE, "Inputs", "input_sources", "Sources", ("sources.tsv",)),
]
CUT_OFF = """() => [...document.querySelectorAll("table, td, th")].filter((node) => {
    const frame = node.closest(".table, .card").getBoundingClientRect(), box = node.getBoundingClientRect();
    return box.right > Math.min(frame.right, innerWidth) + 1 || node.scrollWidth > node.clientWidth + 1;
}).map((node) => node.textContent.trim().slice(0, 40))"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = shutil.copytree(RECORDED_RUN, tmp_path_factory.mktemp("run") / "results")
    for name, table in {**NUMBERED, "large.tsv": pd.DataFrame({"n": range(100_000)})}.items():
        write_table(table, folder / name)
    return folder


@pytest.fixture(scope="module")
def opened(browser, results, tmp_path_factory):
    config = yaml.safe_load(project_file("config", "config.yaml").read_bytes())
    config["lopes"]["repetitions"] = 3
    page = tmp_path_factory.mktemp("mail") / "report.html"
    page.write_text(render_page(ENTRIES, results, config), encoding="utf-8")
    tab = browser.new_page()
    tab.goto(page.as_uri())
    return tab


@pytest.fixture
def tab(opened):
    opened.set_viewport_size({"width": 1280, "height": 800})
    opened.emulate_media(media="null")
    opened.evaluate("scrollTo(0, 0)")
    return opened


@pytest.fixture(scope="module", params=["A4", "Letter"])
def printed(request, opened, tmp_path_factory):
    path = tmp_path_factory.mktemp("printer") / "report.pdf"
    opened.emulate_media(media="null")
    opened.pdf(path=path, format=request.param)
    return path


def poppler(name, *arguments):
    return subprocess.check_output([program(name), *arguments], encoding="utf-8")


def test_verdicts_are_on_the_first_screen_and_differ_without_colour(tab):
    assert tab.locator("#summary .badge").first.bounding_box()["y"] < 700
    looks = tab.locator("#summary .badge").evaluate_all(
        """(badges) => Object.fromEntries(badges.map((badge) => {
            const style = getComputedStyle(badge);
            return [badge.innerText, `${style.borderTopStyle} ${style.borderTopLeftRadius}`];
        }))"""
    )
    assert {"\N{CHECK MARK} holds", "? unclear"} <= looks.keys()
    assert len({text[0] for text in looks}) == len(set(looks.values())) == len(looks)


def test_sent_alone_the_page_gives_each_file_whole(tab, results):
    for entry, file in ((FIGURES[0], "lopes/tables/table3.tsv"), (ENTRIES[0], "large.tsv")):
        with tab.expect_download() as download:
            tab.locator(f"#{entry.name} footer a", has_text=file.split("/")[-1]).click()
        saved = download.value.path().read_bytes()
        if file == "large.tsv":
            assert download.value.suggested_filename == "large.tsv.gz"
            saved = gzip.decompress(saved)
        assert saved == (results / file).read_bytes()
    is_dead = "(a) => a.protocol != 'data:' && !document.getElementById(a.hash.slice(1))"
    assert tab.evaluate(f"[...document.links].filter({is_dead}).map((a) => a.href)") == []


@pytest.mark.parametrize(("medium", "width"), [("screen", 390), ("print", 703)])  # A4 less its margins
def test_no_column_is_cut_off_and_every_value_has_its_heading(tab, medium, width):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(media=medium)
    assert tab.evaluate(CUT_OFF) == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
    unlabelled = """[...document.querySelectorAll(".table td:not(:empty)")].filter((cell) => {
        const heading = cell.closest("table").tHead.rows[0].cells[cell.cellIndex];
        const label = getComputedStyle(cell, "::before").content;
        return !cell.checkVisibility() || !(heading.checkVisibility() || label == `"${heading.textContent}"`);
    }).length"""
    assert tab.evaluate(unlabelled) == 0


def test_a_desktop_shows_a_claim_s_interval_without_scrolling(tab):
    table = tab.locator("#lopes_stem_loops .table")
    assert table.evaluate("(table) => table.scrollWidth - table.clientWidth") <= 1


def test_every_column_is_on_paper(printed):
    words = set(poppler("pdftotext", printed, "-").split())
    values = {f"{value:,.1f}" for table in NUMBERED.values() for value in table.to_numpy().ravel()}
    assert values - words == set()


def test_a_figure_is_on_the_page_of_its_title_and_caption(printed, opened):
    pages = ["".join(page.split()) for page in poppler("pdftotext", printed, "-").split("\f")]
    images = re.findall(r"^ *(\d+) +\d+ image", poppler("pdfimages", "-list", printed), re.M)
    assert len(images) == len(FIGURES)  # one that is cut in two is listed twice
    for entry, number in zip(FIGURES, images, strict=True):
        caption = "".join(opened.locator(f"#{entry.name} figcaption").text_content().split())
        assert caption[:25] in pages[int(number) - 1]
        assert caption[-15:] in pages[int(number) - 1]
