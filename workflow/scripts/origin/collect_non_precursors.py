"""Gather genomes' own stem-loops and other RNAs."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.models.detector.model import load_detector
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.studies.origin.non_precursors import genome_rows, rfam_rows
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
from_genomes = genome_rows(
    genomes=dict(zip(snakemake.params.genomes, files.genomes, strict=True)),
    hairpins=[record for path in files.hairpins for record in read_fasta(path)],
    genes=[record.sequence for record in read_fasta(files.curated)],
    detector=load_detector(files.detector),
)
rows = pd.concat([*from_genomes, rfam_rows(read_fasta(files.other_rnas))], ignore_index=True)
write_table(rows, snakemake.output.non_precursors)
