"""Write the loci of a genome."""

from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.datasets.reference import load_reference
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.loci import rank_loci
from crossmir.models.genome.outputs import WRITERS
from crossmir.models.genome.search import genome_judge
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
judge = genome_judge(load_detector(snakemake.input.model), load_reference(), snakemake.params.kingdom)
hits = map(read_table, snakemake.input.hits)
loci = rank_loci(hits, judge, snakemake.params.prior, snakemake.params.min_probability)
for name, path in snakemake.output.items():
    with Path(path).open("w", encoding="utf-8") as file:
        WRITERS[name](loci, file)
