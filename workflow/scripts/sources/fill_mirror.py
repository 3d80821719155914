"""Gather the downloads in a mirror."""

from typing import TYPE_CHECKING

from crossmir.datasets.downloads import fill_mirror
from crossmir.studies.jobs import start_job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
fill_mirror(zip(snakemake.params.sources, snakemake.input, strict=True), snakemake.params.folder)
print(
    f"The mirror is in {snakemake.params.folder}; copy that folder and name it with --config mirror=FOLDER."
)
