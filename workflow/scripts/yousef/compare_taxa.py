"""Test one taxon against another under both protocols."""

from typing import TYPE_CHECKING

from crossmir.features.profiles import read_meme
from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.comparison import compare_taxa
from crossmir.studies.yousef.motifs import TaxonData
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
params, files = snakemake.params, snakemake.input
positive, negative = (
    TaxonData(side.name, read_table(files[role]), [read_meme(path) for path in files[f"{role}_motifs"]])
    for role, side in params.comparison._asdict().items()
)
tables = compare_taxa(positive, negative, params.settings, params.seed)
for name, table in tables.items():
    write_table(table, snakemake.output[name])
