"""The families that an organism should have, by which to judge how complete its annotation is."""

import pandas as pd

from crossmir.datasets.reference.families import name_order
from crossmir.datasets.reference.tables import Reference
from crossmir.datasets.reference.taxa import find_taxon, kingdom_of, name_at
from crossmir.datasets.taxonomy import Lineage, shared_lineage

_WELL_ANNOTATED = 0.7  # of the conserved families of the best species in its class
_FEWEST_FAMILIES = 5
_ORDERS_BEYOND_DOUBT = 5  # mir-451 has no duplex
_KEPT_SHARE = 1 / 3
_FEWEST_TO_SHOW_LOSS = 2


def expected_families(reference: Reference, lineage: Lineage) -> list[str]:
    """Return the families that an organism of this lineage has inherited, oldest names first.

    Such a family is on both sides of one of its ancestral nodes, and in most well-annotated species below
    that node. It counts as lost if under a third of them have it below a later node.
    """
    matures = reference.matures
    matures = matures[(matures["kingdom"] == kingdom_of(lineage)) & (matures["taxon"] != "")]
    # Repeats are annotated across a clade too, but none of its species shows them to be cut like a miRNA.
    credible = (
        matures["curated"] | (matures["duplex_genera"] > 0) | (matures["orders"] >= _ORDERS_BEYOND_DOUBT)
    )
    matures = matures[matures["family"].isin(matures.loc[credible, "family"])]
    lineages = _well_annotated(matures)
    if not lineages:
        return []
    matures = matures[matures["species"].isin(lineages)]
    has = matures.groupby(["species", "family"]).size().unstack(fill_value=0) > 0
    shared = pd.Series({code: len(shared_lineage([lineage, own])) for code, own in lineages.items()})

    expected = pd.Series(False, has.columns)
    for depth in range(1, len(lineage) + 1):
        below = has[shared[has.index] >= depth]
        if len(below) < _FEWEST_TO_SHOW_LOSS:
            break
        branches = [lineages[code][depth].name if lineages[code][depth:] else code for code in below.index]
        sides = below.groupby(pd.Index(branches)).any()
        inherited = (sides.sum() >= 2) & (below.mean() > 0.5)
        if lineage[depth:] and lineage[depth].name in sides.index:  # a node may hide several splits
            inherited &= sides.loc[lineage[depth].name]
        expected = (expected & (below.mean() >= _KEPT_SHARE)) | inherited
    return sorted(expected.index[expected], key=name_order)


def _well_annotated(matures: pd.DataFrame) -> dict[str, Lineage]:
    species = matures[matures["orders"] > 1].groupby("species")
    counts, lineages = species["family"].nunique(), species["taxon"].first().map(find_taxon)
    classes = [name_at(lineage, "class", "phylum") for lineage in lineages]
    best = counts.groupby(pd.Index(classes)).transform("max")
    return lineages[(counts >= _WELL_ANNOTATED * best) & (counts >= _FEWEST_FAMILIES)].to_dict()
