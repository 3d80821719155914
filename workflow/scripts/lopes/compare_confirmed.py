"""Compare the species on confirmed genes and on unselected ones."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.causes.confirmed import compare_confirmed
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
scores, counts = read_tables(files.scores), read_tables(files.counts)
tables = compare_confirmed(
    scores, counts, read_table(files.paper), read_table(files.species), snakemake.params.alpha
)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
