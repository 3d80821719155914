"""Join a fold's learners with the weights of evidence."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.models.detector.model import load_detector, save_detector
from crossmir.studies.detector.calibration import assemble
from crossmir.studies.jobs import start_job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
detector = assemble(
    load_detector(files.calibrated), pd.read_pickle(files.structure), params.fold, params.seed
)
save_detector(detector, snakemake.output.model)
