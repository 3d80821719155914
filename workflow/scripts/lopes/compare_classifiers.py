"""Analyse accuracy by classifier and species."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.own_species import compare_classifiers
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
counts, species = read_tables(snakemake.input.counts), read_table(snakemake.input.species)
tables = compare_classifiers(counts, species, snakemake.params.classifiers, snakemake.params.alpha)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
