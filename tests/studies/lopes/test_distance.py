from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.taxonomy import common_lineage
from crossmir.paths import project_file
from crossmir.studies.lopes.distance import (
    ANIMAL_TREE,
    divergence_times,
    judge_distance,
    read_tree,
    relate_to_distance,
)
from crossmir.studies.lopes.figures.tree import draw_tree
from crossmir.studies.report.style import save_figure
from crossmir.tables import read_table
from synthetic_lopes import SPECIES, counts_with

TREE = read_tree(ANIMAL_TREE)
ANIMALS = read_table(project_file("config", "species.tsv")).query("kingdom == 'animal'").species.tolist()
TIMES = divergence_times(TREE, ANIMALS).set_index(["train_species", "test_species"]).million_years


def test_the_tree_has_every_animal_at_the_present_and_contradicts_no_ncbi_clade():
    assert sorted(leaf.name for leaf in TREE.get_terminals()) == sorted(ANIMALS)
    assert len({TREE.distance(code) for code in ANIMALS}) == 1
    shared = {pair: len(common_lineage(pair)) for pair in permutations(ANIMALS, 2)}
    times = TIMES.to_dict()
    for first, near, far in permutations(ANIMALS, 3):
        if shared[first, near] > shared[first, far]:
            assert times[first, near] <= times[first, far]


def planted(slope, quality):
    """Accuracy falls by `slope` points in 100 million years, and training species differ by `quality`."""
    protostomes, chordates = ["cel", "cbr", "dme", "ame"], ["cin", "dre", "xtr", "gga", "mmu", "hsa"]
    species = pd.DataFrame({"species": protostomes + chordates})
    bonus = dict(zip(species.species, quality, strict=True))

    def accuracy(table):
        times = TIMES[pd.MultiIndex.from_frame(table[["train_species", "test_species"]])].to_numpy()
        return (80 - slope * times / 100 + table.train_species.map(bonus)).round().astype(int)

    return counts_with(accuracy, species, repetitions=2)


@pytest.mark.parametrize(
    ("slope", "quality", "verdicts"),
    [
        (4, [1, -1] * 5, ["holds", "holds", "does not hold"]),
        (-4, [1, -1] * 5, ["does not hold"] * 3),
        (0, [4, -4] * 2 + [6, -2] * 3, ["unclear", "unclear", "holds"]),  # some train well for all
    ],
)
def test_planted_effects_decide_the_verdicts(slope, quality, verdicts):
    assert [claim.verdict for claim in judge_distance(planted(slope, quality), TREE, 0.05)] == verdicts


def figure_of(species):
    counts = counts_with(lambda table: 90 - 30 * (table["train_species"] == "mmu"), species)
    return draw_tree(relate_to_distance(counts, TREE, ["FS6-RF"], 0.05)["pairs"], species)


def test_the_branches_join_the_heat_map_s_rows_at_their_dates():
    tree, heat_map = figure_of(SPECIES.iloc[::-1]).axes[:2]
    assert [label.get_text() for label in heat_map.get_yticklabels()] == ["dme", "mmu‡", "hsa"]
    np.testing.assert_allclose(heat_map.images[0].get_array()[:, 0], [90, 60, 90])
    joins = [lines.get_segments()[0].tolist() for lines in tree.collections[1::2]]
    assert joins == [[[90, 1], [90, 2]], [[797, 0], [797, 1.5]]]
    assert tree.get_ylim() == heat_map.get_ylim()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("first", [1, 2, 3])
def test_two_animals_or_fewer_still_give_a_figure(first, tmp_path):
    figure = figure_of(SPECIES[first:])
    save_figure(figure, [tmp_path / "figure.png"])
    assert bool(figure.axes) == (first == 1)
