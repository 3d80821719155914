"""Sequences that are no hairpins, for the models to learn from and be tested on."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from crossmir.sequences.encoding import A, Packed, decode, pack, unpack
from crossmir.sequences.shuffle import shuffle_dinucleotides
from crossmir.sequences.strands import reverse_complement_codes


def markov_sequences(lengths: NDArray[np.int64], random: np.random.Generator) -> list[str]:
    """Return random sequences, each from a first-order Markov chain of its own, as varied as natural ones."""
    count = len(lengths)
    gc, skews = random.beta(6, 6.5, count), random.beta(14, 14, (2, count))
    bases = np.column_stack(
        [(1 - gc) * skews[0], gc * skews[1], gc * (1 - skews[1]), (1 - gc) * (1 - skews[0])]
    )
    transitions = (bases[:, None, :] * random.gamma(10, size=(count, 4, 4))).cumsum(axis=2)
    transitions /= transitions[:, :, -1:]
    starts = np.concatenate([[0], np.cumsum(lengths)])
    codes, state = np.empty(starts[-1], np.uint8), random.integers(0, 4, count)
    for position in range(lengths.max(initial=0)):
        rows = np.flatnonzero(lengths > position)
        state[rows] = (transitions[rows, state[rows]] < random.random((len(rows), 1))).sum(axis=1)
        codes[starts[rows] + position] = A + state[rows]
    return unpack(Packed(codes, starts))


def repeat_sequence(length: int, random: np.random.Generator) -> tuple[str, str]:
    """Return the unit and sequence of a tandem repeat, perhaps decayed, and one time in three inverted."""
    unit_length = random.integers(1, 7) if random.random() < 0.7 else random.integers(7, 25)
    unit = A + random.choice(4, unit_length, p=random.dirichlet([2, 1, 1, 2])).astype(np.uint8)
    codes = np.resize(unit, length)
    if random.random() < 1 / 3:
        arm = (length - random.integers(0, 20)) // 2
        codes[length - arm :] = reverse_complement_codes(codes[:arm])
    mutated = random.random(length) < random.choice([0, 0.02, 0.05, 0.1])
    codes[mutated] = A + random.integers(0, 4, mutated.sum())
    return decode(unit), decode(codes)


def shuffled_sequences(sequences: Iterable[str], seed: int) -> list[str]:
    """Return a dinucleotide shuffle of each sequence."""
    return unpack(shuffle_dinucleotides(pack(sequences), 1, seed))


def make_decoys(
    hairpins: Sequence[str], genes: Sequence[str], random: np.random.Generator
) -> dict[str, list[str]]:
    """Return, by kind, one decoy of the length of each hairpin."""
    coding = "".join(genes)
    lengths = np.array([len(hairpin) for hairpin in hairpins])
    starts = random.integers(len(coding) - lengths.max(), size=len(lengths))
    return {
        "shuffled hairpins": shuffled_sequences(hairpins, int(random.integers(2**32))),
        "random sequences": markov_sequences(lengths, random),
        "simple repeats": [repeat_sequence(length, random)[1] for length in lengths],
        "coding windows": [
            coding[start : start + length] for start, length in zip(starts, lengths, strict=True)
        ],
    }
