from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import chisquare

from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.shuffle import shuffle_dinucleotides


def shuffles_of(sequences, count, seed=1):
    return unpack(shuffle_dinucleotides(pack(sequences), count, seed))


def every_arrangement(prefix, dinucleotides):
    if not dinucleotides:
        yield prefix
    for first, second in dinucleotides:
        if first == prefix[-1]:
            yield from every_arrangement(prefix + second, dinucleotides - Counter([(first, second)]))


def test_length_ends_and_dinucleotide_counts_are_kept():
    random = np.random.default_rng(1)
    sequences = ["", "A", "AC", "A" * 400 + "C", "ACACACAC"]
    sequences += ["".join(random.choice(list("ACGUN"), length)) for length in range(3, 400, 7)]
    shuffles = shuffles_of(sequences, 20)
    for original, shuffle in zip(np.repeat(sequences, 20), shuffles, strict=True):
        assert (len(shuffle), shuffle[:1], shuffle[-1:]) == (len(original), original[:1], original[-1:])
        assert Counter(pairwise(shuffle)) == Counter(pairwise(original))


@pytest.mark.parametrize("sequence", ["ACGUACGGAUCCA", "AAACAAGACCAGGU", "GNACNGUANNCUGAG", "AUAUUAAUAUUUA"])
def test_all_arrangements_are_equally_likely(sequence):
    possible = set(every_arrangement(sequence[0], Counter(pairwise(sequence))))
    drawn = Counter(shuffles_of([sequence], 100 * len(possible)))
    assert drawn.keys() == possible
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_the_first_shuffle_is_uniform_and_independent_of_the_second():
    # Each shuffle starts from the order of exits that the one before it left.
    sequence = "ACAGAUCAA"
    possible = set(every_arrangement(sequence[0], Counter(pairwise(sequence))))
    drawn = Counter(tuple(shuffles_of([sequence], 2, seed)) for seed in range(20 * len(possible) ** 2))
    assert len(drawn) == len(possible) ** 2
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_shuffles_depend_on_seed_and_sequence_alone():
    sequence = "UGAGGUAGUAGGUUGUAUAGUUUUAGGGUCACACCCACC"
    alone = shuffles_of([sequence], 5)
    assert shuffles_of(["ACGGUCAUGC", sequence.lower().replace("u", "t")], 5)[5:] == alone
    assert shuffles_of([sequence], 9)[:5] == alone
    assert set(shuffles_of([sequence], 5, seed=2)).isdisjoint(alone)
