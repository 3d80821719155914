"""The chosen row in Chromium: its drawing, its letters and its reads."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import RNA
from scipy.spatial.distance import cdist, pdist

from crossmir.pages.candidates import MOST_STACKED
from samples import hairpin

PLANTS = ("ath-MIR163", "ath-MIR832", "gma-MIR1517", "mtr-MIR2591", "ppt-MIR2083")  # over 300 nt
CENTRES = """nodes => nodes.map(node => node.getBoundingClientRect())
    .map(({x, y, width, height}) => [x + width / 2, y + height / 2])"""
LETTER_CENTRES = """layer => {
    const texts = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT), range = new Range(), centres = [];
    while (texts.nextNode()) for (let k = 0; k < texts.currentNode.length; k++) {
        range.setStart(texts.currentNode, k);
        range.setEnd(texts.currentNode, k + 1);
        const {x, y, width} = range.getBoundingClientRect();
        centres.push([x + width / 2, y]);
    }
    return centres;
}"""


def centres(page, selector=".bases circle"):
    return np.array(page.locator(selector).evaluate_all(CENTRES))


def in_view(page):
    """Whether each base lies within the drawing's pane."""
    box = page.locator("#drawing").bounding_box()
    offsets = centres(page) - (box["x"], box["y"])
    return ((offsets > 0) & (offsets < (box["width"], box["height"]))).all(axis=1)


def drag(page, start, shift):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*(start + shift), steps=2)
    page.mouse.up()


def next_frame(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


@pytest.fixture(scope="module")
def plants():
    sequences = pd.Series([hairpin(name) for name in PLANTS])
    table = pd.DataFrame({"id": PLANTS, "probability": 0.9, "call": "pre-miRNA", "sequence": sequences})
    return table.assign(
        structure=[RNA.fold(sequence)[0] for sequence in sequences],
        mature_5p=sequences.str[49:70],
        mature_3p=sequences.str[265:286],
    )


@pytest.fixture
def chosen(visit, render):
    def chosen(table, width=1280, **options):
        page = visit(render(table, **options), width)
        page.locator("tbody tr").first.click()
        return page

    return chosen


@pytest.fixture
def gene(candidates):
    """The 5p mature's letters also stand before the precursor, and the 3p mature's after it."""
    table = candidates.tail(1).reset_index(drop=True).assign(start=5, end=14, guide="3p")
    table = table.assign(sequence="GGGAGGGAAAACUCUCUCAA", structure="(((.(((....))).)))..")
    return table.assign(mature_5p="GGG", mature_3p="CUC", name_3p="miR-9<b>\x01")


def test_bases_never_overlap_and_pairs_are_equally_wide(visit, render, candidates):
    random = np.random.default_rng(1)
    structures = [RNA.fold("".join(random.choice(list("ACGU"), n)))[0] for n in (4, 60, 90, 200, 400, 600)]
    structures.append("(((" + "((((....))))" * 8 + ")))" + ("((" + "." * 12) * 20 + "))" * 20)
    page = visit(render(candidates))
    for structure in structures:
        points = np.array(
            page.evaluate("s => layOut(s).positions.slice(1, -1).map(p => [p.x, p.y])", structure)
        )
        assert pdist(points).min() > 0.8
        partners = np.array(RNA.ptable(structure))[1:] - 1
        widths = np.linalg.norm(points - points[partners], axis=1)[partners >= 0]
        assert widths == pytest.approx([1.7] * (2 * structure.count("(")))


def test_matures_are_marked_in_the_sequence_and_the_drawing(chosen, gene, markup):
    page = chosen(gene)
    assert page.inner_text("#name") == markup
    parts = page.locator(".sequence [data-part]").evaluate_all(
        "parts => parts.map(p => p.dataset.part + ' ' + p.textContent)"
    )
    assert parts == ["flank GGGA", "5p GGG", "precursor AAAA", "3p CUC", "flank UCUCAA"]
    legend = page.locator("#legend button").all_text_contents()
    assert legend == ["5p: predicted, 5\u20137", "3p: miR-9<b>\x01, 12\u201314, guide"]
    fills = page.locator(".bases circle").evaluate_all(
        "discs => discs.map(disc => disc.getAttribute('fill'))"
    )
    assert "".join(map(str, pd.factorize(np.array(fills))[0])) == "00001112222333000000"


def test_the_saved_drawing_is_whole_and_names_and_numbers_its_matures(chosen, gene, save, markup):
    chosen(gene).click("#zoom-in")
    path = save("Save SVG")
    assert re.fullmatch(r"[\w.-]+\.svg", path.name)
    svg = ElementTree.parse(path).getroot()
    groups = {group.get("class"): list(group) for group in svg.iter()}
    assert "".join(text.text for text in groups["letters"]) == gene["sequence"][0]
    assert {text.text for text in groups["labels"]} == {"5", "5p", "7", "10", "12", "3p", "14", "20"}
    assert len(groups["wobbles"]) == 2
    discs = [f"{disc.get('cx')} {disc.get('cy')}" for disc in groups["bases"]]
    banded = [
        [discs.index(point) + 1 for point in band.get("d")[1:].split("L")] for band in groups["matures"]
    ]
    assert banded == [[5, 6, 7], [12, 13, 14]]
    key = [markup, "5p: predicted, 5\u20137: GGG", "3p: miR-9<b> , 12\u201314, guide: CUC"]
    assert [text.text for text in groups["key"][:3]] == key
    corner, size = np.array(svg.get("viewBox").split(), float).reshape(2, 2)
    texts = np.array([(text.get("x"), text.get("y")) for text in svg.findall(".//{*}text")], float)
    assert ((texts > corner) & (texts < corner + size)).all()


def test_numbers_stand_beside_their_bases_and_cover_none(chosen, plants):
    page = chosen(plants)
    for _ in PLANTS:
        bases, labels = centres(page), page.locator(".labels text").all_text_contents()
        distances = cdist(centres(page, ".labels text"), bases) / np.median(
            np.hypot(*np.diff(bases, axis=0).T)
        )
        assert {"50", "70", "266", "286", "5p", "3p"} < set(labels)
        assert len(labels) > 30
        assert distances.min() > 0.7
        assert all(distances[k, int(label) - 1] < 3 for k, label in enumerate(labels) if label.isdigit())
        page.click("#next-row")


@pytest.mark.parametrize("width", [390, 1280])
def test_wrapped_letters_keep_their_numbers_and_brackets(chosen, plants, width):
    page = chosen(plants, width)
    ruler, bases, brackets = (
        np.array(page.locator(layer).evaluate(LETTER_CENTRES))
        for layer in (".ruler", ".sequence", ".brackets")
    )
    assert page.inner_text(".ruler")[290:300].strip() == "300"
    assert len(set(bases[:, 1])) > 2
    line = brackets[0, 1] - bases[0, 1]
    assert line > 10
    assert brackets == pytest.approx(np.add(bases, (0, line)), abs=1)
    assert ruler == pytest.approx(np.add(bases, (0, -line))[: len(ruler)], abs=1)


def test_zooming_and_dragging_never_leave_a_blank_pane(chosen, plants):
    page = chosen(plants)
    box = page.locator("#drawing").bounding_box()
    corner = np.array([box["x"], box["y"]]) + 5
    for _ in PLANTS:
        assert in_view(page).all()
        for _ in range(8):
            page.dispatch_event("#zoom-in", "click")
        assert in_view(page)[59]
        assert in_view(page).mean() < 0.2
        drag(page, corner, (1100, 0))
        drag(page, corner, (0, 300))
        assert in_view(page).any()
        page.click("#fit")
        page.mouse.move(*corner)
        page.mouse.wheel(0, -900)
        page.wait_for_selector("#drawing.zoomed")
        assert in_view(page).any()
        page.click("#next-row")


def test_the_wheel_zooms_at_the_pointer_and_the_mouse_drags(chosen, plants):
    page = chosen(plants)
    before = centres(page)
    page.mouse.move(*before[100].round())
    page.mouse.wheel(0, -300)
    page.wait_for_selector("#drawing.zoomed")
    zoomed = centres(page)
    assert zoomed[100] == pytest.approx(before[100], abs=3)
    assert pdist(zoomed).max() > 2 * pdist(before).max()
    drag(page, zoomed[100], (30, -20))
    assert centres(page) == pytest.approx(np.add(zoomed, (30, -20)), abs=1)
    page.click('#legend [data-part="3p"]')
    assert in_view(page)[265:286].all()
    assert not in_view(page).all()


def test_two_fingers_zoom_on_a_phone(chosen, plants):
    page = chosen(plants, 390)
    before, touch = centres(page), page.context.new_cdp_session(page)
    x, y = centres(page, "#drawing")[0]
    for kind, spread in [("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)]:
        points = [{"x": x + side * spread, "y": y} for side in (-1, 1) if spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    next_frame(page)
    assert pdist(centres(page)).max() == pytest.approx(3 * pdist(before).max(), rel=0.02)


def test_the_full_window_enlarges_the_drawing(chosen, plants):
    page = chosen(plants[1:])
    before = pdist(centres(page)).max()
    page.click("#full-window")
    next_frame(page)
    assert page.locator("#panel").bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 800}
    assert in_view(page).all()
    assert pdist(centres(page)).max() > 1.2 * before
    page.keyboard.press("Escape")
    assert page.locator("#panel").bounding_box()["y"] > 300


def test_reads_stand_beneath_their_bases(chosen, gene, markup):
    reads = [(0, 11, "CUC", 5), (0, 4, "GGG", 1200), (0, -2, "UUGCG", 2), (0, 18, "AAA", 1)]
    reads += [(1, 0, "GGG", 2)] * (MOST_STACKED + 3) + [(1, 11, "CUC", 1)]
    genes = pd.concat([gene] * 3, ignore_index=True).assign(evidence="reads", reads=1208, star_seen="yes")
    genes = genes.assign(**{f"reads_5p.{markup}": 1200, f"reads_3p.{markup}": 5})
    page = chosen(genes, stacks=pd.DataFrame(reads, columns=["gene", "offset", "sequence", "count"]))
    assert page.locator(".read").all_text_contents() == [
        "UUGcG..................      2",
        "......GGG..............  1,200",
        ".............CUC.......      5",
        "....................AAA      1",
    ]
    assert centres(page, ".read mark")[:, 0] == pytest.approx(centres(page, ".sequence mark")[:, 0], abs=1)
    assert centres(page, ".depth span")[5, 0] == pytest.approx(centres(page, ".sequence mark")[0, 0], abs=1)
    depth = page.locator(".depth span").evaluate_all("bars => bars.map(bar => bar.title).join(' ')")
    assert depth == "2 2 2 0 1,200 1,200 1,200 0 0 0 0 5 5 5 0 0 0 0 1 1"
    assert "Reads of both arms support it." in page.inner_text("#verdict")
    assert page.inner_text("#facts").endswith(f"reads in {markup}\n5p: 1,200; 3p: 5")

    page.click("#next-row")
    assert page.locator(".read").count() == MOST_STACKED + 1
    assert page.inner_text("#letters").endswith("and 6 rarer reads")
    page.click("#next-row")
    assert page.locator(".read").count() == 0
