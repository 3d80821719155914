"""Apply one species' classifiers to the stem-loops of its genome."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.datasets.filters import Filters
from crossmir.datasets.taxonomy import species_code
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.causes.refitting import own_predictions
from crossmir.studies.lopes.causes.stem_loops import classify_stem_loops
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params, species = snakemake.input, snakemake.params, snakemake.wildcards.species
records = (record for file in files.known for record in read_fasta(file))
samples, models = read_table(files.samples), pickle.loads(Path(files.models).read_bytes())
rates = classify_stem_loops(
    genome=files.genome,
    known=[record.sequence for record in records if species_code(record.id) == species],
    species=species,
    kingdom=params.kingdom,
    samples=samples,
    models=models,
    predictions=own_predictions(models, samples, read_table(files.features), species, params.seed),
    megabases=params.megabases,
    filters=Filters(**params.filters),
    seed=params.seed,
)
write_table(rates, snakemake.output.rates)
