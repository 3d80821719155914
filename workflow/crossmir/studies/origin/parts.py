"""The one split of miRBase's species, at random into a validation part and three test parts."""

from collections.abc import Sequence

from crossmir.models.origin.index import Labelled
from crossmir.seeds import generator

_PARTS = ("test1", "validation", "test2", "test3")


def split_species(
    hairpins: Sequence[Labelled], part: str, seed: int
) -> tuple[list[Labelled], list[Labelled]]:
    """Return the hairpins to fit on, and those of a part's species; the part ``none`` holds nothing out.

    A test part is held out of all other species. Validation, which is repeated, fits on two parts only.
    """
    species = sorted({hairpin.lineage for hairpin in hairpins})
    numbers = generator(seed, "origin split").permutation(len(species)) % len(_PARTS)
    part_of = {lineage: _PARTS[number] for lineage, number in zip(species, numbers, strict=True)}
    unused = {part, "test1"} if part == "validation" else {part}
    return (
        [hairpin for hairpin in hairpins if part_of[hairpin.lineage] not in unused],
        [hairpin for hairpin in hairpins if part_of[hairpin.lineage] == part],
    )
