"""Measure the scan on one genome."""

from itertools import chain
from typing import TYPE_CHECKING

from crossmir.sequences.fasta import read_fasta
from crossmir.studies.genome.evaluation import evaluate_scan
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
known = chain(*map(read_fasta, files.known))
tables = evaluate_scan(
    read_table(files.examples), snakemake.wildcards.genome, files.genome, params.kingdom, known, params.seed
)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
