"""List the origin and checksum of every input file."""

from typing import TYPE_CHECKING

from crossmir.datasets.provenance import describe_sources
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files = zip(snakemake.params.sources, snakemake.input, strict=True)
write_table(describe_sources(files), snakemake.output.table)
