"""Average the calls on the genomes' stem-loops over the repetitions, and judge them."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.causes.stem_loops import compare_stem_loops
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
tables = compare_stem_loops(read_tables(snakemake.input.rates), snakemake.params.alpha)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
