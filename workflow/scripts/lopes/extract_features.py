"""Compute the features of one species' sampled hairpins."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.extraction import sample_features
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
samples = read_table(snakemake.input.samples)
write_table(
    sample_features(samples, snakemake.params.shuffles, snakemake.params.seed), snakemake.output.features
)
