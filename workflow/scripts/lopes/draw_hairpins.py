"""Make one species' hairpins and samples."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.data.hairpins import collect_negatives, collect_positives, hairpin_table
from crossmir.studies.lopes.data.splits import draw_samples, training_size
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
params, output = snakemake.params, snakemake.output
positives = collect_positives(params.species, snakemake.input.positives, params.seed, params.redundancy)
negatives = collect_negatives(
    params.species,
    snakemake.input.cds,
    positives.records,
    params.seed,
    params.redundancy,
    params.pseudo_hairpins,
)
hairpins = hairpin_table(positives.records, negatives.records)
samples = draw_samples(hairpins, params.species.species, seed=params.seed, **params.splits)
write_table(hairpins, output.hairpins, for_people=False)
write_table(samples, output.samples, for_people=False)
write_table(pd.DataFrame([positives.summary | {"train_size": training_size(samples)}]), output.positives)
write_table(pd.DataFrame([negatives.summary]), output.negatives)
