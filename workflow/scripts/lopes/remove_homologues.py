"""Score the predictions again without the test hairpins that have a relative in training."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.homology import find_relatives, remove_homologues
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
species = read_table(snakemake.input.species)
samples = dict(zip(species["species"], map(read_table, snakemake.input.samples), strict=True))
relatives = find_relatives(samples, snakemake.params.similarity)
homology = remove_homologues(map(read_table, snakemake.input.predictions), relatives, species)
write_table(homology, snakemake.output.homology)
