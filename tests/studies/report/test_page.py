import re

import numpy as np
import pandas as pd
import pytest
import yaml

from crossmir.paths import project_file
from crossmir.studies.report.contents import LOPES, YOUSEF, Entry
from crossmir.studies.report.page import MAX_ROWS, render_page, show_table
from crossmir.tables import write_table
from synthetic_lopes import SPECIES

ENTRIES = [
    Entry(YOUSEF, "1. Data", "yousef_taxa", "Taxa", show=("taxa.tsv",)),
    Entry(LOPES, "4. Importance", "lopes_fig4", "Figure 4", show=("fig4.png",), link=("fig4.pdf",)),
    Entry(LOPES, "1. Data", "lopes_species", "Species", show=(LOPES.species,)),
    Entry(LOPES, "1. Data", "lopes_negatives", "Pseudo hairpins", show=("negatives.tsv",)),
]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    results = tmp_path_factory.mktemp("results")
    for entry in ENTRIES:
        for file in entry.show:
            (results / file).parent.mkdir(parents=True, exist_ok=True)
            write_table(SPECIES.assign(group="<script>{{ 6 * 7 }}"), results / file)
    config = yaml.safe_load(project_file("config", "config.yaml").read_text())
    return render_page(ENTRIES, results, config | {"name": "<b>mine"})


def test_the_page_is_ordered_by_study_and_section(page):
    order = ["lopes_species", "lopes_negatives", "lopes_fig4", "yousef_taxa"]
    assert re.findall(r'<article id="(\w+)"', page) == order


def test_the_page_needs_no_other_file_and_links_to_all_results(page):
    assert {source[:5] for source in re.findall(r'src="([^"]*)"', page)} == {"data:"}
    files = {file for entry in ENTRIES for file in entry.files}
    assert files <= set(re.findall(r'href="([^"]*)"', page))


def test_the_page_states_the_size_and_that_it_is_not_the_papers(page):
    assert re.search(r"<dt>Species.*?</dt>\s*<dd><p>5</p>", page)
    assert "not at the paper's size" in page


def test_users_text_stays_text(page):
    assert "<script>" not in page
    assert "<b>mine" not in page
    assert "&lt;script&gt;{{ 6 * 7 }}" in page


def test_tables_are_rounded_and_marked():
    table = pd.DataFrame(
        {
            "species": ["hsa", "mmu"],
            "C2": [91.26, np.nan],
            "p": [1e-9, 0.0456],
            "r": [-0.001, 1],
            "note": np.nan,
        }
    )
    shown = show_table(table, SPECIES)
    assert shown.cells.to_numpy().tolist() == [
        ["hsa", "91.3", "< 0.001", "0.00"],
        ["mmu‡", "", "0.046", "1.00"],
    ]
    assert [line[0] for line in shown.legend] == ["‡"]
    assert show_table(table, None).cells["species"].tolist() == ["hsa", "mmu"]


def test_a_long_table_is_cut_and_knows_its_length():
    shown = show_table(pd.DataFrame({"n": range(1000)}), None)
    assert (len(shown.cells), shown.total_rows) == (MAX_ROWS, 1000)
