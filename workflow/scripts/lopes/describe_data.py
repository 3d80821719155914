"""Tabulate the study's species, positives and negatives."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.data.summaries import describe_negatives, describe_positives, describe_species
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
species, output = snakemake.params.species, snakemake.output
positives = read_tables(snakemake.input.positives)
write_table(describe_species(species, positives, snakemake.params.train_size), output.species)
write_table(describe_positives(species, positives), output.positives)
write_table(describe_negatives(species, read_tables(snakemake.input.negatives)), output.negatives)
