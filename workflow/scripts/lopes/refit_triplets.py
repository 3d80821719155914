"""Refit one species' FS4 with other negatives and other ways to count triplets."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.lopes.causes.triplets import hairpins_by_negatives, refit_triplets
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
hairpins_of = hairpins_by_negatives(
    read_table(files.hairpins),
    params.species,
    files.cds,
    params.seed,
    params.redundancy,
    params.pseudo_hairpins,
)
counts = refit_triplets(hairpins_of, snakemake.wildcards.species, params.splits, params.seed)
write_table(counts, snakemake.output.counts)
