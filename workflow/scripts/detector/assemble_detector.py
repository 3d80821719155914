"""Join a fold's learners with the weights of evidence."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.models.detector.model import load_detector, save_detector
from crossmir.studies.detector.calibration import assemble
from crossmir.studies.detector.held_out import HeldOut
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
data = read_table(files.genes), read_table(files.backgrounds), pd.read_pickle(files.pools)
held_out = HeldOut(*data, params.fold, params.seed)
detector = assemble(load_detector(files.calibrated), pd.read_pickle(files.structure), held_out)
save_detector(detector, snakemake.output.model)
