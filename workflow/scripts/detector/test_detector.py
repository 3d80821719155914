"""Score what one fold holds out."""

from typing import TYPE_CHECKING

from crossmir.studies.detector.evaluation import score_fold
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
examples, precursors = read_table(snakemake.input.examples), read_table(snakemake.input.precursors)
fold, params = int(snakemake.wildcards.fold), snakemake.params
write_table(
    score_fold(examples, precursors, fold, params.baseline_size, params.seed), snakemake.output.scores
)
