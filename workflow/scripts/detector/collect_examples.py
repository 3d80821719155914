"""Make and measure the detector's examples."""

from itertools import chain
from typing import TYPE_CHECKING

from crossmir.models.detector.model import measure
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.detector.corpus import collect_examples
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
examples = collect_examples(
    read_table(files.precursors),
    matures=read_fasta(files.matures),
    known=chain(read_fasta(files.release21), read_fasta(files.release22)),
    cds=dict(zip(params.cds, map(read_fasta, files.cds), strict=True)),
    genomes=dict(zip(params.genomes, map(read_fasta, files.genomes), strict=True)),
    other_rnas=read_fasta(files.other_rnas),
    seed=params.seed,
)
write_table(examples.join(measure(examples["sequence"].tolist())), snakemake.output.examples)
