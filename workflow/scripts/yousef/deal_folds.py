"""Group near-copies over all species and deal the groups into folds."""

from typing import TYPE_CHECKING

from crossmir.datasets.contents import read_source
from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.folds import deal_folds
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
records = read_source(snakemake.params.source, snakemake.input.hairpins)
write_table(deal_folds(records, **snakemake.params.settings), snakemake.output.pool)
