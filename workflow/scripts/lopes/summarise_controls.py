"""Average the controls over repetitions and species."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.controls import summarise_controls
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
results, species = read_tables(snakemake.input.results), read_table(snakemake.input.species)
for name, table in summarise_controls(results, species, snakemake.params.alpha).items():
    write_table(table, snakemake.output[name])
