"""Fit the network and the trees of one fold."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.studies.detector.training import Design, fit_structure
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
data = read_table(files.genes), read_table(files.backgrounds), pd.read_pickle(files.pools)
pd.to_pickle(
    fit_structure(*data, snakemake.wildcards.fold, Design(), params.seed), snakemake.output.structure
)
