"""Search one share of a genome."""

from typing import TYPE_CHECKING

import pandas as pd

from crossmir.models.detector.model import load_detector
from crossmir.models.genome.search import search_genome
from crossmir.studies.jobs import start_job
from crossmir.tables import write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
share = int(snakemake.wildcards.share), int(snakemake.wildcards.shares)
detector = load_detector(snakemake.input.model)
hits = search_genome(snakemake.input.genome, detector, snakemake.params.kingdom, snakemake.threads, share)
write_table(pd.concat(hits), snakemake.output.hits)
