"""Count the test hairpins that each combination of learners misclassifies."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.shared_errors import attribute_errors, read_own_predictions
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
species = read_table(snakemake.input.species)
tables = attribute_errors(
    map(read_own_predictions, snakemake.input.predictions, species["species"], strict=True), species
)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
