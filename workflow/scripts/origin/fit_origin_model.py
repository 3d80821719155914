"""Fit the origin model, perhaps without a part of the species."""

from typing import TYPE_CHECKING

from crossmir.models.origin.model import save_origin
from crossmir.models.origin.references import label_mirbase
from crossmir.sequences.fasta import read_fasta
from crossmir.studies.jobs import start_job
from crossmir.studies.origin.parts import split_species
from crossmir.studies.origin.training import fit_origin

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

start_job(snakemake.log[0])
seed = snakemake.params.seed
hairpins, _ = split_species(label_mirbase(read_fasta(snakemake.input.hairpins)), snakemake.params.part, seed)
genes = [record.sequence for path in snakemake.input.genes for record in read_fasta(path)]
save_origin(fit_origin(hairpins, genes, seed), snakemake.output.model, seed)
