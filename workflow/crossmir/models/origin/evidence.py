"""What speaks for a sequence being a hairpin, and for each child of a clade being its source.

No feature names a taxon, so the same trees serve any set of references. The trees know features by their
position, so a model must be fitted again if one is added or moved.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.features.kmers import word_counts
from crossmir.folding.mfe import fold
from crossmir.folding.structures import longest_stem_loops, pair_counts
from crossmir.models.origin.clades import Clade, Rows
from crossmir.models.origin.index import HairpinIndex, composition
from crossmir.sequences.alignment import MATCH_SCORE
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.search import search

_SPECIES_ALIGNED = 24
_CHANCE_SCORE = 30  # unrelated hairpins commonly reach it
_VOTE_SCALE = 8  # a hit that scores this much less than the best has 1/e of its vote
_PRIOR_HAIRPINS = 10  # draw the centroid of a small clade towards its parent's


class Evidence(NamedTuple):
    """A row for each query."""

    shape: NDArray[np.float64]
    """Features of the sequence alone, and of its best hit."""
    coordinates: NDArray[np.float64]
    """Its composition, in the index's coordinates."""
    lengths: NDArray[np.int64]
    scores: NDArray[np.float32]
    """``[query, species]``: of the species' best hairpin, or 0 if it is no better than chance."""
    identities: NDArray[np.float32]
    """Likewise."""
    nearest: NDArray[np.int32]
    """``[query, species]``: that hairpin's number in the index."""


def gather_evidence(index: HairpinIndex, sequences: list[str]) -> Evidence:
    """Fold sequences, and compare them with an index."""
    packed = pack(sequences)
    hits = search(index.words, packed, _SPECIES_ALIGNED, index.species)
    found = hits.scores > _CHANCE_SCORE
    cells = np.nonzero(found)[0], index.species[hits.targets[found]]
    scores, identities = np.zeros((2, len(sequences), len(index.lineages)), np.float32)
    nearest = np.zeros(scores.shape, np.int32)
    scores[cells], identities[cells], nearest[cells] = (
        hits.scores[found],
        hits.identities[found],
        hits.targets[found],
    )
    columns = _describe(packed) | {
        "best score": scores.max(axis=1),
        "best identity": identities.max(axis=1),
        "species hit": found.sum(axis=1),
    }
    shape = np.column_stack(list(columns.values()))
    # Unlike a matrix product, einsum rounds a row the same way whatever its neighbours.
    coordinates = np.einsum("qi,ij->qj", composition(packed), index.whitening)
    return Evidence(shape, coordinates, packed.lengths, scores, identities, nearest)


def fork_features(index: HairpinIndex, evidence: Evidence, clade: Clade, rows: Rows) -> NDArray[np.float32]:
    """Return ``[row, child, feature]``: how each child compares with its siblings and with the outside."""
    scores, identities, shape = evidence.scores[rows], evidence.identities[rows], evidence.shape[rows]
    best, perfect = scores.max(axis=1), MATCH_SCORE * evidence.lengths[rows]
    votes = np.where(scores > 0, np.exp((scores - best[:, None]) / _VOTE_SCALE), 0)

    # The parts are the children, and then all that lies outside the clade.
    runs = [np.r_[child.species] for child in clade.children]
    runs.append(np.r_[: clade.species.start, clade.species.stop : len(index.sizes)])
    score, identity, vote, hit = (
        np.column_stack([reduce(values[:, run], axis=1, initial=0) for run in runs])
        for reduce, values in ((np.max, scores), (np.max, identities), (np.sum, votes), (np.sum, scores > 0))
    )
    vote /= np.maximum(vote.sum(axis=1, keepdims=True), 1)
    species = np.array([len(run) for run in runs])
    hairpins = np.array([index.sizes[run].sum() for run in runs])
    weights = np.array([np.sqrt(index.sizes[run]).sum() for run in runs[:-1]])
    lengths = np.array(
        [np.average(index.lengths[run], weights=np.sqrt(index.sizes[run])) for run in runs[:-1]]
    )
    likelihood = _log_likelihoods(index, evidence.coordinates[rows], clade)
    posterior = np.exp(likelihood - likelihood.max(axis=1, keepdims=True)) * weights
    posterior /= posterior.sum(axis=1, keepdims=True)

    children = []
    for own in range(len(clade.children)):
        others = [other for other in range(len(clade.children)) if other != own]
        rival_score = score[:, others].max(axis=1, initial=0)
        rival_identity = identity[:, others].max(axis=1, initial=0)
        rival_hits, rival_species = hit[:, others].sum(axis=1), species[others].sum()
        columns = {
            "score": score[:, own],
            "rivals' score": rival_score,
            "outside score": score[:, -1],
            "score above rivals": score[:, own] - rival_score,
            "score above outside": score[:, own] - score[:, -1],
            "relative score": score[:, own] / perfect,
            "relative lead": (score[:, own] - np.maximum(rival_score, score[:, -1])) / perfect,
            "identity": identity[:, own],
            "rivals' identity": rival_identity,
            "outside identity": identity[:, -1],
            "identity above rivals": identity[:, own] - rival_identity,
            "identity above outside": identity[:, own] - identity[:, -1],
            "vote": vote[:, own],
            "rivals' vote": vote[:, others].sum(axis=1),
            "outside vote": vote[:, -1],
            "species hit": hit[:, own],
            "rivals' species hit": rival_hits,
            "outside species hit": hit[:, -1],
            "share of species hit": hit[:, own] / species[own],
            "share of rivals' species hit": rival_hits / max(rival_species, 1),
            "posterior by composition": posterior[:, own],
            "likelihood above rivals": likelihood[:, own] - likelihood[:, others].max(axis=1, initial=-1e3),
            "species": _magnitude(species[own]),
            "rivals' species": _magnitude(rival_species),
            "hairpins": _magnitude(hairpins[own]),
            "rivals' hairpins": _magnitude(hairpins[others].sum()),
            "prior": np.round(weights[own] / weights.sum(), 1),
            "relative hairpin length": np.round(
                np.log(lengths[own] / np.average(lengths, weights=weights)), 1
            ),
        }
        children.append(np.array(np.broadcast_arrays(*columns.values(), *shape.T), np.float32).T)
    return np.stack(children, axis=1)


def _magnitude(count: int) -> float:
    """Round a count to a power of two, since an exact one would name its taxon."""
    return float(np.round(np.log2(1 + count)))


def _log_likelihoods(
    index: HairpinIndex, coordinates: NDArray[np.float64], clade: Clade
) -> NDArray[np.float64]:
    """Return ``[row, child]`` by linear discriminant analysis, relative to the clade itself.

    A species counts by the root of its size, so that the few well-studied ones do not define their clades.
    """

    def centroid(part: Clade) -> NDArray[np.float64]:
        return np.average(index.centroids[part.species], 0, np.sqrt(index.sizes[part.species]))

    centre = centroid(clade)
    sizes = np.array([[index.sizes[child.species].sum()] for child in clade.children])
    offsets = (
        np.array([centroid(child) - centre for child in clade.children]) * sizes / (sizes + _PRIOR_HAIRPINS)
    )
    return np.einsum("qi,ci->qc", coordinates - centre, offsets) - (offsets**2).sum(axis=1) / 2


def _describe(packed: Packed) -> dict[str, NDArray]:
    """Return length, composition, complexity, and measures of the structure of minimum free energy."""
    lengths, folded = packed.lengths, fold(packed)
    a, c, g, u = word_counts(packed, 1).T / lengths
    triplets = word_counts(packed, 3) / lengths[:, None]
    cpg = word_counts(packed, 2)[:, 6] / lengths
    pairs, stem = (
        pair_counts(folded.partners, packed.starts),
        longest_stem_loops(folded.partners, packed.starts),
    )
    energy = folded.energies / lengths
    pairable = 3 * g * c + a * u + g * u / 2  # about proportional to the energy of a random sequence
    return {
        "length": lengths,
        "G+C": g + c,
        "G-C": g - c,
        "U-A": u - a,
        "CpG over expected": cpg / (g * c + 0.01),
        "repetition of triplets": (triplets**2).sum(axis=1),
        "energy": folded.energies,
        "energy per base": energy,
        "energy over expected": energy / (pairable + 0.01),
        "energy over G+C": energy / (g + c + 0.01),
        "pairs per base": pairs / lengths,
        "longest stem": stem,
        "longest stem per base": stem / lengths,
        "longest stem's share of pairs": stem / np.maximum(pairs, 1),
    }
