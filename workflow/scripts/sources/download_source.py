"""Fetch one input file."""

from typing import TYPE_CHECKING

from crossmir.datasets.downloads import download
from crossmir.studies.jobs import start_job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
download(snakemake.params.source, snakemake.output.file)
