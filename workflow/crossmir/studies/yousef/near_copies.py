"""Groups of near-copies. Finding them sets every hairpin against every other, so a release's are bundled."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from crossmir.paths import project_file
from crossmir.sequences.cluster import cluster_by_identity, linked_groups

BUNDLED_GROUPS = project_file("resources", "near_copy_groups.npz")


def near_copy_groups(sequences: list[str], similarity: float, identity: float) -> np.ndarray:
    """Return groups that neither edit distance nor identity connects.

    Identity ignores overhangs, so it also joins copies of a hairpin that were cut out at different places.
    """
    size = len(sequences)
    partners = np.concatenate(
        [linked_groups(sequences, similarity), cluster_by_identity(sequences, identity)]
    )
    links = coo_array((np.ones(2 * size), (np.tile(np.arange(size), 2), partners)), shape=(size, size))
    return connected_components(links, directed=False)[1]


def look_up_groups(sequences: list[str], similarity: float, identity: float) -> np.ndarray:
    """Return :func:`near_copy_groups`, from the bundle if it holds these very sequences and thresholds."""
    key = _key(sequences, similarity, identity)
    with np.load(BUNDLED_GROUPS) as bundled:
        return bundled[key] if key in bundled else near_copy_groups(sequences, similarity, identity)


def bundle_groups(
    releases: Iterable[list[str]], similarity: float, identity: float, path: str | Path
) -> None:
    """Find the groups of each release's sequences afresh, and write them for :func:`look_up_groups`."""
    groups = {
        _key(sequences, similarity, identity): near_copy_groups(sequences, similarity, identity)
        for sequences in releases
    }
    np.savez_compressed(path, allow_pickle=False, **groups)


def _key(sequences: list[str], similarity: float, identity: float) -> str:
    return hashlib.sha256("\n".join([str(similarity), str(identity), *sequences]).encode()).hexdigest()
