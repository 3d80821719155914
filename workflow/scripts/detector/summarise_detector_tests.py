"""Pool the detector's test folds."""

from typing import TYPE_CHECKING

from crossmir.studies.detector.evaluation import summarise_folds
from crossmir.studies.jobs import start_job
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
for name, table in summarise_folds(read_tables(snakemake.input.scores)).items():
    write_table(table, snakemake.output[name])
