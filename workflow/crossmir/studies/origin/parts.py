"""The one split of miRBase's species and of the non-precursors, into a validation and three test parts."""

from collections.abc import Sequence

import pandas as pd

from crossmir.datasets.taxonomy import lineages
from crossmir.learners.cross_validation import deal_names
from crossmir.models.origin.index import Labelled
from crossmir.seeds import generator

_PARTS = ("test1", "validation", "test2", "test3")


def split_species(
    hairpins: Sequence[Labelled], part: str, seed: int
) -> tuple[list[Labelled], list[Labelled]]:
    """Return the hairpins to fit on, and those of a part's species; the part ``none`` holds nothing out."""
    species = sorted({hairpin.lineage for hairpin in hairpins})
    numbers = generator(seed, "origin split").permutation(len(species)) % len(_PARTS)
    held_out = {lineage for lineage, number in zip(species, numbers, strict=True) if _PARTS[number] == part}
    return (
        [hairpin for hairpin in hairpins if hairpin.lineage not in held_out],
        [hairpin for hairpin in hairpins if hairpin.lineage in held_out],
    )


def split_non_precursors(
    rows: pd.DataFrame, held_out: Sequence[Labelled], part: str, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the rows to fit on, which lack the held-out species' DNA too, and those of a part's groups."""
    in_part = deal_names(rows["group"], len(_PARTS), seed).map(dict(enumerate(_PARTS))) == part
    unseen = {hairpin.lineage for hairpin in held_out}
    codes = [code for code, lineage in lineages().items() if lineage in unseen]
    return rows[~in_part & ~rows["species"].isin(codes)], rows[in_part]
