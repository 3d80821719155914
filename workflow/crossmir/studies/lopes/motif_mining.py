"""FS5's motif list. That of Liu et al. 2012 is unpublished, so this mines one in their manner."""

import logging
import math
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC

from crossmir.datasets.taxonomy import species_code
from crossmir.errors import DataError
from crossmir.features.batch import Batch
from crossmir.features.motifs import WILDCARD, MotifIndex, motif_frequencies
from crossmir.seeds import generator
from crossmir.sequences.cluster import cluster_by_edit_distance, has_relative
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import Record
from crossmir.studies.lopes.data.pseudo_hairpins import draw_pseudo_hairpins
from crossmir.studies.lopes.data.reserved import is_reserved

logger = logging.getLogger(__name__)

MOTIF_COUNT = 1300
CLASS_SIZE = 600
SUPPORT = 0.75
"""The share of a class's hairpins that a pattern must occur in."""

_MIN_FIXED, _WINDOW = 4, 12  # Teiresias's L and W: any 4 successive fixed characters lie within 12
_MAX_SPAN = 24  # positions

Pattern = tuple[tuple[int, str], ...]
"""The fixed characters of a motif, each with its place in it."""


def mine_motifs(
    hairpins: Iterable[Record], genes: Iterable[Record], studied: Collection[str], seed: int
) -> list[str]:
    """Return the motifs that best tell real from pseudo hairpins, using nothing that a study tests on.

    ``hairpins`` have miRBase's names, and ``studied`` holds the codes of the species to stay clear of.
    """
    positives = _sample(_unstudied(hairpins, studied), seed)
    reserved = [gene for gene in genes if is_reserved(gene.id)]
    windows = draw_pseudo_hairpins(reserved, [len(text) for text in positives], CLASS_SIZE, seed).records
    negatives = _sample([window.sequence for window in windows], seed)
    candidates = sorted({*frequent_motifs(positives, SUPPORT), *frequent_motifs(negatives, SUPPORT)})
    logger.info(
        "%d real and %d pseudo hairpins, %d candidates", len(positives), len(negatives), len(candidates)
    )
    if len(candidates) < MOTIF_COUNT:
        raise DataError(f"only {len(candidates)} motifs are frequent, not {MOTIF_COUNT}; give more hairpins")
    return rank_motifs(candidates, positives, negatives)[:MOTIF_COUNT]


def frequent_motifs(sequences: Sequence[str], support: float) -> list[str]:
    """Return the maximal patterns found in a share of the folds, as Teiresias defines them.

    A pattern is maximal if fixing one more character would lose an occurrence (Rigoutsos and Floratos 1998).
    """
    index = MotifIndex(Batch(pack(sequences)), _MAX_SPAN)
    totals = dict(_frequent_patterns(index, math.ceil(support * len(sequences))))
    implied = {
        general
        for pattern, total in totals.items()
        for general in _generalisations(pattern)
        if totals.get(general) == total
    }
    return [_spell(pattern) for pattern in totals if len(pattern) >= _MIN_FIXED and pattern not in implied]


def rank_motifs(motifs: Sequence[str], positives: Sequence[str], negatives: Sequence[str]) -> list[str]:
    """Order motifs by their absolute weight in a linear SVM on frequencies scaled to [0, 1]."""
    table = minmax_scale(motif_frequencies(Batch(pack([*positives, *negatives])), motifs), copy=False)
    labels = np.repeat([1, 0], [len(positives), len(negatives)])
    svm = SVC(kernel="precomputed").fit(table @ table.T, labels)
    weights = svm.dual_coef_[0] @ table[svm.support_]
    return [motifs[k] for k in np.argsort(-np.abs(weights), kind="stable")]


def _unstudied(hairpins: Iterable[Record], studied: Collection[str]) -> list[str]:
    """Return the unambiguous hairpins of other species that have no relative in a studied one."""
    inside, outside = [], []
    for record in hairpins:
        if species_code(record.id) in studied:
            inside.append(record.sequence)
        elif set(record.sequence) <= set("ACGU"):
            outside.append(record.sequence)
    return [text for text, related in zip(outside, has_relative(outside, inside), strict=True) if not related]


def _sample(sequences: Sequence[str], seed: int) -> list[str]:
    """Return up to ``CLASS_SIZE`` random cluster centres."""
    centres = sorted({sequences[centre] for centre in cluster_by_edit_distance(sequences)})
    return [centres[k] for k in generator(seed, "motif mining").permutation(len(centres))[:CLASS_SIZE]]


def _frequent_patterns(index: MotifIndex, min_sequences: int) -> Iterator[tuple[Pattern, int]]:
    """Yield each frequent pattern with its number of occurrences, growing patterns at their right end."""
    characters = sorted(index.matches)
    places = np.array([place for place, _ in characters])
    matches = np.array([index.matches[character] for character in characters])

    def grow(pattern: Pattern, starts: NDArray[np.uint64], options: NDArray) -> Iterator[tuple[Pattern, int]]:
        narrowed = matches[options] & starts
        counts = index.counts(narrowed)
        for k in np.flatnonzero(np.count_nonzero(counts, axis=1) >= min_sequences):
            longer = (*pattern, characters[options[k]])
            yield longer, counts[k].sum()
            anchor, _ = longer[1 - _MIN_FIXED :][0]
            within_reach = (places > places[options[k]]) & (places < anchor + _WINDOW)
            yield from grow(longer, narrowed[k], np.flatnonzero(within_reach))

    return grow((), ~np.zeros_like(matches[0]), np.flatnonzero(places < 2))


def _generalisations(pattern: Pattern) -> Iterator[Pattern]:
    """Yield the pattern without each of its characters in turn, moved to start in the first position."""
    for k in range(len(pattern)):
        if rest := pattern[:k] + pattern[k + 1 :]:
            shift = rest[0][0] // 2 * 2
            yield tuple((place - shift, symbol) for place, symbol in rest)


def _spell(pattern: Pattern) -> str:
    fixed = dict(pattern)
    return "".join(fixed.get(place, WILDCARD) for place in range(max(fixed) // 2 * 2 + 2))
