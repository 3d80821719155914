"""The names of the study's protocols and feature sets."""

STRICT, PUBLISHED = PROTOCOLS = ("strict", "published_style")

KMERS, INFORMATION, MOTIFS = "kmers", "it", "motifs"
FEATURE_SETS = {
    "kmers": (KMERS,),
    "it": (INFORMATION,),
    "kmers+it": (KMERS, INFORMATION),
    "kmers+motifs": (KMERS, MOTIFS),
}
"""The families of features in each set."""

NO_FOLD = 0
"""Folds count from 1. This stands in for one in the published style, which holds none out."""

CHANCE = 50
"""The accuracy (%) of guessing between balanced classes."""


def motif_source(fold: int) -> str:
    """Name the hairpins that a taxon's motifs for a fold come from."""
    return "all" if fold == NO_FOLD else f"without_fold{fold}"
