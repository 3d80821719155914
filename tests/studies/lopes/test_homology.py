import random

import pandas as pd

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.homology import find_relatives, remove_homologues
from synthetic_lopes import SPECIES


def bases(seed, length=80):
    return "".join(random.Random(seed).choices("ACGU", k=length))


def sample(*rows):
    return pd.DataFrame(rows, columns=["repetition", "role", "id", "real", "sequence"])


def test_relatives_share_a_name_a_sequence_or_a_30_mer_within_one_repetition():
    human = sample(
        (1, "train", "hsa-mir-34a", True, bases(1)),
        (1, "train", "hsa-mir-9000", True, bases(2)),
        (1, "train", "gene:1-80", False, bases(3)),
    )
    mouse = sample(
        (1, "test", "mmu-mir-34c", True, bases(4)),
        (1, "test", "mmu-mir-9999", True, bases(2)[5:] + "AAAAA"),
        (1, "test", "mmu-mir-340", True, bases(5)),
        (1, "test", "shares 30", False, bases(6, 50) + bases(3)[:30]),
        (1, "test", "shares 29", False, bases(7, 51) + bases(3)[:29]),
        (2, "test", "mmu-mir-34b", True, bases(8)),
    )
    relatives = find_relatives({"hsa": human, "mmu": mouse}, similarity=0.8)
    assert relatives.to_numpy().tolist() == [
        ["hsa", "mmu", 1, name] for name in ("mmu-mir-34c", "mmu-mir-9999", "shares 30")
    ]


def test_a_classifier_that_only_recognises_relatives_falls_to_chance():
    tests = pd.DataFrame({"test_species": "hsa", "repetition": [1, 1, 2, 2], "id": ["a", "b"] * 2})
    calls = tests.assign(real=tests.id == "a", **dict.fromkeys(ALL_CLASSIFIERS, (True, False, False, False)))
    relatives = tests[:1].assign(train_species="hsa")
    silent = calls.assign(**dict.fromkeys(ALL_CLASSIFIERS, False))
    table = remove_homologues([silent, calls], relatives, SPECIES[1:3]).set_index(["classifier", "kinship"])
    assert table.loc["Ewv24", "same species"].to_dict() == {
        "accuracy": 75,
        "accuracy_without_relatives": 50,
        "change": -25,
        "sensitivity_gain_same_hairpin": 100,
        "percent_pseudo_removed": 0,
        "percent_real_removed": 50,
        "hairpins_compared": 1,
    }
    assert table.loc[("Ewv24", "same group"), "change"] == 0
