"""Time the feature sets."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.cost import measure_costs
from crossmir.tables import read_table, read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
hairpins, accuracy = read_tables(snakemake.input.hairpins), read_table(snakemake.input.accuracy)
costs = measure_costs(hairpins, accuracy, snakemake.params.shuffles, snakemake.params.seed)
write_table(costs, snakemake.output.costs)
