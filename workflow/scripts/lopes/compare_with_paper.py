"""Set Tables 3 and 4 beside the published ones."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.published import compare_with_paper
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
tables = {name: read_table(path) for name, path in snakemake.input.items()}
for name, table in compare_with_paper(**tables, alpha=snakemake.params.alpha).items():
    write_table(table, snakemake.output[name])
