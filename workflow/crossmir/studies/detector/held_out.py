"""What a fold's model never saw, in the forms in which it is calibrated and tested."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from crossmir.datasets.decoys import inverted_repeat
from crossmir.models.detector.examples import Examples, with_flanks
from crossmir.models.detector.ladder_network import LadderNetwork
from crossmir.models.detector.reading import ANIMAL, KINGDOMS, PLANT
from crossmir.seeds import generator
from crossmir.sequences.encoding import Packed, join
from crossmir.studies.detector.backgrounds import FLANKS, PLANT_SOURCES
from crossmir.studies.detector.folds import TESTED_GENOMES, VALIDATION, new_groups, new_species, seen
from crossmir.studies.detector.genes import CURATED, FLANK
from crossmir.studies.detector.pools import Pool

FLANK_LENGTHS = 0, 10, 30, FLANK
STABLE_MARGIN = 10
"""In kcal/mol. Nine curated genes in ten have a stem-loop this stable."""


def family_weights(genes: pd.DataFrame) -> pd.Series:
    """Return weights that sum to 1, by which a family of n genes counts as the root of n."""
    weights = genes.groupby("group")["group"].transform("size") ** -0.5
    return weights / weights.sum()


@dataclass(frozen=True)
class HeldOut:
    """All the data, and a fold."""

    all_genes: pd.DataFrame
    backgrounds: pd.DataFrame
    pools: Mapping[str, Pool]
    fold: str
    seed: int

    def genes(self, kingdom: int) -> pd.DataFrame:
        """Return the curated genes of unseen families that have flanks, marked ``new_species`` or not."""
        genes = self.all_genes
        own = (genes["role"] == CURATED) & genes["flanked"] & (genes["kingdom"] == KINGDOMS[kingdom])
        genes = genes[own & new_groups(genes, self.fold, self.seed)]
        return genes.assign(new_species=new_species(genes, self.fold, self.seed))

    def records(self, source: str) -> pd.DataFrame:
        """Return a source's unseen records."""
        records = self.backgrounds[self.backgrounds["source"] == source]
        return records[~seen(records, self.fold, self.seed)]

    def stem_loops(self, source: str, kingdom: int) -> Examples:
        """Return the stem-loops of a source's unseen records."""
        pool = self.pools[source]
        return pool.examples.take(np.isin(pool.records, self.records(source).index)).as_kingdom(kingdom)

    def genomes(self, kingdom: int) -> list[str]:
        """Return the fold's genomes of a kingdom."""
        return [name for name in TESTED_GENOMES[self.fold] if (name in PLANT_SOURCES) == (kingdom == PLANT)]

    def dna(self, kingdom: int) -> list[str]:
        """Return the genomes, and for validation, which has no vertebrate's, the flanks of unseen species."""
        return self.genomes(kingdom) + [FLANKS] * (self.fold == VALIDATION and kingdom == ANIMAL)

    def look_alikes(
        self, source: str, kingdom: int, network: LadderNetwork, count: int, flanks: tuple[int, ...]
    ) -> Packed:
        """Return up to ``count`` of a source's stable stem-loops, cut like precursors with each flank."""
        examples = self.stem_loops(source, kingdom)
        stable = np.flatnonzero(examples.stem_loops.margins >= STABLE_MARGIN)
        examples = examples.take(
            np.sort(generator(self.seed, "look-alikes", source).permutation(stable)[:count])
        )
        spans = examples.precursors(network)
        return join(with_flanks(examples.packed, *spans, (flank, flank))[0] for flank in flanks)

    def inverted_repeats(self, count: int) -> list[str]:
        """Return perfect inverted repeats, half of them with flanks."""
        random = generator(self.seed, "perfect repeats", self.fold)
        return [inverted_repeat(0, 30 * (number % 2), random) for number in range(count)]
