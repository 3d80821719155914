"""The named inputs of the model's three sets of trees.

None names a taxon, so the same trees serve any set of references. A clade's size would let the trees learn
it by heart, so forks go without, and elsewhere it is rounded.
"""

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.reference.nearest import SIGNIFICANT_SCORE
from crossmir.features.kmers import word_counts
from crossmir.folding.mfe import fold
from crossmir.folding.structures import UNPAIRED, longest_stem_loops, pair_counts
from crossmir.models.origin.clades import Choices, Rows, Tree
from crossmir.models.origin.evidence import Evidence
from crossmir.models.origin.index import HairpinIndex
from crossmir.sequences.alignment import MATCH_SCORE
from crossmir.sequences.search import distinct_words
from crossmir.sequences.words import NO_WORD

Columns = dict[str, NDArray]

_SHARP_VOTE, _SOFT_VOTE = 3, 20  # a hit that scores this much less than the best has 1/e of its vote
_SAME_FAMILY = 0.6  # of the best score
_FAR = 1000  # stands for a missing hit or rival

# A stem has few examples, one for each lineage that can be hidden, and these would give its clade away.
_NOT_FOR_STEMS = (
    *("rivals' species hit", "outside species hit", "composition above rivals"),
    *("repertoire", "rivals' repertoire", "repertoire above rivals"),
)


def precursor_inputs(index: HairpinIndex, evidence: Evidence) -> Columns:
    """Return, for each query, what tells a precursor from other RNA that resembles a reference."""
    cores, hits = evidence.cores, evidence.hits
    lengths, folded = cores.lengths, fold(cores)

    def total(values: NDArray) -> NDArray:
        return np.diff(np.cumulative_sum(values, dtype=np.int64, include_initial=True)[cores.starts])

    a, c, g, u = word_counts(cores, 1).T / lengths
    pairs, stem = (
        pair_counts(folded.partners, cores.starts),
        longest_stem_loops(folded.partners, cores.starts),
    )
    energy = folded.energies / lengths
    pairable = 3 * g * c + a * u + g * u / 2  # about proportional to the energy of a random sequence
    words, related = distinct_words(cores), (hits.scores >= SIGNIFICANT_SCORE).sum(axis=1)
    holders = total((index.words.starts[words + 1] - index.words.starts[words]) * (words != NO_WORD))
    paired_identity = total(evidence.agreement & (folded.partners != UNPAIRED)) / np.maximum(2 * pairs, 1)
    return {
        "length": lengths,
        "G+C": g + c,
        "G-C": g - c,
        "U-A": u - a,
        "CpG over expected": word_counts(cores, 2)[:, 6] / lengths / (g * c + 0.01),
        "repetition of triplets": ((word_counts(cores, 3) / lengths[:, None]) ** 2).sum(axis=1),
        "energy": folded.energies,
        "energy per base": energy,
        "energy over expected": energy / (pairable + 0.01),
        "pairs per base": pairs / lengths,
        "longest stem": stem,
        "longest stem per base": stem / lengths,
        "longest stem's share of pairs": stem / np.maximum(pairs, 1),
        "best score": hits.scores[:, 0],
        "third score": hits.scores[:, 2],
        "best score per base": hits.scores[:, 0] / (MATCH_SCORE * lengths),
        "identity": hits.identities[:, 0],
        "identity where paired": paired_identity,
        "identity gained where paired": paired_identity - hits.identities[:, 0],
        "share of the hit covered": lengths / hits.lengths[:, 0],
        "species hit": (hits.species >= 0).sum(axis=1),
        "species hit significantly": related,
        "references per word": holders / lengths,
        "references per word and species": holders / lengths / related,
        "hairpins of the hit's species": _magnitude(index.sizes[hits.species[:, 0]]),
    }


def fork_inputs(index: HairpinIndex, evidence: Evidence, choices: Choices) -> Columns:
    """Return, for each choice, how the clade compares with its siblings and with the outside."""
    queries, clades, forks = choices
    likelihood = np.einsum("ci,ci->c", evidence.coordinates[queries], index.directions[clades])
    return {
        **_homology(index, evidence, choices),
        **_substitutions(index.tree, evidence, choices),
        "composition above rivals": _above_rivals(likelihood - index.offsets[clades], forks),
    }


def stem_inputs(tree: Tree, choices: Choices, at_fork: Columns, rows: Rows, steps: Rows) -> Columns:
    """Return the inputs for steps past the first, on the stems of some choices."""
    clades = choices.clades[rows]
    descent = tree.depths[clades, steps] - tree.depths[clades, 0]
    return {name: values[rows] for name, values in at_fork.items() if name not in _NOT_FOR_STEMS} | {
        "species": _magnitude(tree.species_ends[clades] - tree.species_starts[clades]),
        "first level": tree.levels[clades, 0],
        "step's level": tree.levels[clades, steps],
        "taxa descended": descent,
        "share of stem descended": descent / (tree.depths.max(axis=1)[clades] - tree.depths[clades, 0]),
    }


def _homology(index: HairpinIndex, evidence: Evidence, choices: Choices) -> Columns:
    tree, hits, (queries, clades, forks) = index.tree, evidence.hits, choices
    parents, species = tree.parents[clades], hits.species[queries]
    scores, identities, best = hits.scores[queries], hits.identities[queries], hits.scores[queries, 0]
    own, within = (
        (tree.species_starts[each, None] <= species) & (species < tree.species_ends[each, None])
        for each in (clades, parents)
    )
    outside = (species >= 0) & ~within
    has_hit, leader = own.any(axis=1), (queries, own.argmax(axis=1))

    def own_and_rivals(values: NDArray) -> tuple[NDArray, NDArray]:
        sums = (values * own).sum(axis=1)
        return sums, np.bincount(forks, sums)[forks] - sums

    def vote(scale: float) -> NDArray:
        ours, theirs = own_and_rivals(np.exp((scores - best[:, None]) / scale))
        return ours / (ours + theirs + 1e-9)

    score, identity = hits.scores[leader] * has_hit, (identities * own).max(axis=1)
    (count, rivals_count), (summed, rivals_summed) = own_and_rivals(own), own_and_rivals(scores)
    mean, rivals_mean = summed / np.maximum(count, 1), rivals_summed / np.maximum(rivals_count, 1)
    # A well-studied species would be known to have the family if it did, so each counts by its hairpins.
    holders, rival_holders = own_and_rivals(index.sizes[species] * (scores > _SAME_FAMILY * best[:, None]))
    hairpins = tree.totals(index.sizes)
    repertoire = holders / hairpins[clades]
    rivals_repertoire = rival_holders / np.maximum(hairpins[parents] - hairpins[clades], 1)
    return {
        "best score": best,
        "score above rivals": _above_rivals(score, forks, alone=0),
        "score above outside": score - (scores * outside).max(axis=1),
        "identity": identity,
        "identity above rivals": _above_rivals(identity, forks, alone=0),
        "identity above outside": identity - (identities * outside).max(axis=1),
        "differences": np.where(has_hit, hits.differences[leader], _FAR),
        "share covered": has_hit * hits.covered[leader] / evidence.lengths[queries],
        "hit's extra length": np.where(has_hit, hits.lengths[leader] - evidence.lengths[queries], _FAR),
        "mean score": mean / best,
        "mean score above rivals": (mean - rivals_mean) / best,
        "sharp vote": vote(_SHARP_VOTE),
        "soft vote": vote(_SOFT_VOTE),
        "species hit": count,
        "rivals' species hit": rivals_count,
        "outside species hit": outside.sum(axis=1),
        "repertoire": repertoire,
        "rivals' repertoire": rivals_repertoire,
        "repertoire above rivals": repertoire - rivals_repertoire,
    }


def _substitutions(tree: Tree, evidence: Evidence, choices: Choices) -> Columns:
    counts, (queries, clades, forks) = evidence.substitutions, choices
    distance, shared, lacked, different, disputed, least = (values[queries, clades] for values in counts)
    parents, least_of_all = counts.distance[queries, tree.parents[clades]], counts.least_distance[queries, 0]
    return {
        "shared substitutions": shared,
        "shared substitutions above rivals": _above_rivals(shared, forks, alone=0),
        "lacked substitutions": lacked,
        "differences from the ancestor": different,
        "disputed bases": disputed,
        "ancestor nearer than parent": parents - distance,
        "ancestor nearer than rivals": _above_rivals(-distance, forks),
        "nearest member nearer than ancestor": distance - least,
        "nearest member nearer than parent": parents - least,
        "nearest member nearer than rivals": _above_rivals(-least, forks),
        "nearest member behind all": least - least_of_all,
        "least distance per base": least_of_all / evidence.lengths[queries],
    }


def _above_rivals(values: NDArray, forks: Rows, alone: float = -_FAR) -> NDArray:
    """Return each value less the greatest other one of its fork, or less ``alone`` if there is none."""
    starts = np.flatnonzero(np.diff(forks, prepend=-1))
    top = np.maximum.reduceat(values, starts)[forks]
    leads = (values == top) & (np.bincount(forks, values == top)[forks] == 1)
    second = np.maximum.reduceat(np.where(leads, alone, values), starts)[forks]
    return values - np.where(leads, second, top)


def _magnitude(counts: NDArray) -> NDArray[np.float64]:
    return np.round(np.log2(1 + counts))
