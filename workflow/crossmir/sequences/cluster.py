"""Find near-copies among sequences, to remove redundancy and to keep test sets apart from training sets.

Similarity is 1 - edit distance / length of the shorter sequence, where the shorter is aligned whole to
the best stretch of the longer. As in dnaclust the threshold is held in single precision, so at 0.8 a
sequence of 100 nt may have 19 edits, not 20. All ambiguous bases count as one fifth letter.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from crossmir.sequences.edit_distance import LANES, within_edits
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.identity import assign_centres

Indices = NDArray[np.int64]


def cluster_by_edit_distance(
    sequences: Sequence[str], similarity: float = 0.8, anchored: bool = True
) -> Indices:
    """Return the index of each sequence's centre, as dnaclust (Ghodsi et al. 2011) chooses it.

    From the longest down, a sequence joins the first centre that is similar enough, or becomes one.
    If ``anchored``, alignments start at the 5' end of both sequences.

    >>> cluster_by_edit_distance(["ACGUACGAAC", "GGGGGGGG", "ACGUACGUACGU"]).tolist()
    [2, 1, 2]
    """
    packed, ranks, originals = _rank(sequences)
    centres = np.arange(len(originals))
    known = centres[:0]
    for batch in _batches(np.arange(len(originals))):
        texts = np.concatenate([known, batch])
        hits = _similar(packed, batch, texts, similarity, anchored)
        for lane, sequence in enumerate(batch):
            earlier = len(known) + lane
            first = hits[: earlier + 1, lane].argmax()
            if first < earlier and hits[first, lane]:
                centres[sequence] = texts[first]
                hits[earlier] = False  # a member recruits nobody
        known = texts[centres[texts] == texts]
    return originals[centres[ranks]]


def cluster_by_identity(sequences: Sequence[str], identity: float = 0.9) -> Indices:
    """Return the index of each sequence's centre, in the manner of USEARCH's ``cluster_fast``.

    From the longest down, a sequence joins a centre or becomes one. Identity is identical columns /
    columns of a global alignment, counting inner gaps but not end gaps.
    """
    packed, ranks, originals = _rank(sequences)
    return originals[assign_centres(packed, float(identity))[ranks]]


def has_relative(
    queries: Sequence[str], references: Sequence[str], similarity: float = 0.8
) -> NDArray[np.bool_]:
    """Return whether each query is similar to any reference, with both ends free."""
    packed = pack([*queries, *references])
    by_length = np.argsort(-packed.lengths)
    ours, theirs = by_length[by_length < len(queries)], by_length[by_length >= len(queries)]
    related = np.zeros(len(queries), np.bool_)
    for batch in _batches(ours):
        texts = _long_enough(packed, theirs, batch)
        related[batch] |= _similar(packed, batch, texts, similarity).any(axis=0)
    for batch in _batches(theirs):
        texts = _long_enough(packed, ours[~related[ours]], batch)
        related[texts] |= _similar(packed, batch, texts, similarity).any(axis=1)
    return related


def linked_groups(sequences: Sequence[str], similarity: float = 0.8) -> Indices:
    """Return groups such that no sequence has a relative (see :func:`has_relative`) outside its own.

    They are the connected components of that relation, each named by the index of its longest member.
    """
    packed, ranks, originals = _rank(sequences)
    everything = np.arange(len(originals))
    groups = everything.copy()
    for batch in _batches(everything):
        texts = _long_enough(packed, everything, batch)
        for sequence, hits in zip(batch, _similar(packed, batch, texts, similarity).T, strict=True):
            first, *others = np.union1d(groups[texts[hits]], groups[sequence])
            for other in others:
                groups[groups == other] = first
    return originals[groups[ranks]]


def _rank(sequences: Sequence[str]) -> tuple[Packed, Indices, Indices]:
    """Return the distinct sequences in dnaclust's order, each input's rank and each rank's first input."""
    distinct = sorted(set(sequences), key=lambda sequence: (len(sequence), sequence), reverse=True)
    rank_of = {sequence: rank for rank, sequence in enumerate(distinct)}
    ranks = np.array([rank_of[sequence] for sequence in sequences], np.int64)
    return pack(distinct), ranks, np.unique(ranks, return_index=True)[1]


def _batches(indices: Indices) -> Iterator[Indices]:
    return (indices[start : start + LANES] for start in range(0, len(indices), LANES))


def _long_enough(packed: Packed, texts: Indices, patterns: Indices) -> Indices:
    lengths = packed.lengths
    return texts[lengths[texts] >= lengths[patterns].min()]


def _similar(
    packed: Packed, patterns: Indices, texts: Indices, similarity: float, anchored: bool = False
) -> NDArray[np.bool_]:
    max_edits = (1 - float(np.float32(similarity))) * packed.lengths[patterns]
    return within_edits(packed, patterns, texts, max_edits.astype(np.int64), anchored)
