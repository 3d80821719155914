"""Fit one species' classifiers and measure the importance of its features."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.training import feature_importance, fit_classifiers
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
samples, features = read_table(snakemake.input.samples), read_table(snakemake.input.features)
species, seed = snakemake.wildcards.species, snakemake.params.seed
Path(snakemake.output.models).write_bytes(pickle.dumps(fit_classifiers(samples, features, species, seed)))
write_table(feature_importance(samples, features, species, seed), snakemake.output.importance)
