"""Fit the weights of reads."""

from typing import TYPE_CHECKING

from crossmir.models.genome.read_weights import save_read_weights
from crossmir.studies.genome.fitting import compare_designs, fit_read_weights
from crossmir.studies.jobs import start_job
from crossmir.tables import read_tables, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
piles = read_tables(snakemake.input.piles).reset_index(drop=True)
card = {"piles on genes": int(piles["real"].sum()), "other piles": int((~piles["real"]).sum())}
save_read_weights(fit_read_weights(piles), card, snakemake.output.model)
write_table(compare_designs(piles, snakemake.params.seed), snakemake.output.designs)
