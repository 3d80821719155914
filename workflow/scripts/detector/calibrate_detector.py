"""Fit the weights of evidence on the validation fold."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.models.detector.model import save_detector
from crossmir.studies.detector.calibration import calibrate
from crossmir.studies.detector.folds import VALIDATION
from crossmir.studies.detector.held_out import HeldOut
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
data = read_table(files.genes), read_table(files.backgrounds), pd.read_pickle(files.pools)
save_detector(
    calibrate(pd.read_pickle(files.structure), HeldOut(*data, VALIDATION, params.seed)),
    snakemake.output.model,
)
