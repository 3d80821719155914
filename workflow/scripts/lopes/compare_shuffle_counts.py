"""Repeat one species' shuffle features with more shuffles."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.shuffle_check import compare_shuffle_counts
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
samples, features = read_table(snakemake.input.samples), read_table(snakemake.input.features)
params, species = snakemake.params, snakemake.wildcards.species
comparison = compare_shuffle_counts(samples, features, species, params.shuffles, params.seed, params.alpha)
write_table(comparison, snakemake.output.comparison)
