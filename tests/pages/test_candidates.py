import html
import io
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import RNA
from scipy.spatial.distance import pdist

from crossmir.pages.candidates import MOST_STACKED, write_candidate_report
from oracles import program

MARKUP = "</script><!--<script>\"'<img src=x onerror=\"document.title='run'\">&amp;"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --dump-dom"
)


def candidates():
    table = pd.DataFrame(
        {
            "id": [f"mir-{k}" for k in range(60)],
            "probability": np.arange(60) / 60,
            "call": ["rejected"] * 30 + ["pre-miRNA"] * 30,
            "sequence": "GGGGAAAACCCC",
            "structure": "((((....))))",
            MARKUP: 100 - np.arange(60),
        }
    )
    table.loc[0, ["probability", "call", "structure"]] = None
    table.loc[59, ["id", "sequence"]] = MARKUP, "GGGGAUAACUCC"
    return table


def page(table, **options):
    file = io.StringIO()
    write_candidate_report(table, file, title=MARKUP, notes=[MARKUP], provenance=[MARKUP], **options)
    return file.getvalue()


def visited(text, call, folder):
    """What a function of visit_candidates.js sees of a page in Chromium."""
    visit = Path(__file__).with_name("visit_candidates.js").read_text(encoding="utf-8")
    path = folder / "report.html"
    path.write_text(f"{text}<script>{visit}\n{call}</script>", "utf-8")
    command = [program("chromium"), *FLAGS.split(), f"--user-data-dir={folder / 'profile'}", path.as_uri()]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    return json.loads(html.unescape(re.search("<output>(.*)</output>", dom, re.DOTALL)[1]))


def test_text_stays_text_and_nothing_is_fetched():
    text = page(candidates())
    assert "<img" not in text
    assert text.count("<script") == text.count("</script") == 2
    assert not re.search(r"<link|<script[^>]*src|url\(|@import", text)
    table = json.loads(re.search('application/json">(.*?)</script>', text)[1])
    assert table["data"][59][0] == table["columns"][-1] == MARKUP


@pytest.mark.parametrize(("rows", "counts"), [(60, ["60", "30", "29", "1"]), (0, ["0"] * 4)])
def test_summary(rows, counts):
    assert re.findall("<strong>(.*)</strong>", page(candidates().head(rows))) == counts


def test_in_a_browser(tmp_path):
    random = np.random.default_rng(1)
    structures = [RNA.fold("".join(random.choice(list("ACGU"), n)))[0] for n in (4, 60, 90, 200, 400, 600)]
    structures.append("(((" + "((((....))))" * 8 + ")))" + ("((" + "." * 12) * 20 + "))" * 20)
    seen = visited(page(candidates()), f"visit({json.dumps(structures)})", tmp_path)

    for structure, points in zip(structures, map(np.array, seen.pop("layouts")), strict=True):
        assert pdist(points).min() > 0.8, "bases overlap"
        partners = np.array(RNA.ptable(structure))[1:] - 1
        widths = np.linalg.norm(points - points[partners], axis=1)[partners >= 0]
        assert widths == pytest.approx([1.7] * (2 * structure.count("(")))
    assert seen == {
        "title": MARKUP,
        "images": 0,
        "first page": [25, MARKUP, "mir-58"],
        "outlines": 25,
        "last page": [10, "mir-9", "mir-8"],
        "ascending": [25, "mir-1", "mir-2"],
        "by id": [25, MARKUP, "mir-0"],
        "by number": [25, MARKUP, "mir-58"],
        "search": [11, "mir-49", "mir-48"],
        "search and call": [1, "mir-4"],
        "search as DNA": [1, MARKUP],
        "chosen": [MARKUP, "GGGGAUAACUCC\n((((....))))"],
        "saved": {"letters": "5\u2032GGGGAUAACUCC3\u2032", "wobbles": 1, "is a plain name": True},
        "after arrow": "mir-58",
        "closed": True,
    }


def test_matures_reads_and_families_in_a_browser(tmp_path):
    # The 5p mature's letters also stand before the precursor, and the 3p mature's after it.
    genes = candidates().tail(3).reset_index(drop=True)
    genes = genes.assign(sequence="GGGAGGGAAAACCCUCCC", structure="(((.(((....))).)))", start=5, end=14)
    genes = genes.assign(mature_5p=["GGG", "GGG", ""], mature_3p="CCC", family=["mir-1", MARKUP, "mir-1"])
    reads = [(1, 11, "CCC", 5), (1, 4, "GGG", 1200), (1, -2, "UUGCG", 2), (1, 16, "CCA", 1)]
    reads += [(0, 0, "GGG", 2)] * (MOST_STACKED + 3) + [(0, 11, "CCC", 1)]
    stacks = pd.DataFrame(reads, columns=["gene", "offset", "sequence", "count"])
    families = pd.DataFrame(
        {"family": ["mir-1", "let-7", MARKUP], "expected": [True, True, False], "genes": [2, 0, 1]}
    )
    text = page(genes, listed=["family"], stacks=stacks, families=families)
    assert visited(text, "visitGenes()", tmp_path) == {
        "headings": ["#", "id", "probability", "call", "structure", "family"],
        "families": ["Families: which are found, and which missing", "let-7", "mir-1 \u00d72", MARKUP],
        "of one family": ["mir-58"],
        "of all again": 3,
        "marked": [["5p", 6, "GGG"], ["3p", 13, "CCC"]],
        "banded": [[5, 6, 7], [12, 13, 14]],
        "reads": [
            "UUGcG................      2",
            "......GGG............  1,200",
            ".............CCC.....      5",
            "..................CCA      1",
        ],
        "depth": "2 2 2 0 1,200 1,200 1,200 0 0 0 0 5 5 5 0 0 1 1",
        "deep": [MOST_STACKED + 1, "and 6 rarer reads"],
        "without reads": [0, 1],
        "images": 0,
    }
