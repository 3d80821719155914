"""Score and refit one species' classifiers on the genes that MirGeneDB confirms."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.datasets.contents import read_source
from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.causes.confirmed import confirmed_ids, refit_on_confirmed, score_confirmed
from crossmir.studies.lopes.causes.refitting import own_predictions
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params, species = snakemake.input, snakemake.params, snakemake.wildcards.species
hairpins, samples, features = map(read_table, (files.hairpins, files.samples, files.features))
models = pickle.loads(Path(files.models).read_bytes())
predictions = own_predictions(models, samples, features, species, params.seed)
confirmed = confirmed_ids(hairpins, read_source(params.source, files.precursors), species)
scores = score_confirmed(hairpins, predictions, confirmed, species)
counts = refit_on_confirmed(hairpins, features, confirmed, species, params.splits, params.seed)
write_table(scores, snakemake.output.scores)
write_table(counts, snakemake.output.counts)
