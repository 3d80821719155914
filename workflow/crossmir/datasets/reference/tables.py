"""The reference as its users hold it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import RLock
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference.cache import kept
from crossmir.datasets.reference.taxa import find_taxon
from crossmir.datasets.taxonomy import Lineage, shared_lineage

_BEST_STUDIED = ("hsa", "mmu", "dme", "cel", "ath", "osa", "dre", "gga", "rno")


@dataclass(frozen=True, eq=False)
class Reference:
    """Known miRNAs. Threads may share one; nothing may change its tables.

    Both tables have ``id``, ``sequence``, ``family``, ``kingdom``, ``species`` (a code, or empty), ``taxon``
    (the nearest that the taxonomy has) and ``curated`` (from MirGeneDB or the user's own file).
    ``matures`` has a row for each mature in each of its hairpins, and these columns too:

    - ``hairpin``, ``start``: its row in ``hairpins`` and the offset there, or both -1.
    - ``arm``, ``guide``: ``5p`` or ``3p``, and ``yes`` or ``no``; empty if unknown.
    - ``borrowed``: the hairpin came without matures, and holds this one of another gene or source.
    - ``genera``, ``orders``: how many have this family with this seed on this arm.
    - ``duplex_genera``: those of the genera in which its ``overhang_error`` is at most 2.
    - ``family_genera``: the genera that have the family at all.
    - ``both_arms``: its hairpin has a mature on each arm.
    - ``overhang_error``: bases by which their two 3' overhangs miss 2 nt, up to 20; NaN without both.
    - ``paired``: the share of its bases that pair with the rest of the hairpin; NaN if that is not folded.
    - ``copies``, ``family_copies``: the family's genes in this species, and the most in any.
    - ``complexity``: the distinct trinucleotides of its first 20 bases, as a share of all.
    - ``species_conserved``: the share of its species' matures that another order has too.
    """

    hairpins: pd.DataFrame
    matures: pd.DataFrame
    lineage: Lineage = ()
    """That of the user's organism, whose relatives are preferred among equals."""
    key: tuple = field(default=(), repr=False)
    """What the tables were built from. With it, what is derived from them is kept for later runs too."""
    _derived: dict[Callable, Any] = field(default_factory=dict, init=False, repr=False)
    _lock: RLock = field(default_factory=RLock, init=False, repr=False)

    def __reduce__(self) -> tuple[type, tuple]:
        # A lock cannot go to another process.
        return Reference, (self.hairpins, self.matures, self.lineage, self.key)

    def derived[Derived](self, build: Callable[[Reference], Derived]) -> Derived:
        """Return ``build(self)``, such as an index. It is built once, however many threads ask."""
        with self._lock:
            if build not in self._derived:
                self._derived[build] = (
                    kept(build, self, key=(self.key, self.lineage)) if self.key else build(self)
                )
            return self._derived[build]

    def kinship(self, table: pd.DataFrame) -> NDArray[np.int64]:
        """Count the taxa that each row's species shares with the user's."""
        rows, taxa = pd.factorize(table["taxon"])
        return np.array([len(shared_lineage([self.lineage, find_taxon(t)])) for t in taxa], np.int64)[rows]

    def renown(self, table: pd.DataFrame) -> NDArray[np.int64]:
        """Rank each row's species: highest the model organisms, then those with the most records."""
        sizes = table.groupby("species")["species"].transform("size").to_numpy(np.int64)
        return sizes + (len(table) + 1) * (pd.Index(_BEST_STUDIED[::-1]).get_indexer(table["species"]) + 1)
