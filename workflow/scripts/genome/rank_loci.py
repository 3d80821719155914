"""Write the loci of a genome."""

from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.models.detector.model import load_detector
from crossmir.models.genome.loci import rank_loci
from crossmir.models.genome.outputs import WRITERS
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
hits, detector = map(read_table, snakemake.input.hits), load_detector(snakemake.input.model)
loci = rank_loci(hits, detector, snakemake.params.prior, snakemake.params.min_probability)
for name, path in snakemake.output.items():
    with Path(path).open("w", encoding="utf-8") as file:
        WRITERS[name](loci, file)
