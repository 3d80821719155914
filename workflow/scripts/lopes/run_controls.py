"""Run the controls of one species."""

from typing import TYPE_CHECKING

from crossmir.datasets.filters import Filters
from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.controls import run_controls
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
samples, features = read_table(snakemake.input.samples), read_table(snakemake.input.features)
filters = Filters(**snakemake.params.filters)
results = run_controls(samples, features, snakemake.wildcards.species, filters, snakemake.params.seed)
write_table(results, snakemake.output.results)
