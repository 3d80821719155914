"""Test two random halves of a taxon against each other."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.members import hairpins_of
from crossmir.studies.yousef.null_test import run_null_test
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
params = snakemake.params
hairpins = hairpins_of(params.taxon, read_table(snakemake.input.pool))
tables = run_null_test(
    params.taxon.name, hairpins, params.identity, params.motifs, params.settings, params.seed
)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
