"""Choose the detector's precursors and join them into families."""

from itertools import chain
from typing import TYPE_CHECKING

from crossmir.sequences.fasta import read_fasta
from crossmir.studies.detector.corpus import group_precursors
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = snakemake.input
outside = {
    "new in miRBase 22": read_fasta(files.release22),
    "MirGeneDB": chain(*map(read_fasta, files.mirgenedb)),
}
write_table(group_precursors(list(read_fasta(files.release21)), outside), snakemake.output.precursors)
