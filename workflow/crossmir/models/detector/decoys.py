"""Negatives for the detector, from hard ones (stem-loops of genomes) to easy ones (repeats).

Each function returns rows with ``id``, ``kind``, ``group`` and ``sequence``. Rows of one group come from the
same place, so a split keeps them together.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.decoys import markov_sequences, repeat_sequence, shuffled_sequences
from crossmir.datasets.filters import passed_filters
from crossmir.models.detector.matching import matching_weights, strata
from crossmir.models.detector.stem_loops import LENGTH_CLASSES, find_stem_loops
from crossmir.sequences.encoding import N, Packed, pack, unpack
from crossmir.sequences.fasta import Record
from crossmir.sequences.shuffle import shuffle_dinucleotides
from crossmir.sequences.strands import reverse_complement
from crossmir.sequences.words import NO_WORD, word_codes

Random = np.random.Generator

_KNOWN_WORD = 24
_KNOWN_MARGIN = 80
_JITTER = -4, 13
_SHUFFLED_STRETCH = 4  # shuffles of one precursor, end to end, in which stem-loops are sought


def _rows(kind: str, ids: Iterable[str], groups: Iterable[str], sequences: Iterable[str]) -> pd.DataFrame:
    columns = {"id": list(ids), "group": list(groups), "sequence": list(sequences)}
    rows = pd.DataFrame(columns, dtype="str").assign(kind=kind)
    return rows[~rows["sequence"].str.contains("N")].drop_duplicates("sequence", ignore_index=True)


def mask_known(sources: Sequence[Record], precursors: Iterable[str]) -> list[Record]:
    """Replace with N whatever lies near a 24-mer of a known precursor, on either strand."""
    known = pack(
        strand for precursor in set(precursors) for strand in (precursor, reverse_complement(precursor))
    )
    known_words = np.sort(word_codes(known, _KNOWN_WORD))
    packed = pack(record.sequence for record in sources)
    words = word_codes(packed, _KNOWN_WORD)
    is_known = known_words.take(np.searchsorted(known_words, words), mode="clip") == words
    hits = np.flatnonzero(is_known & (words != NO_WORD)) - (_KNOWN_WORD - 1)
    for offset in range(-_KNOWN_MARGIN, _KNOWN_WORD + _KNOWN_MARGIN):
        packed.codes[np.clip(hits + offset, 0, len(packed.codes) - 1)] = N
    return [record._replace(sequence=text) for record, text in zip(sources, unpack(packed), strict=True)]


def _cut(
    kind: str, sources: Sequence[Record], owners: NDArray, starts: NDArray, ends: NDArray
) -> pd.DataFrame:
    """Cut windows from records whose description is their group."""
    places = [(sources[owner], start, end) for owner, start, end in zip(owners, starts, ends, strict=True)]
    return _rows(
        kind,
        (f"{record.id}:{start + 1}-{end}" for record, start, end in places),
        (record.description for record, _, _ in places),
        (record.sequence[start:end] for record, start, end in places),
    )


def windows(kind: str, sources: Sequence[Record], lengths: NDArray[np.int64], random: Random) -> pd.DataFrame:
    """Cut a random window for each length, where the record drawn for it is long enough."""
    sizes = np.array([len(record.sequence) for record in sources])
    owners = random.choice(len(sources), len(lengths), p=sizes / sizes.sum())
    fits = lengths <= sizes[owners]
    owners, lengths = owners[fits], lengths[fits]
    starts = random.integers(0, sizes[owners] - lengths, endpoint=True)
    return _cut(kind, sources, owners, starts, starts + lengths)


def filtered_windows(kind: str, sources: Sequence[Record], lengths: NDArray, random: Random) -> pd.DataFrame:
    """Return the random windows that pass the four filters of Lopes et al. 2016."""
    rows = windows(kind, sources, lengths, random)
    return rows[passed_filters(rows["sequence"].tolist()).all(axis="columns")]


def stem_loops(kind: str, sources: Sequence[Record], random: Random) -> pd.DataFrame:
    """Return the scan's candidates under both settings with their ``margin``; half get shifted ends."""
    packed, found = pack(record.sequence for record in sources), []
    for kingdom in LENGTH_CLASSES:
        starts, ends, margins = find_stem_loops(packed, kingdom)
        owners = np.searchsorted(packed.starts, starts, "right") - 1
        shifts = random.integers(*_JITTER, (2, len(starts))) * random.integers(0, 2, len(starts))
        starts = np.maximum(starts - shifts[0] - packed.starts[owners], 0)
        ends = np.minimum(ends + shifts[1] - packed.starts[owners], packed.lengths[owners])
        margin_of = {
            sources[o].sequence[s:e]: m for o, s, e, m in zip(owners, starts, ends, margins, strict=True)
        }
        rows = _cut(kind, sources, owners, starts, ends)
        found.append(rows.assign(margin=rows["sequence"].map(margin_of)))
    return pd.concat(found).drop_duplicates("sequence", ignore_index=True)


def shuffled(positives: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Return a dinucleotide shuffle of each precursor."""
    sequences = shuffled_sequences(positives["sequence"], seed)
    return _rows("shuffled precursor", positives["id"], positives["group"], sequences)


def shuffled_backgrounds(positives: pd.DataFrame, seed: int) -> list[Record]:
    """Return for each precursor a longer sequence of its composition, to seek chance stem-loops in."""
    codes, starts = shuffle_dinucleotides(pack(positives["sequence"]), _SHUFFLED_STRETCH, seed)
    return list(
        map(Record, positives["id"], positives["group"], unpack(Packed(codes, starts[::_SHUFFLED_STRETCH])))
    )


def random_sequences(lengths: NDArray[np.int64], random: Random) -> pd.DataFrame:
    """Return sequences with no structure but by chance."""
    ids = [f"random {number}" for number in range(len(lengths))]
    return _rows("random", ids, ids, markov_sequences(lengths, random))


def repeats(lengths: NDArray[np.int64], random: Random) -> pd.DataFrame:
    """Return tandem and inverted repeats, grouped by their unit in any rotation."""
    units, sequences = zip(*(repeat_sequence(length, random) for length in lengths), strict=True)
    groups = ["repeat " + min(unit[k:] + unit[:k] for k in range(len(unit))) for unit in units]
    return _rows("repeat", groups, groups, sequences)


def whole_records(kind: str, sources: Sequence[Record]) -> pd.DataFrame:
    """Return the records themselves."""
    return _rows(kind, *zip(*sources, strict=True))


def matched(pool: pd.DataFrame, positives: pd.DataFrame, count: int, random: Random) -> pd.DataFrame:
    """Draw up to ``count`` rows like the positives in length and G + C; stable stem-loops are preferred.

    ``represents`` is how many rows of the pool each one stands for.
    """
    preference = (1 + pool["margin"].to_numpy() / 2) ** 2 if "margin" in pool else np.ones(len(pool))
    weights = matching_weights(strata(pool["sequence"]), preference, strata(positives["sequence"]), None)
    arrivals = random.exponential(size=len(pool)) / weights
    deadline = np.sort(arrivals)[count] if count < len(pool) else np.inf
    drawn = pool.assign(represents=-1 / np.expm1(-weights * deadline))[arrivals < deadline]
    return drawn.drop(columns="margin", errors="ignore")
