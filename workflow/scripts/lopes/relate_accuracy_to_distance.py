"""Set the accuracy of each pair of animals beside the time since they diverged."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.distance import read_tree, relate_to_distance
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
counts, tree = read_tables(snakemake.input.counts), read_tree(snakemake.input.tree)
tables = relate_to_distance(counts, tree, snakemake.params.featured, snakemake.params.alpha)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
