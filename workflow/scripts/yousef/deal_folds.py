"""Group near-copies over some species and own files, and deal the groups into folds."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.datasets.contents import read_source
from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.folds import deal_folds, release_hairpins
from crossmir.studies.yousef.own_taxa import own_hairpins
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
params, files = snakemake.params, snakemake.input
own = [
    own_hairpins(name, path, params.settings["folds"])
    for name, path in zip(params.own, files.own, strict=True)
]
hairpins = release_hairpins(read_source(params.source, files.hairpins), params.species)
write_table(
    deal_folds(pd.concat([hairpins, *own], ignore_index=True), **params.settings),
    snakemake.output.pool,
    for_people=False,
)
