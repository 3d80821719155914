"""What each model may learn from.

Families are dealt into four folds. A fold's model sees none of its families, none of a third of the species,
and neither genes nor DNA of the clades whose genomes test it. The design was chosen, and all weights of
evidence are fitted, on the validation fold alone.
"""

from collections.abc import Collection

import pandas as pd

from crossmir.datasets.reference.taxa import find_taxon
from crossmir.learners.cross_validation import deal_names
from crossmir.paths import project_file

VALIDATION, SHIPPED = "validation", "shipped"
HELD_OUT_CLADES = {
    VALIDATION: ("Tribolium", "Caenorhabditis", "Brassicaceae"),
    "test1": ("Drosophila",),
    "test2": ("Primates", "Mus", "Brassicaceae"),
    "test3": ("Caenorhabditis",),
}
FOLDS = tuple(HELD_OUT_CLADES)
TEST_FOLDS = FOLDS[1:]
TESTED_GENOMES = {
    VALIDATION: ("beetle", "worm_I", "arabidopsis_pieces"),
    "test1": ("fly",),
    "test2": ("human", "arabidopsis"),
    "test3": ("worm_II",),
}

VALIDATION_GROUPS = project_file("resources", "validation_groups.txt")
"""A random quarter of the groups, fixed so that no seed can test on what the design was chosen on."""

_SPECIES_FOLDS = 3


def within(taxa: pd.Series, clades: Collection[str]) -> pd.Series:
    """Return whether each taxon belongs to any of the clades."""
    members = [taxon for taxon in taxa.unique() if any(name in clades for name, _ in find_taxon(taxon))]
    return taxa.isin(members)


def new_groups(rows: pd.DataFrame, fold: str, seed: int) -> pd.Series:
    """Return whether the fold holds out each row's ``group``, if it has one."""
    folds = deal_names(rows["group"], len(TEST_FOLDS), seed).map(dict(enumerate(TEST_FOLDS)))
    listed = VALIDATION_GROUPS.read_text(encoding="utf-8").split()
    return (rows["group"] != "") & (folds.mask(rows["group"].isin(listed), VALIDATION) == fold)


def new_species(rows: pd.DataFrame, fold: str, seed: int) -> pd.Series:
    """Return whether the fold holds out each row's ``taxon``, if it has one."""
    if fold == SHIPPED:
        return pd.Series(False, rows.index)
    dealt = deal_names(rows["species"], _SPECIES_FOLDS, seed) == FOLDS.index(fold) % _SPECIES_FOLDS
    return within(rows["taxon"], HELD_OUT_CLADES[fold]) | (dealt & (rows["species"] != ""))


def seen(rows: pd.DataFrame, fold: str, seed: int) -> pd.Series:
    """Return whether the fold's model may learn from each row, by its group, species and taxon."""
    return ~new_groups(rows, fold, seed) & ~new_species(rows, fold, seed)
