"""Tabulate the origin model's trials."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.origin.summaries import (
    summarise_calls,
    summarise_contamination,
    summarise_decoys,
    summarise_ranks,
)
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
rows, tables, seed = snakemake.input, snakemake.output, snakemake.params.seed
write_table(summarise_calls(read_tables(rows.calls), seed), tables.calls)
write_table(summarise_ranks(read_tables(rows.forced)), tables.ranks)
write_table(summarise_contamination(list(map(read_table, rows.verdicts)), seed), tables.contamination)
write_table(summarise_decoys(read_tables(rows.decoys)), tables.decoys)
