"""The table in Chromium: finding rows, reading them, saving them and printing them."""

import io
import re
import subprocess

import pandas as pd
import pytest

from crossmir import read_fasta
from crossmir.cli.table import write_rows
from oracles import program

REASON = "simple repeat; weak stem; known, but the reference gives too little ground to trust it"
NOTE = "not scored: 23 nt looks like a mature miRNA or a read; give the hairpin around it"
LOCATION = "NW_003383912.1_unplaced_genomic_scaffold:123456789-123456850(-)"
CUT_OR_OFF_SCREEN = """nodes => nodes
    .filter(n => n.scrollWidth > n.clientWidth + 1 || n.getBoundingClientRect().right > innerWidth)
    .map(n => n.textContent)"""


def cells(page, column="id"):
    return page.locator(f'td[data-column="{column}"]').all_text_contents()


def choose(page, name):
    page.fill("#search", name)
    page.locator("tbody tr").first.click()


@pytest.fixture
def wide(candidates, markup):
    """With more and longer columns than any command lists."""
    table = candidates.drop(index=59, columns=markup).assign(location=LOCATION, reason=REASON, note="")
    table.loc[0, ["reason", "note"]] = "", NOTE
    return table.assign(family="MIR156", nearest="ath-MIR156a", identity=0.99, copies=range(7000, 7059))


def test_sorting_paging_and_filtering(visit, render, candidates, markup):
    page = visit(render(candidates))
    assert page.title() == page.inner_text("h1") == markup
    assert cells(page) == [markup, *(f"mir-{k}" for k in range(58, 34, -1))]
    assert page.locator("td svg").count() == 25
    for _ in range(2):
        page.click("#next-page")
    assert cells(page) == [f"mir-{k}" for k in range(9, -1, -1)]
    for heading, first in [
        ("probability", "mir-1 mir-2"),
        ("id", f"{markup} mir-0"),
        (markup, f"{markup} mir-58"),
    ]:
        page.locator("th button").filter(
            has_text=re.compile(f"^{re.escape(heading)}$".replace("/", r"\/"))
        ).click()
        assert " ".join(cells(page)[:2]) == first

    page.fill("#search", "MIR-4")
    page.check('[value="rejected"]')
    assert cells(page) == ["mir-4"]
    page.check('[value="all"]')
    page.fill("#least", "0.8")
    assert cells(page) == ["mir-49", "mir-48"]
    page.fill("#search", "gataac")
    assert cells(page) == [markup]


def test_an_empty_table(visit, render, candidates):
    page = visit(render(candidates.head(0)))
    assert page.inner_text("#status") == "No rows."
    assert page.is_disabled("#save-table")


def test_an_exact_id_comes_first_and_then_an_exact_mature(visit, render, candidates):
    candidates.loc[20, "mature"] = "let-7,miR-5"
    candidates.loc[21, "name_3p"] = "novel-1-3p"
    page = visit(render(candidates))
    page.fill("#search", " MIR-5 ")
    assert cells(page)[:3] == ["mir-5", "mir-20", "mir-58"]
    page.fill("#search", "novel-1-3p")
    assert cells(page) == ["mir-21"]


def test_the_keyboard_moves_across_pages(visit, render, candidates):
    page = visit(render(candidates))
    page.locator("tbody tr").last.press("Enter")
    page.keyboard.press("ArrowDown")
    assert (page.inner_text("#name"), page.input_value("#page")) == ("mir-34", "2")
    page.keyboard.press("Escape")
    assert page.is_hidden("#panel")
    assert "mir-34" in page.inner_text("tr:focus")


def test_the_panel_closes_once_a_filter_removes_its_row(visit, render, candidates):
    page = visit(render(candidates))
    choose(page, "mir-58")
    page.check('[value="pre-miRNA"]')
    assert page.is_visible("#panel")
    page.check('[value="rejected"]')
    assert page.is_hidden("#panel")


@pytest.mark.parametrize("width", [390, 1050, 1366])
def test_no_reason_note_or_location_is_cut_or_off_screen(visit, render, wide, width):
    page = visit(render(wide.head(3)), width)
    assert cells(page, "remarks") == [REASON, REASON, NOTE]
    assert cells(page, "location") == [LOCATION] * 3
    for name, remark in [("mir-0", NOTE), ("mir-1", REASON)]:
        choose(page, name)
        assert page.inner_text("#verdict b") == remark
        assert page.locator("td, dd, button, #verdict, #letters").evaluate_all(CUT_OR_OFF_SCREEN) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_page_says_how_far_to_trust_a_row(visit, render, candidates):
    table = candidates[1:4].assign(probability=[0.998, 0.7, 0.04], family=["lin-4", "lin-4", ""])
    table = table.assign(
        evidence=["known", "homologue", "structure"], nearest="cel-lin-4", identity=[1, 0.8, 0.53]
    )
    page = visit(render(table))
    assert page.inner_text("#status") == "Rows 1\u20133 of 3. Expect about 1 of them to be false."
    assert page.locator('td[data-column="nearest"] i').count() == 2
    for name, kinship, chance in [
        ("mir-1", "A known hairpin: 100\xa0% identical to cel-lin-4.", "2 in 1,000 to be false"),
        ("mir-2", "A homologue: it holds a mature like those of lin-4.", "30 in 100 to be false"),
        (
            "mir-3",
            "No known gene or family is recognised on this strand. It is 53\xa0%",
            "4 in 100 to be real",
        ),
    ]:
        choose(page, name)
        assert page.inner_text("#verdict").startswith(kinship)
        assert page.inner_text("#verdict").endswith(f"expect about {chance}.")


def test_a_rejected_row_is_expected_to_be_false(visit, render, candidates):
    page = visit(render(candidates))
    for name, number in [("mir-58", "less than 1"), ("mir-14", "about 1")]:
        page.fill("#search", name)
        assert page.inner_text("#status").endswith(f"Expect {number} of them to be false.")


def test_terms_are_explained(visit, render, candidates):
    page = visit(render(candidates.assign(shuffle_z=-3.5, duplex_pairs=20, copies=1)))
    assert {"prior", "shuffle z", "duplex pairs", "copies"} < set(
        page.locator("#glossary dt").all_inner_texts()
    )
    choose(page, "mir-58")
    assert "Shuffles are" not in page.inner_text("#facts")
    page.click("#explain")
    assert re.search(r"shuffle z\s+-3.50\s+Shuffles are", page.inner_text("#facts"))


def test_the_saved_table_holds_all_matching_rows_as_the_commands_write_them(visit, render, candidates, save):
    candidates.loc[1:9, "id"] = ["=1+1", "'=1", "'a", "+1", "-1", "@SUM(A1)", '"=1', "-", "\u03bcRNA"]
    table = candidates.assign(mfe=-20.5, structure_probability=1.23456789e-13, reads=12_345_678)
    page = visit(render(table))
    page.check('[value="rejected"]')
    page.click("th button")
    write_rows(table[1:30], expected := io.StringIO(), "%.6g", header=True)
    assert save("TSV").read_text("utf-8") == expected.getvalue()


def test_no_id_breaks_a_saved_line_or_field(visit, render, candidates, save):
    visit(render(candidates[1:3].assign(id=["a\t=1\n>b", "\r\t=2"])))
    assert pd.read_csv(save("TSV"), sep="\t", quoting=3)["id"].tolist() == ["'=2", "a =1 >b"]
    assert [record.id for record in read_fasta(save("FASTA"))] == ["=2", "a_=1_>b"]


def test_the_saved_fasta_holds_all_matching_rows(visit, render, wide, save):
    page = visit(render(wide.assign(mature_5p="GGGG", mature_3p="ACCC", name_3p="miR-9", guide="3p")))
    records = list(read_fasta(save("FASTA")))
    assert [(record.id, record.sequence) for record in records] == [
        (f"mir-{k}", "GGGGAAAACCCC") for k in range(58, 0, -1)
    ]
    assert LOCATION in records[0].description
    assert page.inner_text("#status") == "Saved 58 sequences; 1 row had none."
    page.fill("#search", "mir-58")
    assert save("Matures' FASTA").read_text() == ">mir-58_5p predicted\nGGGG\n>mir-58_3p miR-9 guide\nACCC\n"


def test_print_gives_every_matching_row_and_every_column(visit, render, wide):
    page = visit(render(wide))
    page.fill("#least", "0.1")
    page.locator("tbody tr").first.click()
    pdf = page.pdf(prefer_css_page_size=True)
    text = subprocess.check_output([program("pdftotext"), "-layout", "-", "-"], input=pdf).decode()
    sheets = [sheet for sheet in text.split("\f") if "ath-MIR156a" in sheet]
    assert re.findall(r"\b7,0(\d\d)\b", text) == [f"{k:02}" for k in (*range(58, 5, -1), 58)]
    assert all("copies" in sheet for sheet in sheets)
    assert "53 of 53 (probability from 0.1)" in text
    assert "GGGGAAAACCCC" in sheets[-1]
    assert len(cells(page)) == 25


def test_families_filter_the_genes(visit, render, candidates, markup):
    genes = candidates.tail(3).assign(family=["mir-1", markup, "mir-1"])
    families = pd.DataFrame(
        {"family": ["mir-1", "let-7", markup], "expected": [True, True, False], "genes": [2, 0, 1]}
    )
    page = visit(render(genes, listed=["family"], families=families))
    assert page.locator("th").all_inner_texts() == ["#", "id", "probability", "call", "structure", "family"]
    page.click("summary")
    assert page.locator("#families :is(.missing, button)").all_inner_texts() == [
        "let-7",
        "mir-1 \u00d72",
        markup,
    ]
    for left in (["mir-58"], [markup, "mir-58", "mir-57"]):
        page.locator("#families button").last.click()
        assert cells(page) == left
