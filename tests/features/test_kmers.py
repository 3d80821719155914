import numpy as np
import pandas as pd

import plain_features as plain
from crossmir.features.kmers import KMER_NAMES, kmer_frequencies, word_counts
from crossmir.sequences.encoding import pack


def test_frequencies_equal_the_plain_loop():
    sequences = ["", "A", "NNN", "ACNGU"]
    sequences += plain.random_sequences(np.random.default_rng(1), 50, 1, letters="ACGU" * 5 + "N")
    expected = pd.DataFrame(map(plain.kmers, sequences))
    assert tuple(expected) == KMER_NAMES
    np.testing.assert_array_equal(kmer_frequencies(pack(sequences)), expected)


def test_words_overlap_but_span_neither_sequences_nor_ambiguous_bases():
    counts = word_counts(pack(["AAAAAAC", "AAAANUUUUU"]), 5)
    assert counts.shape == (2, 1024)
    assert (counts[0, 0], counts[0, 1], counts[1, -1], counts.sum()) == (2, 1, 1, 4)


def test_no_sequences_give_an_empty_table():
    assert kmer_frequencies(pack([])).shape == (0, 84)
