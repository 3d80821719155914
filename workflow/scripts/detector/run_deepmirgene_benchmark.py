"""Train and test on deepMiRGene's sets."""

from typing import TYPE_CHECKING

from crossmir.sequences.fasta import read_fasta
from crossmir.studies.detector.deepmirgene import run_benchmark
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = {name: read_fasta(path) for name, path in snakemake.input.items()}
write_table(run_benchmark(files, snakemake.params.seed), snakemake.output.precision)
