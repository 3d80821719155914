"""Sequences that are no hairpins, for the models to learn from and be tested on."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from crossmir.sequences.encoding import A, N, Packed, decode, encode, pack, unpack
from crossmir.sequences.shuffle import shuffle_dinucleotides
from crossmir.sequences.strands import both_strands, reverse_complement, reverse_complement_codes
from crossmir.sequences.words import NO_WORD, word_codes

_KNOWN_WORD = 24
_KNOWN_MARGIN = 80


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


def _decayed(sequence: str, share: float, random: np.random.Generator) -> str:
    """Change a share of the bases at random; one change in eight inserts or deletes."""
    codes = encode(sequence)
    changed = random.random(len(codes)) < share
    copies = np.where(changed, random.choice(3, len(codes), p=(1 / 16, 7 / 8, 1 / 16)), 1)
    codes[changed] = A + random.integers(0, 4, changed.sum())
    return decode(np.repeat(codes, copies))


def inverted_repeat(decay: float, flank: int, random: np.random.Generator) -> str:
    """Return a random stem of 22 to 130 pairs around a loop, with a share of its bases changed."""
    arm = random.integers(22, 60) if random.random() < 0.7 else random.integers(60, 130)
    loop = random.integers(3, 25) if random.random() < 0.8 else random.integers(25, 70)
    (text,) = markov_sequences(np.array([arm + loop + 2 * flank]), random)
    hairpin = text[: arm + loop] + reverse_complement(text[:arm])
    return text[arm + loop :][:flank] + _decayed(hairpin, decay, random) + text[arm + loop + flank :]


def satellite(random: np.random.Generator, length: int = 220) -> str:
    """Return decayed copies of a unit of up to 90 bases, which may be a palindrome or turn round halfway."""
    (unit,) = markov_sequences(random.integers(3, random.choice([12, 45]), 1), random)
    if random.random() < 0.3:
        unit += reverse_complement(unit)
    text = (unit * length)[:length]
    if random.random() < 0.5:
        text = text[: length // 2] + reverse_complement(text[: length // 2])
    return _decayed(text, float(random.choice([0.03, 0.07, 0.13, 0.2])), random)


def mask_known(sequences: Sequence[str], precursors: Iterable[str]) -> list[str]:
    """Replace with N whatever lies near a 24-mer of a known precursor, on either strand."""
    known_words = np.sort(np.append(word_codes(both_strands(pack(set(precursors))), _KNOWN_WORD), NO_WORD))
    packed = pack(sequences)
    words = word_codes(packed, _KNOWN_WORD)
    is_known = known_words.take(np.searchsorted(known_words, words), mode="clip") == words
    hits = np.flatnonzero(is_known & (words != NO_WORD))
    owners = packed.owners(hits)
    for offset in range(1 - _KNOWN_WORD - _KNOWN_MARGIN, _KNOWN_MARGIN + 1):
        packed.codes[np.clip(hits + offset, packed.starts[owners], packed.starts[owners + 1] - 1)] = N
    return unpack(packed)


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
