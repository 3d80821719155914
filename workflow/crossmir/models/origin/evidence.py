"""A query's relatives among the references: the best hairpin of each species, aligned."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.reference.nearest import SIGNIFICANT_SCORE
from crossmir.models.origin.alignments import MOST_HITS, align_shortlist
from crossmir.models.origin.clades import Rows
from crossmir.models.origin.index import HairpinIndex, composition
from crossmir.models.origin.substitutions import SUBSTITUTION, Substitutions, count_substitutions
from crossmir.sequences.encoding import Packed, cut_out, pack
from crossmir.sequences.search import shortlist

CHANCE_SCORE = 30  # unrelated hairpins commonly reach it


class Hits(NamedTuple):
    """``[query, hit]``, the best first. A place without a hit above chance has species -1 and zeros."""

    hairpins: NDArray[np.int32]
    species: NDArray[np.int64]
    scores: NDArray[np.float32]
    identities: NDArray[np.float32]
    differences: NDArray[np.float32]
    covered: NDArray[np.float32]
    """Bases of the query."""
    lengths: NDArray[np.float32]
    """Of the hairpin that is hit."""


class Evidence(NamedTuple):
    """A row for each sequence that has a significant hit. Nothing can be said of the others."""

    numbers: Rows
    """Its place among all the sequences."""
    lengths: NDArray[np.int64]
    hits: Hits
    cores: Packed
    """The part that its best hit covers, so that flanks do not count."""
    agreement: NDArray[np.uint8]
    """For each base of the cores, whether the best hit has it too."""
    coordinates: NDArray[np.float64]
    """The core's composition, in the index's coordinates."""
    substitutions: Substitutions


def gather_evidence(index: HairpinIndex, sequences: list[str]) -> Evidence:
    """Compare sequences with an index."""
    packed, targets = pack(sequences), index.words.packed
    listed = shortlist(index.words, packed, MOST_HITS, index.species)
    aligned = align_shortlist(packed, targets, listed)
    numbers = np.flatnonzero(aligned.scores.max(axis=1) >= SIGNIFICANT_SCORE)
    hairpins, lengths = listed.targets[numbers], packed.lengths[numbers]
    scores, identical, different, starts, ends = (values[numbers] for values in aligned[:-1])
    found, hit_lengths = scores > CHANCE_SCORE, targets.lengths[hairpins]
    identities = identical / np.maximum(identical + different, np.minimum(lengths[:, None], hit_lengths) / 2)
    measures = scores, identities, different, ends - starts, hit_lengths
    hits = Hits(
        hairpins,
        np.where(found, index.species[hairpins], -1),
        *((found * values).astype(np.float32) for values in measures),
    )
    order = np.lexsort([hairpins, -hits.identities, -hits.scores])
    first, best = packed.starts[numbers], (np.arange(len(numbers)), order[:, 0])
    core = first + starts[best], first + ends[best]
    cores = cut_out(packed.codes, *core)
    lanes = order[:, 0] * len(packed.codes)
    agreement = cut_out((aligned.agreement > 0).view(np.uint8).ravel(), *(lanes + bound for bound in core))
    return Evidence(
        numbers,
        lengths,
        Hits._make(np.take_along_axis(values, order, axis=1) for values in hits),
        cores,
        agreement.codes,
        # Unlike a matrix product, einsum rounds a row the same way whatever its neighbours.
        np.einsum("qi,ij->qj", composition(cores), index.whitening),
        count_substitutions(
            index.tree,
            aligned.agreement,
            first,
            first + lengths,
            index.tree.homes[hits.species],
            _votes(hits),
        ),
    )


def _votes(hits: Hits) -> Rows:
    """Return each hit's say on the bases of its species. One far behind the best may be a paralogue."""
    behind = hits.identities.max(axis=1, keepdims=True) - hits.identities
    shortfall = 1 - hits.scores / hits.scores.max(axis=1, keepdims=True)
    misleading = np.minimum(0.01 + 0.5 * behind + 0.4 * shortfall**2, 0.45)
    votes = SUBSTITUTION * np.log(1 / misleading - 1) / np.log(1 / 0.03 - 1)  # a branch changes 3 % of bases
    return np.where(hits.species >= 0, np.ceil(votes), 0).astype(np.intp)
