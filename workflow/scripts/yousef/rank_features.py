"""Rank features by information gain."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.rankings import rank_features
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
tables = rank_features(read_tables(snakemake.input.gains))
for name, table in tables.items():
    write_table(table, snakemake.output[name])
