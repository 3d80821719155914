"""Test an outside tool by its table of scores."""

from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.counting import measure_method
from crossmir.studies.lopes.methods.score_tables import apply_scores
from crossmir.studies.lopes.methods.splits import read_samples
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
samples = read_samples(snakemake.params.species, snakemake.input.samples)
results = apply_scores(Path(snakemake.input.table), snakemake.params.method, samples)
write_table(results, snakemake.output.scores)
write_table(measure_method(snakemake.wildcards.method, results), snakemake.output.measures)
