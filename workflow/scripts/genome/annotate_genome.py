"""Annotate one genome."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.models.genome.gene_files import WRITERS
from crossmir.models.genome.gene_set import Settings, build_gene_set
from crossmir.studies.genome.inputs import reference_sources
from crossmir.studies.jobs import start_job

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
settings = Settings(
    genome=files.genome,
    reads=list(files.reads),
    adapter=params.adapter,
    species=params.species,
    code=params.code,
    reference=reference_sources(params.reference, files.reference),
    without=params.without,
    model=files.model,
    min_probability=params.min_probability,
)
found = build_gene_set(settings, snakemake.threads, say=logging.getLogger("crossmir").info)
for name, path in snakemake.output.items():
    with Path(path).open("w", encoding="utf-8") as file:
        WRITERS[name](found, file)
