"""Rescale the forests' feature importances and correlate them between species."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.feature_importance import compare_importance
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
tables = compare_importance(map(read_table, snakemake.input.forests), read_table(snakemake.input.species))
for name, table in tables.items():
    write_table(table, snakemake.output[name])
