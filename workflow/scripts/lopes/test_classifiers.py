"""Test one species' classifiers on every species."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.counting import count_calls
from crossmir.studies.lopes.testing import add_votes, predict_singles
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
models, species = pickle.loads(Path(snakemake.input.models).read_bytes()), snakemake.wildcards.species
predictions = add_votes(
    predict_singles(models, read_table(snakemake.input.tests)), models, species, snakemake.params.seed
)
write_table(predictions, snakemake.output.predictions)
write_table(count_calls(predictions).assign(train_species=species), snakemake.output.counts)
