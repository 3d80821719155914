from collections import Counter

import numpy as np
import pandas as pd
import pytest

from crossmir.features.sets import TRIPLETS
from crossmir.folding.structures import longest_stem_loops, parse_dot_brackets
from crossmir.sequences.encoding import pack
from crossmir.studies.lopes.accuracy_models import own_species_anova
from crossmir.studies.lopes.causes.triplets import compare_triplets, longest_stem_loop, triplet_tables
from crossmir.studies.lopes.classifiers import PAPER_CLASSIFIERS
from crossmir.studies.lopes.figures.causes import draw_triplets
from crossmir.studies.report.style import save_figure
from synthetic_lopes import SPECIES, counts_with

SEQUENCES = ["AGGGAAACCCA", "GGAAACCAUUUGGGAAA"]
STRUCTURES = [".(((...))).", "((...)).(((...)))"]


def test_each_reading_counts_the_bases_that_it_names():
    tables = triplet_tables(pack(SEQUENCES), STRUCTURES)
    branched = {name: pd.Series(table[1], TRIPLETS) for name, table in tables.items()}
    bases = {name: "".join(sorted({key[0] for key in row.index[row > 0]})) for name, row in branched.items()}
    assert list(bases.values()) == ["ACGU", "AU", "", "ACGU"]
    for name in "longest stem-loop", "nothing if branched":
        np.testing.assert_array_equal(tables[name][0], tables["all stem-loops"][0])
    states = STRUCTURES[1].replace(")", "(")
    plain = Counter(SEQUENCES[1][k] + states[k - 1 : k + 2] for k in range(1, 16))
    assert branched["whole fold"].tolist() == [plain[name] / 15 for name in TRIPLETS]


@pytest.mark.parametrize(
    "structure", ["....", "((.((...))..(((...).)).))", "(((((...))(...))))", *STRUCTURES]
)
def test_the_longest_stem_loop_is_the_one_that_the_filter_measures(structure):
    [pairs] = longest_stem_loops(parse_dot_brackets([structure]), np.array([0, len(structure)]))
    kept = parse_dot_brackets([longest_stem_loop(structure)])
    assert (kept >= 0).sum() == 2 * pairs
    assert (kept == parse_dot_brackets([structure]))[kept >= 0].all()


@pytest.mark.filterwarnings("error")
def test_planted_gains_are_paired_within_species_judged_and_drawn(tmp_path):
    base = dict(zip(SPECIES.species, [80, 60, 70, 64, 76], strict=True))

    def variant(negatives, counted, gains, sets, species=SPECIES):
        gain = dict(zip(SPECIES.species, gains, strict=True))
        counts = counts_with(
            lambda table: table.test_species.map(base) + table.test_species.map(gain), species
        )
        own = counts[(counts.train_species == counts.test_species) & counts.classifier.str.startswith(sets)]
        return own.assign(
            negatives=negatives, counted=counted, percent_branched=0, percent_of_real_length=100
        )

    counts = pd.concat(
        [
            variant("as in the study", "all stem-loops", [0] * 5, ("FS4", "SELECT")),
            variant("as in the study", "whole fold", [0, 1, 0, 1, 0], "FS4"),
            variant("single loop", "all stem-loops", [0, 6, 7, 6, 7], ("FS4", "SELECT"), SPECIES[1:]),
        ]
    )
    paper = pd.DataFrame({"classifier": PAPER_CLASSIFIERS, "paper_top": 86, "difference": -6})
    study = counts_with(lambda table: table.test_species.map(base))
    anova = own_species_anova(study, SPECIES.species, PAPER_CLASSIFIERS).table
    variants, claims = compare_triplets(counts, anova, paper, 0.05).values()
    svm = variants[variants.classifier == "FS4-SVM"]
    np.testing.assert_allclose(
        svm[["species_count", "gain", "top"]], [[5, 0, 80], [5, 0.4, 80], [4, 6.5, 83]]
    )
    assert claims.verdict.tolist() == ["does not hold", "holds", "does not hold"]
    assert claims.expected.tolist() == ["above 3", "above 3", "above -2 and below 2"]

    figure = draw_triplets(variants, SPECIES)
    save_figure(figure, [tmp_path / "figure.png"])
    gains, tops = (axes.lines[0].get_xdata() for axes in figure.axes)
    np.testing.assert_allclose([gains, tops], [[0, 0.4, 6.5, 0, 6.5], [-6, -6, -3, -6, -3]])
    assert figure.axes[0].get_yticklabels()[2].get_text() == "FS4: negatives single loop; all stem-loops"
