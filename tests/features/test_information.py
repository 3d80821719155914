import numpy as np
import pandas as pd
import pytest
from Bio.SeqUtils.MeltingTemp import DNA_NN3
from sklearn.metrics import mutual_info_score

import plain_features as plain
from crossmir.features.information import INFORMATION_NAMES, information_features
from crossmir.sequences.encoding import pack


def table(sequences):
    return pd.DataFrame(information_features(pack(sequences)), sequences, INFORMATION_NAMES)


def test_features_equal_the_plain_loop():
    sequences = [
        "AAAA",
        "ACG",
        *plain.random_sequences(np.random.default_rng(1), 50, letters="ACGU" * 5 + "N"),
    ]
    expected = pd.DataFrame(map(plain.information, sequences))
    assert expected.shape[1] == len(INFORMATION_NAMES) == 87
    np.testing.assert_allclose(table(sequences), expected[list(INFORMATION_NAMES)], atol=1e-12)


def test_mutual_information_equals_scikit_learn_s():
    (sequence,) = plain.random_sequences(np.random.default_rng(2), 1)
    nats = mutual_info_score(list(sequence[:-1]), list(sequence[1:]))
    assert table([sequence])["MI"].item() == pytest.approx(nats / np.log(2))


def test_the_energies_equal_biopython_s():
    steps = {duplex: values for duplex, values in DNA_NN3.items() if duplex[2:3] == "/"}
    assert len(steps) == 10
    for duplex, (enthalpy, entropy) in steps.items():
        for step in duplex[:2], duplex[:2:-1]:
            energy = enthalpy - 310.15 * entropy / 1000
            assert plain.STEPS[step.replace("T", "U")] == pytest.approx(energy, abs=0.03)


def test_a_feature_without_words_is_undefined():
    features = table(["NN", "AC"])
    assert features.loc["NN"].isna().all()
    assert features.loc["AC", ["MI", "Shannon2", "Gibbs2", "DKL"]].tolist() == [0, 0, 0, 1]
    assert features.loc["AC", ["CMI", "CMI_AAA", "Shannon3", "Gibbs3"]].isna().all()
