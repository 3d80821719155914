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

from crossmir.pages.candidates import write_candidate_report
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


def page(table):
    file = io.StringIO()
    write_candidate_report(table, file, title=MARKUP, notes=[MARKUP])
    return file.getvalue()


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
    visit = Path(__file__).with_name("visit_candidates.js").read_text(encoding="utf-8")
    path = tmp_path / "report.html"
    path.write_text(f"{page(candidates())}<script>{visit}\nvisit({json.dumps(structures)})</script>", "utf-8")
    command = [program("chromium"), *FLAGS.split(), f"--user-data-dir={tmp_path / 'profile'}", path.as_uri()]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    seen = json.loads(html.unescape(re.search("<output>(.*)</output>", dom)[1]))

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
