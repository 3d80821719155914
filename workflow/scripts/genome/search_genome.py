"""Search one share of a genome."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.datasets.reference import load_reference
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.search import genome_judge, search_genome
from crossmir.studies.genome.inputs import reference_sources
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
share = int(snakemake.wildcards.share), int(snakemake.wildcards.shares)
files, params = snakemake.input, snakemake.params
sources = reference_sources(params.reference, files.reference)
reference = load_reference(sources, without=params.without, species=params.species)
judge = genome_judge(load_detector(files.model), reference, params.kingdom)
hits = search_genome(files.genome, judge, snakemake.threads, share)
write_table(pd.concat(hits), snakemake.output.hits)
