"""Score what one fold's detector never saw."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.datasets.reference import load_reference
from crossmir.models.detector.model import load_detector
from crossmir.studies.detector.held_out import HeldOut
from crossmir.studies.detector.trials import run_trials
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
data = read_table(files.genes), read_table(files.backgrounds), pd.read_pickle(files.pools)
held_out, mirbase = (
    HeldOut(*data, snakemake.wildcards.fold, params.seed),
    load_reference(["none", *files.mirbase]),
)
for name, rows in run_trials(load_detector(files.model), held_out, mirbase).items():
    write_table(rows, snakemake.output[name])
