"""Test every species with enough hairpins against every other."""

from typing import TYPE_CHECKING

from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.all_pairs import compare_all_pairs
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
write_table(
    compare_all_pairs(read_table(snakemake.input.pool), **snakemake.params.settings), snakemake.output.pairs
)
