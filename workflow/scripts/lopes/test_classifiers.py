"""Test one species' classifiers on every species."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.counting import RANKING_MEASURES, measure_tests
from crossmir.studies.lopes.strays import refuse_strays
from crossmir.studies.lopes.testing import LABELS, add_vote_shares, add_votes, as_calls, score_singles
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
models, species = pickle.loads(Path(snakemake.input.models).read_bytes()), snakemake.wildcards.species
scores = score_singles(models, read_table(snakemake.input.tests))
predictions = add_votes(as_calls(scores), models, species, snakemake.params.seed)
scores = add_vote_shares(scores, predictions, models)
measures = measure_tests(predictions, scores.drop(columns=LABELS)).assign(train_species=species)
refuse_strays(measures["classifier"], snakemake.output.counts)
write_table(predictions, snakemake.output.predictions)
write_table(scores, snakemake.output.scores)
write_table(measures, snakemake.output.measures)
write_table(measures.drop(columns=RANKING_MEASURES), snakemake.output.counts)
