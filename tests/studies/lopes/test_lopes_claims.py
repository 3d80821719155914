import numpy as np
import pandas as pd
import pytest

from crossmir.paths import project_file
from crossmir.studies.lopes.claims import judge_claims
from crossmir.studies.lopes.distance import ANIMAL_TREE, read_tree
from crossmir.studies.lopes.published import compare_with_paper
from crossmir.tables import read_table
from synthetic_lopes import counts_with

CODES = [f"{group}{number}" for group in "vp" for number in range(6)]
SPECIES = pd.DataFrame(
    {
        "species": CODES,
        "group": ["Vertebrata"] * 6 + ["eudicotyledons"] * 6,
        "kingdom": ["animal"] * 6 + ["plant"] * 6,
        "cds_from": CODES,
        "own_cds": [True] * 11 + [False],
        "train_size": 60,
        "shrunk": False,
    }
)


def verdicts(sign):
    """Plant every effect that the paper claims (sign 1), or its opposite (sign -1)."""
    rng = np.random.default_rng(0)

    def accuracy(table):
        own = table.train_species == table.test_species
        kin = table.train_species.str[0] == table.test_species.str[0]
        ensemble, svm = table.classifier.str.startswith("E"), table.classifier.str.endswith("SVM")
        effect = 8 * table.test_species.str.startswith("p") + 3 * own + 5 * kin + 3 * (kin & svm & ~ensemble)
        return 70 + sign * (effect + ensemble * (7 - 3 * kin)) + rng.integers(-1, 2, len(table))

    features = ["MFEI1", "p", "zG", "dP", "dQ"]
    importance = pd.MultiIndex.from_product([CODES, features], names=["species", "feature"]).to_frame(
        index=False
    )
    leading = importance.feature.isin(features[:3])
    importance["relative_importance"] = 50 + sign * 30 * leading + rng.normal(size=len(importance))
    errors = pd.DataFrame({"species": CODES, "error": "e7", "feature_set": "FS1"})
    errors["percent_of_tested"] = (5 if sign > 0 else 12) + rng.normal(size=len(CODES))
    return judge_claims(
        counts_with(accuracy, SPECIES), importance, errors, SPECIES, read_tree(ANIMAL_TREE), 0.05
    )


@pytest.mark.parametrize(("sign", "verdict"), [(1, "holds"), (-1, "does not hold")])
def test_planted_effects_decide_the_verdicts(sign, verdict):
    table = verdicts(sign)
    not_planted = table.claim.str.contains("depends on the species|correlates|An ensemble")
    needs_tree = table.claim.str.contains("protostomes|chordates|phylogenetic")
    assert table[needs_tree].verdict.tolist() == ["unclear"] * 6
    assert table[~not_planted & ~needs_tree].verdict.tolist() == [verdict] * 20
    assert table.scope.unique().tolist() == ["all species", "own CDS"]


def test_a_shifted_copy_of_the_paper_differs_by_the_shift():
    paper3, paper4 = (
        read_table(project_file("resources", "published", f"lopes_table{n}.tsv")) for n in (3, 4)
    )
    species = SPECIES.assign(species=[*paper3.species[:11], "new"])
    ours3 = paper3[:12].assign(species=species.species, C1=paper3.C1 - 2.0)
    tables = compare_with_paper(ours3, paper4.assign(c1=paper4.c1 + 1.0), paper3, paper4, species, 0.05)
    agreement = tables["agreement"]
    assert agreement.compared.tolist() == [11, 11, 24]
    assert agreement.mean_difference.tolist() == [-2, -2, 1]
    assert agreement.correlation.tolist() == pytest.approx([1, 1, 1])
