"""Measure piles of reads in the worm's genome."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.datasets.reference import load_reference
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.search import genome_judge
from crossmir.reads.libraries import load_libraries
from crossmir.studies.genome.examples import Ground, collect_chance_piles, collect_piles, read_pieces
from crossmir.studies.genome.scoring import read_loci
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
worm = Ground(read_pieces(files.genome), read_loci([files.genes]), read_loci([files.entries]))
detector, reference = load_detector(files.model), load_reference(["none"])
animal, plant = (genome_judge(detector, reference, kingdom) for kingdom in ("animal", "plant"))
piles = {
    "worm": collect_piles(worm, load_libraries(files.libraries), animal),
    "human reads on the worm": collect_chance_piles(
        worm, load_libraries(files.human_libraries), animal, scale=30
    ),
    "plant reads on the worm": collect_chance_piles(
        worm, load_libraries(files.plant_libraries), plant, scale=1
    ),
}
trials = [own.assign(trial=trial) for trial, own in piles.items()]
write_table(pd.concat(trials, ignore_index=True), snakemake.output.piles)
