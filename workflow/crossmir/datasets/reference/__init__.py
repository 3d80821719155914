"""The reference: known miRNAs, their families, the signs by which to trust them, and searches in them."""

from crossmir.datasets.reference.expected import expected_families
from crossmir.datasets.reference.loading import load_reference
from crossmir.datasets.reference.matching import find_matures
from crossmir.datasets.reference.nearest import nearest_hairpins
from crossmir.datasets.reference.tables import Reference
from crossmir.datasets.reference.taxa import kingdom_of, resolve_taxon

__all__ = [
    "Reference",
    "expected_families",
    "find_matures",
    "kingdom_of",
    "load_reference",
    "nearest_hairpins",
    "resolve_taxon",
]
