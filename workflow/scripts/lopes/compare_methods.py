"""Set the added methods beside the paper's classifiers."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.methods.comparison import compare_methods
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
measures = read_tables([*files.paper, *files.learned, *files.scored])
tables = compare_methods(measures, read_table(files.species), params.added, params.baseline, params.alpha)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
