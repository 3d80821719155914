"""Tabulate the detector's trials."""

from typing import TYPE_CHECKING

from crossmir.studies.detector.summaries import summarise
from crossmir.studies.jobs import start_job
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
for name, table in summarise(**{name: read_tables(paths) for name, paths in files.items()}).items():
    write_table(table, snakemake.output[name])
