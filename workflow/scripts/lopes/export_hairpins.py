"""Write the study's hairpins and splits for outside tools."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.methods.splits import read_samples, write_hairpins

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
samples, output = read_samples(snakemake.params.species, snakemake.input.samples), snakemake.output
write_hairpins(samples, output.fasta, output.splits, output.repetitions)
