"""Find the stem-loops of all backgrounds."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.studies.detector.pools import fold_backgrounds
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
pd.to_pickle(fold_backgrounds(read_table(files.backgrounds), params.seed), snakemake.output.pools)
