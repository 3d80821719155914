import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

from crossmir.features.extract import FEATURES
from crossmir.features.sets import FEATURE_SETS, INFORMATION_NAMES, KMER_NAMES, MOTIFS
from crossmir.features.stem import STEM_NAMES


def test_sets_hold_the_papers_features_in_order():
    table = pd.read_csv(Path(__file__).with_name("feature_sets.tsv"), sep="\t", index_col="feature")
    expected = {label: tuple(table.index[table[label] == 1]) for label in table.columns[2:]}
    assert {**expected, "FS5": MOTIFS, "kmers": KMER_NAMES, "it": INFORMATION_NAMES} == FEATURE_SETS
    assert set(FEATURES) == {
        *table.index.drop("ss_motifs"),
        *MOTIFS,
        *KMER_NAMES,
        *INFORMATION_NAMES,
        *STEM_NAMES,
    }


def test_there_are_1300_distinct_motifs():
    assert len(set(MOTIFS)) == len(MOTIFS) == 1300
    assert all(re.fullmatch(r"([ACGU.][LDR.])+", motif) for motif in MOTIFS)


def test_the_names_come_without_numpy():
    check = "import sys, crossmir.features.sets; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
