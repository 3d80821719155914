"""Families of precursors: those that share a name's number or are near-copies, across species."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from crossmir.sequences.cluster import linked_groups

SHARED_WORD = 30

_PLANT_NAME = re.compile(r"[a-z0-9]+-(MIR\d+)")
_OTHER_NAME = re.compile(r"[a-z0-9]+-((?:mir|let|lin|lsy)-(?:iab-|[a-z]*)\d+|bantam)", re.IGNORECASE)


def shared_words(sequence: str) -> Iterator[str]:
    """Yield the 30-mers. Pseudo hairpins have no names to go by, and are related if they share one."""
    return (sequence[start : start + SHARED_WORD] for start in range(len(sequence) - SHARED_WORD + 1))


def name_family(name: str) -> str | None:
    """Return the family that a miRBase or MirGeneDB name implies, or None for any other name.

    >>> [name_family(name) for name in ("hsa-mir-34a", "Hsa-Let-7-P1b_pre", "ath-MIR156a", "contig7")]
    ['mir-34', 'let-7', 'MIR156', None]
    """
    if match := _PLANT_NAME.match(name):
        return match[1]
    return match[1].lower() if (match := _OTHER_NAME.match(name)) else None


def assign_families(
    names: Sequence[str], sequences: Sequence[str], similarity: float = 0.8
) -> NDArray[np.int32]:
    """Return family numbers such that no two families share a name's number or similar hairpins."""
    count = len(names)
    named, _ = pd.factorize(pd.Series(map(name_family, names), dtype=object))
    has_name = np.flatnonzero(named >= 0)
    # A graph in which each hairpin is tied to a node for its sequence group and to one for its name.
    hairpins = np.concatenate([np.arange(count), has_name])
    nodes = np.concatenate([count + linked_groups(sequences, similarity), 2 * count + named[has_name]])
    ties = coo_array((np.ones(len(nodes)), (hairpins, nodes)), shape=(3 * count, 3 * count))
    return pd.factorize(connected_components(ties, directed=False)[1][:count])[0].astype(np.int32)
