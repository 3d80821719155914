"""Tabulate the hairpins of each taxon."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.summaries import describe_taxa
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
write_table(describe_taxa(snakemake.params.taxa, map(read_table, snakemake.input)), snakemake.output.table)
