"""Fit and test an added learner in one repetition."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.counting import measure_method
from crossmir.studies.lopes.methods.fitting import fit_and_test, learner_inputs
from crossmir.studies.lopes.methods.splits import read_samples
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
name, method = snakemake.wildcards.method, snakemake.params.method
samples = read_samples(snakemake.params.species, snakemake.input.samples)
samples = samples[samples["repetition"] == int(snakemake.wildcards.repetition)].reset_index(drop=True)
inputs = learner_inputs(method, samples, snakemake.input.features)
results = fit_and_test(name, method, samples, inputs, snakemake.params.seed)
write_table(results, snakemake.output.scores)
write_table(measure_method(name, results), snakemake.output.measures)
