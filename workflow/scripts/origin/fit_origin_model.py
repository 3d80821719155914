"""Fit the origin model, perhaps without a part of the species."""

from typing import TYPE_CHECKING

from crossmir.models.origin.model import save_origin
from crossmir.models.origin.references import label_mirbase
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.studies.origin.parts import split_non_precursors, split_species
from crossmir.studies.origin.training import fit_origin
from crossmir.tables import read_table

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
seed, part = snakemake.params.seed, snakemake.params.part
hairpins, held_out = split_species(label_mirbase(read_fasta(snakemake.input.hairpins)), part, seed)
non_precursors, _ = split_non_precursors(read_table(snakemake.input.non_precursors), held_out, part, seed)
genes = [record.sequence for path in snakemake.input.genes for record in read_fasta(path)]
save_origin(fit_origin(hairpins, non_precursors, genes, seed), snakemake.output.model, seed)
