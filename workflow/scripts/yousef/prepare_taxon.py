"""Remove one taxon's redundancy and discover its motifs."""

from typing import TYPE_CHECKING

from crossmir.features.profiles import write_meme
from crossmir.studies.jobs import start_job
from crossmir.studies.yousef.members import hairpins_of, mark_members
from crossmir.studies.yousef.motifs import add_motifs
from crossmir.tables import read_table, write_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
params = snakemake.params
hairpins = mark_members(
    hairpins_of(params.taxon, read_table(snakemake.input.pool)), params.identity, params.seed
)
taxon = add_motifs(params.taxon.name, hairpins, params.folds, params.motifs, params.seed)
write_table(taxon.hairpins, snakemake.output.hairpins, for_people=False)
for motifs, path in zip(taxon.motifs, snakemake.output.motifs, strict=True):
    write_meme(motifs, path)
