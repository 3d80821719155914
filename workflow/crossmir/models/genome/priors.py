"""How the rest of a genome changes a locus's prior odds: copies count against it, and a cluster for it."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from crossmir.datasets.reference import Reference
from crossmir.models.detector.model import CALL_FROM, probabilities

_FREE_COPIES = 5
_CONSERVED_ORDERS = 3
_CLUSTER_REACH = 1000
_CLUSTER_FACTOR = 100  # within that reach a worm gene has 0.6 other genes among some 50 stem-loops


def discount_copies(copies: ArrayLike, free: ArrayLike = _FREE_COPIES) -> NDArray[np.float64]:
    """Return a factor on the odds. A hairpin of many copies is far more often a transposon than a family."""
    return np.minimum(1, np.divide(free, copies)) ** 2


def _count_as_close(families: pd.DataFrame, mismatches: pd.Series) -> NDArray[np.float64]:
    """Return for each locus how many, itself included, match its family with no more mismatches."""
    return mismatches.groupby([families[name].to_numpy() for name in families]).rank(method="max").to_numpy()


def _has_neighbour(loci: pd.DataFrame, genes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return whether each locus has another that is one of these genes within reach, on its strand."""
    lanes, starts = loci.groupby(["contig_number", "strand"]).ngroup().to_numpy(), loci["start"].to_numpy()
    places = lanes * (starts.max(initial=0) + 2 * _CLUSTER_REACH) + starts
    at_genes = np.sort(places[genes])
    before, through = (at_genes.searchsorted(places + step) for step in (-_CLUSTER_REACH, _CLUSTER_REACH + 1))
    return through - before > genes


def odds_of_homologues(loci: pd.DataFrame, reference: Reference, odds: float) -> NDArray[np.float64]:
    """Return the prior odds of each locus that holds a known mature.

    Real families have copies too, so those of a conserved or curated mature do not count. But where more loci
    match a family as closely than any species has genes of it, they are a transposon's, as with mir-544.
    """
    matures, known = reference.matures, loci[["known_5p", "known_3p"]].to_numpy()
    vouching = ((matures["orders"] >= _CONSERVED_ORDERS) | matures["curated"]).to_numpy(bool)
    vouched, own = np.append(vouching, False)[known].any(axis=1), matures.iloc[known.max(axis=1)]
    as_close = _count_as_close(own[["kingdom", "family"]], loci["mismatches"])
    own_odds = odds * np.where(
        vouched,
        discount_copies(as_close, np.maximum(own["family_copies"].to_numpy(), _FREE_COPIES)),
        discount_copies(np.maximum(as_close, loci["copies"].to_numpy())),
    )
    called = probabilities(loci["log_ratio"].to_numpy(), own_odds) >= CALL_FROM
    clustered = _has_neighbour(loci, called & vouched & (own["kingdom"] == "animal").to_numpy())
    return own_odds * np.where(clustered, _CLUSTER_FACTOR, 1)
