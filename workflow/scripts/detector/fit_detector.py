"""Fit the detector that is shipped."""

from typing import TYPE_CHECKING

from crossmir.models.detector.model import save_detector
from crossmir.models.detector.training import fit_detector
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
detector = fit_detector(read_table(snakemake.input.examples), snakemake.params.seed, members=3, folds=10)
save_detector(detector, snakemake.output.model)
