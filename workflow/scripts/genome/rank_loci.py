"""Write the loci of a genome."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

from crossmir.datasets.reference import load_reference
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.loci import rank_loci
from crossmir.models.genome.outputs import WRITERS, describe_scan
from crossmir.models.genome.search import genome_judge
from crossmir.provenance import judge_settings
from crossmir.studies.genome.inputs import reference_sources
from crossmir.studies.jobs import start_job
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
files, params = snakemake.input, snakemake.params
sources = reference_sources(params.reference, files.reference)
reference = load_reference(sources, without=params.without, species=params.species)
judge = genome_judge(load_detector(files.model), reference, params.kingdom)
hits = map(read_table, files.hits)
loci = rank_loci(hits, judge, params.prior, params.min_probability)
settings = judge_settings(files.model, sources, params.without, params.species)
ranking = {"prior": params.prior, "min_probability": params.min_probability}
found = describe_scan(loci, files.genome, judge, settings | ranking)
logging.getLogger("crossmir").info("\n".join(found.summary))
for name, path in snakemake.output.items():
    with Path(path).open("w", encoding="utf-8") as file:
        WRITERS[name](found, file)
