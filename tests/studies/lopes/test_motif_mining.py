import re
from collections import defaultdict
from itertools import combinations

import numpy as np
import RNA

from crossmir.sequences.fasta import Record
from crossmir.studies.lopes.motif_mining import _unstudied, frequent_motifs, rank_motifs


def random_sequences(count, length, seed):
    return ["".join(row) for row in np.random.default_rng(seed).choice(list("ACGU"), (count, length))]


def frequent_by_enumeration(texts, min_texts):
    """Map each pattern with any 4 successive fixed characters within 12 to where it occurs."""
    found = defaultdict(set)
    for number, text in enumerate(texts):
        for size in range(4, len(text) + 1):
            for places in combinations(range(len(text)), size):
                if all(last - first < 12 for first, last in zip(places, places[3:], strict=False)):
                    span = range(places[0] // 2 * 2, places[-1] // 2 * 2 + 2)
                    found["".join(text[k] if k in places else "." for k in span)].add((number, span.start))
    return {motif: hits for motif, hits in found.items() if len({number for number, _ in hits}) >= min_texts}


def test_frequent_motifs_are_the_maximal_ones_of_an_enumeration():
    sequences = ["GGACAUC", "GCACAGC", "AGACAUG", "CGACUUC"]  # too short to pair
    assert {RNA.fold(sequence)[0] for sequence in sequences} == {"......."}
    frequent = frequent_by_enumeration(["D".join(sequence) + "D" for sequence in sequences], 3)
    by_total = defaultdict(list)
    for motif, hits in frequent.items():
        by_total[len(hits)].append(motif)
    maximal = {
        motif
        for motifs in by_total.values()
        for motif in motifs
        if not any(other != motif and re.search(motif, other) for other in motifs)
    }
    assert len(maximal) > 5
    assert sorted(frequent_motifs(sequences, support=0.75)) == sorted(maximal)


def test_the_motif_that_separates_the_classes_ranks_first():
    positives = [sequence[:20] + "GACUAC" + sequence[26:] for sequence in random_sequences(60, 50, seed=1)]
    candidates = [".L.L.L.L", "A.A.C.C.", "G.A.C.U.A.C.", ".D.D.D.D", "GLGL"]
    assert rank_motifs(candidates, positives, random_sequences(60, 50, seed=2))[0] == "G.A.C.U.A.C."


def test_studied_species_and_their_relatives_are_left_out():
    studied, unrelated, ambiguous = random_sequences(3, 80, seed=3)
    hairpins = {
        "hsa-mir-1": studied,
        "ppy-mir-1": "ACGUACGU" + studied[8:],
        "ppy-mir-2": unrelated,
        "ppy-mir-3": ambiguous + "N",
    }
    assert _unstudied([Record(name, "", text) for name, text in hairpins.items()], {"hsa"}) == [unrelated]
