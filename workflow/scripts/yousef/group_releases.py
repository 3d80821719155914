"""Find the near-copies in whole releases of miRBase."""

from typing import TYPE_CHECKING

from crossmir.datasets.contents import read_source
from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.folds import release_hairpins
from crossmir.studies.yousef.near_copies import bundle_groups

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
params = snakemake.params
releases = (
    release_hairpins(read_source(source, path))["sequence"].tolist()
    for source, path in zip(params.sources, snakemake.input, strict=True)
)
bundle_groups(releases, params.similarity, params.identity, snakemake.output.groups)
