"""Tabulate the residual diagnostics of every analysis of variance."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.assumptions import check_assumptions
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
counts, species = read_tables(snakemake.input.counts), read_table(snakemake.input.species)
write_table(check_assumptions(counts, species), snakemake.output.diagnostics)
