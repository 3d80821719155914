import re
from base64 import b64decode
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
import yaml
from PIL import Image

from crossmir.paths import project_file
from crossmir.studies.report.contents import LOPES, RECORDED_RUN, YOUSEF, Entry
from crossmir.studies.report.page import render_page
from crossmir.studies.report.sizes import sizes_of
from crossmir.studies.report.species_names import named_in, species_names
from crossmir.studies.report.tables import MAX_ROWS, show_table
from crossmir.studies.report.verdicts import gather_verdicts
from crossmir.tables import read_table, write_table
from synthetic_lopes import SPECIES as UNNAMED

SPECIES = UNNAMED.assign(name=UNNAMED["species"].map(species_names(None)))
CONFIG = yaml.safe_load(project_file("config", "config.yaml").read_bytes())
CLAIMS = Entry(YOUSEF, "2. Claims", "yousef_claims", "Claims", show=("yousef/tables/claims.tsv",))
FIGURE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (9, 7, 3), np.uint8))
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
        for file in entry.files:
            (results / file).parent.mkdir(parents=True, exist_ok=True)
            write_table(SPECIES.assign(group="<script>{{ 6 * 7 }}"), results / file)
    FIGURE.save(results / "fig4.png")
    return render_page(ENTRIES, results, CONFIG | {"name": "<b>mine"})


def test_the_page_is_ordered_by_study_and_section(page):
    order = ["lopes_species", "lopes_negatives", "lopes_fig4", "yousef_taxa"]
    assert re.findall(r'<article id="(\w+)"', page) == order


def test_the_page_holds_every_file(page):
    assert {source[:5] for source in re.findall(r'src="([^"]*)"', page)} == {"data:"}
    attached = dict(re.findall(r'<a download="([^"]*)"[^>]*base64,([^"]*)"', page))
    assert attached.keys() == {"taxa.tsv", "fig4.pdf", "species.tsv", "negatives.tsv"}
    assert b64decode(attached["taxa.tsv"]).startswith(b"species\t")


def test_a_figure_keeps_every_pixel(page):
    (shown,) = re.findall(r'src="data:image/webp;base64,([^"]*)"', page)
    assert Image.open(BytesIO(b64decode(shown))).tobytes() == FIGURE.tobytes()


def summary(page):
    """The words of the summary."""
    markup = page[page.index('id="summary"') : page.index("<nav")].replace("&nbsp;", " ")
    return " ".join(re.sub("<[^>]*>", " ", markup).split())


def test_the_summary_gives_the_size_and_the_species_names(page):
    assert "Species 5 of the full study's 45 Repetitions 10 Training" in summary(page)
    assert "hsa Homo sapiens" in summary(page)


def test_the_default_config_has_the_full_study_s_sizes():
    species = read_table(project_file("config", "species.tsv"))
    sizes = [size for study in (LOPES, YOUSEF) for size in sizes_of(study, CONFIG, species) if size.full]
    assert [size.value for size in sizes] == [size.full for size in sizes]


def test_a_small_run_explains_unclear_and_quotes_the_recorded_run(tmp_path):
    recorded = read_table(RECORDED_RUN / CLAIMS.show[0])
    (tmp_path / CLAIMS.show[0]).parent.mkdir(parents=True)
    write_table(recorded.assign(verdict="unclear"), tmp_path / CLAIMS.show[0])
    said = summary(render_page([CLAIMS], tmp_path, CONFIG | {"yousef": CONFIG["yousef"] | {"rounds": 10}}))
    assert "comes from its size" in said
    assert f"decides {(recorded['verdict'] != 'unclear').sum()} of the {len(recorded)} left" in said
    assert "grows with distance ? unclear recorded: \N{CHECK MARK} holds" in said

    said = summary(render_page([CLAIMS], tmp_path, CONFIG))
    assert ("its size" in said, "recorded:" in said) == (False, True)
    said = summary(render_page([CLAIMS], RECORDED_RUN, CONFIG))
    assert ("its size" in said, "recorded:" in said, "unclear" in said) == (False, False, True)


@pytest.mark.parametrize(
    ("scopes", "columns", "lines"),
    [
        ({"scope": ["x", "y", "x"], "claim": ["A", "A", "B"]}, ["x", "y"], ["A", "B"]),
        ({"claim": "A", "method": ["x", "y", "z"]}, [""], ["x: A", "y: A", "z: A"]),
        ({"claim": ["A", "A", "B"], "n": [1, 2, 3]}, [""], ["A", "A: second", "B"]),
    ],
)
def test_no_verdict_is_lost_from_any_table_of_claims(scopes, columns, lines):
    verdicts = ["holds", "unclear", "does not hold"]
    table = pd.DataFrame(scopes | {"verdict": verdicts, "test": ["first", "second", "third"]})
    gathered = gather_verdicts(table, recorded=table.head(1).assign(verdict="unclear"))
    assert (gathered.scopes, list(gathered.claims)) == (columns, lines)
    assert gathered.flat == list(zip(verdicts, ["unclear", None, None], strict=True))


def test_codes_are_spelled_out_but_not_words_that_look_like_them():
    table = pd.DataFrame({"negative": ["Hominidae without hsa", "cel"], "claim": "the age of a gene"})
    assert named_in([table], species_names(None)) == {"cel": "Caenorhabditis elegans", "hsa": "Homo sapiens"}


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
            "estimate": [169.927, 0.04118],
            "note": np.nan,
        }
    )
    shown = show_table(table, SPECIES, species_names(SPECIES))
    assert shown.cells.to_numpy().tolist() == [
        ["hsa", "91.3", "< 0.001", "0.00", "170"],
        ["mmu‡", "", "0.046", "1.00", "0.0412"],
    ]
    assert [line[0] for line in shown.legend] == ["‡"]
    assert shown.names["mmu‡"] == "Mus musculus"
    assert show_table(table, None, {}).cells["species"].tolist() == ["hsa", "mmu"]


def test_a_long_table_is_cut_and_knows_its_length():
    shown = show_table(pd.DataFrame({"n": range(1000)}), None, {})
    assert (len(shown.cells), shown.total_rows) == (MAX_ROWS, 1000)
