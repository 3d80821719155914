"""Find where known matures could start: an identical seed, and few mismatches in the first 20 bases."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference.heads import HEAD, LOWEST_COMPLEXITY, SEED, head_codes
from crossmir.datasets.reference.tables import Reference
from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import A, N, Packed

# A head is a word of two bits a base. A set of its bases is the lower bit of each.
_PLACE_VALUES = 4 ** np.arange(HEAD, dtype=np.int64)[::-1]
_ALL_BASES = int(_PLACE_VALUES.sum())
_SEED_BASES = int(_PLACE_VALUES[SEED].sum())
_SEED_SHIFT = 2 * (HEAD - SEED.stop)
_SEEDS = 4 ** (SEED.stop - SEED.start)


class _SeedIndex(NamedTuple):
    """The distinct heads of a seed are ``starts[seed]:starts[seed + 1]``, by group, preferred ones first."""

    starts: NDArray[np.int32]
    words: NDArray[np.int64]
    certain: NDArray[np.int64]  # the bases that are there and are not N
    ambiguous: NDArray[np.int64]  # how many are N
    lengths: NDArray[np.int64]
    groups: NDArray[np.int64]  # a number for each kingdom, family and arm
    rows: NDArray[np.int64]


def find_matures(packed: Packed, reference: Reference, most_mismatches: int = 3) -> pd.DataFrame:
    """Return ``position`` in the codes, ``mature`` (its row in the reference) and ``mismatches``.

    A position has one row for each kingdom, family and arm: that with the fewest mismatches, then the nearest
    to the user's species, then the best supported. N matches nothing, and nor does a simple repeat.
    """
    index = reference.derived(_index_seeds)
    found = np.empty((len(packed.codes) // 16 + 1024, 3), np.int64)
    count = _find(packed, index, most_mismatches, found)
    if count > len(found):
        found = np.empty((count, 3), np.int64)
        _find(packed, index, most_mismatches, found)
    return pd.DataFrame(found[:count], columns=["position", "mature", "mismatches"], copy=True)


def _index_seeds(reference: Reference) -> _SeedIndex:
    matures = reference.matures
    heads = head_codes(matures["sequence"])
    certain = heads != N
    words = np.where(certain, heads.astype(np.int64) - A, 0) @ _PLACE_VALUES
    lengths = np.minimum(matures["sequence"].str.len().to_numpy(np.int64), HEAD)
    groups = matures.groupby(["kingdom", "family", "arm"]).ngroup().to_numpy(np.int64)
    seeds = (words >> _SEED_SHIFT) % _SEEDS
    support = [matures[column].to_numpy(np.int64) for column in ("curated", "genera", "both_arms")]
    merits = [reference.kinship(matures), *support, reference.renown(matures)]
    rows = np.lexsort([*(-merit for merit in reversed(merits)), groups, seeds])
    usable = certain[:, SEED].all(axis=1) & (matures["complexity"].to_numpy() >= LOWEST_COMPLEXITY)
    rows = rows[usable[rows]]
    columns = np.array([words, certain @ _PLACE_VALUES, lengths - certain.sum(axis=1), lengths, groups])
    rows = rows[~pd.DataFrame(columns.T[rows]).duplicated().to_numpy()]
    starts = np.searchsorted(seeds[rows], np.arange(_SEEDS + 1)).astype(np.int32)
    return _SeedIndex._make([starts, *(column[rows] for column in columns), rows])


@kernel
def _find(packed: Packed, index: _SeedIndex, most: int, found: NDArray) -> int:
    """Count the matches, and write as many as fit."""
    count = 0
    for sequence in range(len(packed.starts) - 1):
        first, end = packed.starts[sequence], packed.starts[sequence + 1]
        word, unknown = 0, _ALL_BASES
        for last in range(first, end + HEAD):  # past the end, where a shorter mature may still fit
            code = packed.codes[last] if last < end else N
            word = (word << 2 | (code - A) & 3) & (4**HEAD - 1)
            unknown = (unknown << 2 | (code == N)) & _ALL_BASES
            position = last - HEAD + 1
            if not unknown & _SEED_BASES and position >= first:
                count = _match(index, word, unknown, position, end - position, most, found, count)
    return count


@inlined
def _match(
    index: _SeedIndex,
    word: int,
    unknown: int,
    position: int,
    room: int,
    most: int,
    found: NDArray,
    count: int,
) -> int:
    seed = word >> _SEED_SHIFT & _SEEDS - 1
    group, fewest = -1, 0
    for entry in range(index.starts[seed], index.starts[seed + 1]):
        different = word ^ index.words[entry]
        mismatches = _count_bases((different | different >> 1 | unknown) & index.certain[entry])
        if mismatches > most:
            continue
        mismatches += index.ambiguous[entry]
        if mismatches > most or index.lengths[entry] > room:
            continue
        if index.groups[entry] != group:
            count += 1
        elif mismatches >= fewest:
            continue
        group, fewest = index.groups[entry], mismatches
        if count <= len(found):
            found[count - 1, 0], found[count - 1, 1], found[count - 1, 2] = (
                position,
                index.rows[entry],
                fewest,
            )
    return count


@inlined
def _count_bases(bases: int) -> int:
    count = 0
    while bases:  # the compiler makes this one instruction
        bases &= bases - 1
        count += 1
    return count
