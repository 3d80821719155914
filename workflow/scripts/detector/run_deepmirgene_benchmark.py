"""Score deepMiRGene's sets."""

from typing import TYPE_CHECKING

from crossmir.models.detector.model import load_detector
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.detector.deepmirgene import run_benchmark
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
sets = {name: read_fasta(path) for name, path in files.items() if name != "model"}
write_table(run_benchmark(load_detector(files.model), sets, params.seed), snakemake.output.precision)
