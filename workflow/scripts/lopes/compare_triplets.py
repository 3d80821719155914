"""Set each variant of FS4 beside the study's and the paper's."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.causes.triplets import compare_triplets
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
anova, paper = read_table(files.anova), read_table(files.paper)
tables = compare_triplets(read_tables(files.counts), anova, paper, snakemake.params.alpha)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
