"""Summarise the comparisons of one experiment."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.summaries import tabulate
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
tables = tabulate(snakemake.params.experiment, read_tables(snakemake.input.counts))
for name, table in tables.items():
    write_table(table, snakemake.output[name])
