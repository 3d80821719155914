"""A taxon's motifs: once from all its hairpins, and once without each fold."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from crossmir.features.motif_discovery import discover_motifs
from crossmir.features.profiles import Motif
from crossmir.seeds import derive_seed
from crossmir.sequences.encoding import pack
from crossmir.studies.yousef.design import NO_FOLD, PUBLISHED, STRICT


class TaxonData(NamedTuple):
    """A taxon's hairpins, marked by protocol, and its motifs by the fold that they have not seen."""

    name: str
    hairpins: pd.DataFrame
    motifs: list[list[Motif]]


def add_motifs(
    name: str, hairpins: pd.DataFrame, folds: int, settings: Mapping[str, int], seed: int
) -> TaxonData:
    """Discover motifs for both protocols. `settings` holds count, min_width, max_width and search_size."""
    widths = range(settings["min_width"], settings["max_width"] + 1)
    motifs = []
    for fold in range(folds + 1):
        allowed = hairpins[PUBLISHED] if fold == NO_FOLD else hairpins[STRICT] & (hairpins["fold"] != fold)
        packed, own_seed = pack(hairpins["sequence"][allowed]), derive_seed(seed, "motifs", name, fold)
        motifs.append(discover_motifs(packed, settings["count"], widths, own_seed, settings["search_size"]))
    return TaxonData(name, hairpins, motifs)
