"""Apply the chosen species' classifiers to the user's hairpins."""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.cli.table import write_rows
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.classification import Trained, classify
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
trained = [
    Trained(species, pickle.loads(Path(models).read_bytes()), read_table(samples))
    for species, models, samples in zip(params.species, files.models, files.samples, strict=True)
]
parts = classify(
    read_fasta(files.fasta), trained, params.classifiers, params.shuffles, params.seed, snakemake.threads
)
with Path(snakemake.output.table).open("w", encoding="utf-8") as table:
    for number, part in enumerate(parts):
        write_rows(part, table, "%.3g", header=not number)
