"""Sequences that are no hairpins, for the gate to learn from and be tested on."""

from collections.abc import Sequence

import numpy as np

from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.shuffle import shuffle_dinucleotides
from crossmir.sequences.synthetic import markov_sequences, repeat_sequence


def make_decoys(
    hairpins: Sequence[str], genes: Sequence[str], rng: np.random.Generator
) -> dict[str, list[str]]:
    """Return, by kind, one decoy of the length of each hairpin."""
    coding = "".join(genes)
    lengths = np.array([len(hairpin) for hairpin in hairpins])
    starts = rng.integers(len(coding) - lengths.max(), size=len(lengths))
    return {
        "shuffled hairpins": unpack(shuffle_dinucleotides(pack(hairpins), 1, int(rng.integers(2**32)))),
        "random sequences": markov_sequences(lengths, rng),
        "simple repeats": [repeat_sequence(length, rng)[1] for length in lengths],
        "coding windows": [
            coding[start : start + length] for start, length in zip(starts, lengths, strict=True)
        ],
    }
