from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from crossmir.errors import DataError
from crossmir.features import extract, folds
from crossmir.features.extract import FEATURES, extract_features
from crossmir.features.sets import FEATURE_SETS
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta

ODD = ["", "A", "NNNNNN", "AAAAAAAAAA", "GGGGNNNNCCCC"]


@pytest.fixture(scope="module")
def sequences():
    records = list(read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz")))
    return [record.sequence for record in records[::700]] + ODD


def everything(sequences):
    return extract_features(sequences, list(FEATURES), shuffles=10)


def test_values_are_the_same_in_any_order_batch_or_thread(sequences, monkeypatch):
    expected = everything(sequences).to_numpy()
    np.testing.assert_array_equal(everything(sequences[::-1])[::-1], expected)
    with ThreadPoolExecutor(2) as pool:
        np.testing.assert_array_equal(pd.concat(pool.map(everything, zip(sequences[::3]))), expected[::3])
    monkeypatch.setattr(extract, "_BASES_PER_BATCH", 5000)
    np.testing.assert_array_equal(everything(sequences), expected)


@pytest.mark.parametrize("label", FEATURE_SETS)
def test_a_feature_is_the_same_in_every_set(sequences, label):
    names = list(FEATURE_SETS[label])
    table = extract_features(sequences[-10:], names, shuffles=10)
    pd.testing.assert_frame_equal(table, everything(sequences[-10:])[names], check_exact=True)


@pytest.mark.parametrize(
    ("label", "work"),
    [
        ("FS4", [("fold", 1)]),
        ("FS5", [("fold", 1)]),
        ("SELECT", [("fold", 1), ("fold_ensembles", 1)]),
        ("FS6", [("fold", 1), ("minimum_energies", 10)]),
        ("FS2", [("fold", 1), ("fold_ensembles", 1), ("fold_ensembles", 10), ("minimum_energies", 10)]),
        ("FS1", [("fold", 1), ("fold", 10), ("fold_ensembles", 1), ("fold_ensembles", 10)]),
    ],
)
def test_a_set_folds_only_what_it_needs_and_only_once(sequences, label, work, monkeypatch):
    def logged(function):
        def call(packed, *arguments):
            done.append((function.__name__, len(packed.lengths)))
            return function(packed, *arguments)

        return call

    done = []
    for name in "fold", "minimum_energies", "fold_ensembles":
        monkeypatch.setattr(folds, name, logged(getattr(folds, name)))
    extract_features(sequences[:1], FEATURE_SETS[label], shuffles=10)
    assert sorted(done) == work


def test_undefined_values_are_nan():
    table = everything(ODD).set_axis(ODD)
    assert table.loc[""].isna().all()
    assert not np.isinf(table.to_numpy()).any()
    assert table.loc["AAAAAAAAAA", ["MFEI1", "MFEI2", "MFEI4", "dF", "Tm", "zG", "zF", "A..."]].isna().all()
    assert table.loc["AAAAAAAAAA", ["MFE", "dP", "%AA", "p", "Freq"]].tolist() == [0, 0, 100, 1, 1]
    assert table.loc["GGGGNNNNCCCC", ["zG", "zQ", "zD"]].isna().all()  # every shuffle is the same
    assert table.loc["GGGGNNNNCCCC", ["%GG", "|G-C|/L"]].tolist() == [300 / 11, 4 / 12]


def test_no_sequences_give_an_empty_table():
    assert extract_features([], ["zG", "dP"]).shape == (0, 2)


def test_bad_requests_name_their_cause():
    with pytest.raises(DataError, match="no feature 'MFEI5'"):
        extract_features(["ACGU"], ["MFEI5"])
    with pytest.raises(DataError, match="at least 2 shuffles"):
        extract_features(["ACGU"], ["zG"], shuffles=1)
