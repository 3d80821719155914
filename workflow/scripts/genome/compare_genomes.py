"""Count the families of several genomes."""

from typing import TYPE_CHECKING

from crossmir.studies.genome.comparison import write_family_counts
from crossmir.studies.jobs import start_job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
tables = dict(zip(snakemake.params.genomes, snakemake.input.families, strict=True))
write_family_counts(tables, snakemake.output.table)
