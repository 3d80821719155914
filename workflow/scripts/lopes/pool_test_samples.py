"""Gather every species' test rows with their features."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.testing import pool_test_samples
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
samples, features = map(read_table, snakemake.input.samples), map(read_table, snakemake.input.features)
write_table(
    pool_test_samples(zip(snakemake.params.species, samples, features, strict=True)), snakemake.output.tests
)
